"""From a line of text to what it does. The dashboard and `segue run` both type into this."""
