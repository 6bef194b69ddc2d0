"""The page, and the link by which each open copy of it follows the fight."""

import asyncio
import ipaddress
import secrets
from collections.abc import Collection
from contextlib import suppress
from importlib import resources
from urllib.parse import urlsplit

import msgspec
from aiohttp import WSMsgType, web
from aiohttp.typedefs import Handler

from saves import settings
from saves.live.following import Follower
from tui.players.web import contents
from tui.players.web.seating import Message, RateLimit, Seating

_FILES = {
    "": ("page.html", "text/html"),
    "page.css": ("page.css", "text/css"),
    "page.js": ("page.js", "text/javascript"),
}
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": (
        # Before iOS 15.4, Safari does not count a page's own socket as 'self'.
        "default-src 'self'; connect-src 'self' ws: wss:; img-src data:; base-uri 'none'; "
        "frame-ancestors 'none'"
    ),
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}
_UNKNOWN_NAME = (
    "Segue does not answer to this name. "
    "The DM can add it: segue watch --web --url and this page's address."
)
_MOST_PAGES = 200
_LONGEST_MESSAGE = 1024  # bytes
_PULSE = 2.0  # seconds; a page that hears nothing for a few of these says that it is stale


class _Page:
    def __init__(self, link: web.WebSocketResponse) -> None:
        self.link = link
        self.secret = ""  # as it claims
        self.has_news = asyncio.Event()
        self.has_news.set()


class Site:
    def __init__(self, follower: Follower, host_names: Collection[str]) -> None:
        self._host_names = {name.casefold() for name in ("localhost", *host_names)}
        self._follower, self._seating = follower, Seating(follower)
        self._pages: set[_Page] = set()
        self._fight = msgspec.Raw(b"null")  # as the pages are sent it
        # Only our own page can read this, so no other site's can open a link. Unlike a check of
        # the origin against the host, it also holds behind a tunnel.
        self._ticket = secrets.token_urlsafe(12)

    def application(self) -> web.Application:
        app = web.Application(client_max_size=_LONGEST_MESSAGE, middlewares=[self._by_known_name])
        app.add_routes([web.get("/ticket", self._give_ticket), web.get("/live", self._link)])
        app.add_routes([web.get(f"/{path}", self._file) for path in _FILES])
        app.on_shutdown.append(self._close_links)
        return app

    def look(self) -> None:
        """See whether the fight, the seats or the dashboard have changed."""
        try:
            fight_changed = self._follower.changed()
            if fight_changed:
                shown = contents.of_fight(self._follower.view)
                self._fight = msgspec.Raw(msgspec.json.encode(shown))
            is_anyone_seated = any(page.secret for page in self._pages)
            if self._seating.changed(is_anyone_seated) or fight_changed:
                for page in self._pages:
                    page.has_news.set()
        except Exception as error:
            settings.log_error(error, "watching")

    @web.middleware
    async def _by_known_name(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """Or another site could point its own name at this machine, and read the page."""
        try:
            name = urlsplit(f"//{request.headers.get('Host', '')}").hostname or ""
            if name.removesuffix(".") not in self._host_names:
                ipaddress.ip_address(name)
        except ValueError:
            raise web.HTTPMisdirectedRequest(text=_UNKNOWN_NAME) from None
        if request.match_info.http_exception:
            raise web.HTTPNotFound(text="There is no such page. Ask the DM for the link again.")
        return await handler(request)

    async def _file(self, request: web.Request) -> web.Response:
        name, kind = _FILES[request.path.lstrip("/")]
        body = resources.files(__package__).joinpath(name).read_bytes()
        return web.Response(body=body, content_type=kind, charset="utf-8", headers=_HEADERS)

    async def _give_ticket(self, request: web.Request) -> web.Response:
        return web.Response(text=self._ticket, headers=_HEADERS)

    async def _link(self, request: web.Request) -> web.WebSocketResponse:
        ticket = request.query.get("ticket", "").encode(errors="replace")
        if not secrets.compare_digest(ticket, self._ticket.encode()):
            raise web.HTTPForbidden
        if len(self._pages) >= _MOST_PAGES:
            raise web.HTTPServiceUnavailable
        link = web.WebSocketResponse(
            timeout=0.2, heartbeat=20, compress=False, max_msg_size=_LONGEST_MESSAGE
        )
        await link.prepare(request)
        self._pages.add(page := _Page(link))
        telling = asyncio.create_task(self._keep_telling(page))
        try:
            await self._keep_hearing(page)
        finally:
            self._pages.discard(page)
            telling.cancel()
        return link

    async def _keep_telling(self, page: _Page) -> None:
        """Each page is sent the latest state only, so a slow one holds up no other."""
        told = b""
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(_PULSE):
                    await page.has_news.wait()
            is_pulse = not page.has_news.is_set()
            page.has_news.clear()
            try:
                seat = self._seating.contents_for(page.secret) if page.secret else None
                state = msgspec.json.encode({"fight": self._fight, "seat": seat})
                if state != told or is_pulse:
                    await page.link.send_str("{}" if state == told else state.decode())
                told = state
            except ConnectionError:
                return
            except Exception as error:
                settings.log_error(error, "telling a page")

    async def _keep_hearing(self, page: _Page) -> None:
        """Whatever is not a page's own message, or comes too fast, ends the link."""
        limit = RateLimit()
        async for heard in page.link:
            if heard.type is not WSMsgType.TEXT or not limit.allows():
                return
            try:
                message = msgspec.json.decode(heard.data, type=Message)
            except msgspec.DecodeError:
                return
            if message.seat:
                page.secret = page.secret or message.seat
            else:
                answer = await self._seating.tap(page.secret, message)
                await page.link.send_json({"answer": answer})
            page.has_news.set()

    async def _close_links(self, app: web.Application) -> None:
        await asyncio.gather(*(page.link.close() for page in self._pages), return_exceptions=True)
