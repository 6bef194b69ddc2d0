"""Starting and stopping the server, and saying where it is."""

import asyncio
import ipaddress
import logging
import re
import signal
import socket
import sys
from contextlib import suppress
from urllib.parse import urlsplit

import click
import ifaddr
from aiohttp import web

from rules.refusal import Refusal
from saves import files
from saves.live import page_address
from saves.live.following import Follower
from tui import qr
from tui.panes import themes
from tui.players.web.site import Site

_WHOLE_ADDRESS = re.compile(
    r"https?://(?:[\w.-]+|\[[0-9a-fA-F:]+\])(?::\d+)?(?:/[\w./~%-]{0,200})?"
)
_POLL = 0.04  # seconds between looks at the fight
_NOWHERE = {4: "192.0.2.1", 6: "2001:db8::1"}  # addresses kept for examples, by IP version


def serve(follower: Follower, host: str, port: int, url: str | None) -> None:
    if url and not _is_whole_address(url):
        raise Refusal("--url is a whole address with no ? or #, as in https://table.example.org.")
    host_names = [host, urlsplit(url or "").hostname or host]
    asyncio.run(_serve(Site(follower, host_names), host, port, url))


def _is_whole_address(url: str) -> bool:
    try:
        return bool(_WHOLE_ADDRESS.fullmatch(url) and urlsplit(url).hostname)
    except ValueError:  # brackets that hold no address
        return False


async def _serve(site: Site, host: str, port: int, url: str | None) -> None:
    stops: list[int] = []
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda number, _: stops.append(number))
    runner = web.AppRunner(
        site.application(), access_log=None, logger=_quiet(), shutdown_timeout=0.2
    )
    await runner.setup()
    try:
        await _listen(runner, host, port)
        _announce(f"{url.rstrip('/')}/" if url else _address(host, port))
        while not stops:
            site.look()
            await asyncio.sleep(_POLL)
    finally:
        await runner.cleanup()


def _quiet() -> logging.Logger:
    """A phone that asks for HTTPS, or drops its link, is not worth a traceback at the table."""
    logger = logging.getLogger("segue.web")
    logger.disabled = True
    return logger


async def _listen(runner: web.AppRunner, host: str, port: int) -> None:
    try:
        await web.TCPSite(runner, host, port).start()
    except (OSError, UnicodeError) as error:
        why = (
            files.reason(error).rpartition(": ")[2]
            if isinstance(error, OSError)
            else "no such host"
        )
        raise Refusal(
            f"Cannot listen on {host}:{port}: {why}.", "--port and --host choose another."
        ) from None


def _address(host: str, port: int) -> str:
    with suppress(ValueError):
        if (given := ipaddress.ip_address(host or "0.0.0.0")).is_unspecified:
            host = _own_address(given.version)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _own_address(version: int) -> str:
    """The one by which others on its network reach this machine. Nothing is sent to learn it."""
    family = socket.AF_INET if version == 4 else socket.AF_INET6
    with suppress(OSError), socket.socket(family, socket.SOCK_DGRAM) as probe:
        probe.connect((_NOWHERE[version], 9))
        return str(probe.getsockname()[0])
    # With no route to the internet, as on a hotspot, any of its own addresses will do.
    own = (
        ipaddress.ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
    )
    usable = [each for each in own if each.version == version and not each.is_loopback]
    # A browser takes no link-local address of version 6.
    usable = [each for each in usable if version == 4 or not each.is_link_local]
    return str(usable[0]) if usable else {4: "127.0.0.1", 6: "::1"}[version]


def _announce(address: str) -> None:
    page_address.note(address)
    click.echo(f"Serving the players' view at {address} (ctrl+c stops it)")
    picture = qr.rows(address)
    with suppress(UnicodeEncodeError):
        "".join(picture).encode(sys.stdout.encoding)  # or the terminal cannot draw it
        codes = themes.escape_codes("terminal", "256")
        for row, runs in zip(picture, qr.styled(picture), strict=True):
            drawn = "".join(codes[style] + cells for cells, style in runs) + themes.PLAIN
            click.echo(drawn if sys.stdout.isatty() else row)
