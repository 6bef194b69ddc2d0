"""The fight as frozen data. Mappings are never changed in place, so steps share them.

Every field here is saved. Adding one, renaming one or changing a default needs a step in
`saves.format.upgrade`, and a test fails until it has one.
"""
