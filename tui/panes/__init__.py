"""Pure functions from a fight to lines of styled text. They hold nothing, and import no Textual."""
