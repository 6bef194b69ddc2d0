"""All that Segue changes inside Textual. It is no public interface, so pty tests guard it."""

import codecs
import sys
from functools import partial


def forgive_stray_bytes() -> None:
    """Textual ends the app at a byte that is not UTF-8, with no setting for it (textual#6456)."""
    if sys.platform != "win32":
        from textual.drivers import linux_driver

        decoder = partial(codecs.getincrementaldecoder("utf-8"), errors="ignore")
        vars(linux_driver)["getincrementaldecoder"] = lambda encoding: decoder
