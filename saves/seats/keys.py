"""Each seat's secret. They are kept apart from every fight, where only the owner can read them."""

import hmac
import secrets
from contextlib import suppress
from pathlib import Path

import msgspec

from rules.refusal import Refusal
from saves import files, folders

OWNER_ONLY = 0o600
_BYTES = 16


def folder() -> Path:
    return folders.home() / "seats"


def private_folder(*parts: str) -> Path:
    """The folder of seats, or one in it, made if need be."""
    folder().parent.mkdir(parents=True, exist_ok=True)
    path = folder()
    for part in ("", *parts):
        path /= part
        path.mkdir(mode=0o700, exist_ok=True)
        path.chmod(0o700)  # a copy of the folder may have lost that
    return path


def path(withdrawn: bool = False) -> Path:
    """Withdrawn secrets are kept too, to tell such a link from one that is mistyped."""
    return folder() / ("withdrawn.json" if withdrawn else "seats.json")


def read(withdrawn: bool = False) -> dict[str, str]:
    """The secrets, by the name of each one's PC. Refuses if their file will not read."""
    with files.about(path(withdrawn)):
        content = files.read_if_there(path(withdrawn))
        try:
            return {} if content is None else msgspec.json.decode(content, type=dict[str, str])
        except ValueError:
            raise Refusal(
                "it is damaged.", "Mend it, or delete it and seat everyone anew."
            ) from None


def give(name: str) -> str:
    """A PC's secret. It has the same one until that is withdrawn."""
    known = read()
    if seated := seated_as(name, known):
        return known[seated]
    secret = secrets.token_urlsafe(_BYTES)
    _write(known | {name: secret})
    return secret


def withdraw(name: str) -> None:
    known = read()
    if seated := seated_as(name, known):
        with suppress(Refusal):  # nothing may stop a seat from being withdrawn
            _write(read(withdrawn=True) | {seated: known[seated]}, withdrawn=True)
        _write({key: secret for key, secret in known.items() if key != seated})


def seated_as(name: str, known: dict[str, str]) -> str | None:
    """The name as its seat has it, whatever the letter case."""
    return next((each for each in known if each.casefold() == name.casefold()), None)


def holder_of(secret: str, known: dict[str, str]) -> str | None:
    """The name of the PC whose secret this is."""
    offered = secret.encode(errors="replace")
    found = [
        name for name, own in known.items() if own and hmac.compare_digest(own.encode(), offered)
    ]
    return found[0] if found else None


def _write(known: dict[str, str], withdrawn: bool = False) -> None:
    with files.about(path(withdrawn)):
        private_folder()
        files.write(path(withdrawn), msgspec.json.encode(known), mode=OWNER_ONLY)
