"""Reading an adventure: a text with keyed rooms.

`pages` gives its lines, `outline` its rooms, and `occupants` who is in each. `adventure` keeps the
whole, and makes a room into an encounter. Creatures are read by `statblocks`, as if pasted.
"""
