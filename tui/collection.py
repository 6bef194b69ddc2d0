"""Python's garbage collector, which is off while the program loads."""

import gc

# At Python's own 700, every step of a large fight sets off a collection that finds nothing.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


def resume() -> None:
    if not gc.isenabled():
        gc.freeze()  # what is loaded by now is there for good; a collection need not walk it
        gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
        gc.enable()
