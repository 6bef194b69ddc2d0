"""Reading an adventure: a text with keyed rooms.

`pages` gives its lines, and `outline` cuts them at their `keys` into a `passage` for each room.
`occupants` says who is in one, and asks the `cast` about names. `adventure` holds all of that, and
`encounters` makes a room into a fight. Creatures are read by `statblocks`, as if they were pasted.
"""
