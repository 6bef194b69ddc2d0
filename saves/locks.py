"""A lock on a file, which the system takes back when its holder ends."""

import errno
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

_NO_LOCKS = (errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOLCK)


class Lock:
    """Some drives, such as network shares, have no locks. There, whoever asks for it gets it."""

    def __init__(self, path: Path, **options: Any) -> None:
        self.path = path
        self.keeps_others_out = True  # until the drive turns out to have no locks
        self._lock = FileLock(path, thread_local=False, **options)

    def acquire(self, seconds: float) -> bool:
        """False if another still holds it after this long."""
        try:
            self._lock.acquire(timeout=seconds, poll_interval=0.01)
        except Timeout:
            return False
        except OSError as error:
            if error.errno not in _NO_LOCKS:
                raise
            self.keeps_others_out = False
        return True

    def release(self) -> None:
        self._lock.release()
