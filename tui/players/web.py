"""`segue watch --web`: the players' view in a browser, through textual-serve."""

import re
import shlex
import subprocess
import sys
from pathlib import Path
from typing import Any

from aiohttp import web
from textual_serve.server import Server

_VISITORS = 20  # each is a process


class _Server(Server):
    visitors = 0

    async def on_startup(self, app: web.Application) -> None:
        print(f"Serving the players' view at {self.public_url} (ctrl+c stops it)", flush=True)

    def initialize_logging(self) -> None:
        """A line for each request, with local variables for each error, is no use at a table."""

    async def handle_index(self, request: web.Request) -> Any:
        # A phone reaches this machine by another name than the one it listens on.
        self.public_url = f"http://{request.host}"
        page: Any = await super().handle_index(request)
        page.text = re.sub(r"<link[^>]*fonts\.googleapis[^>]*>", "", page.text)
        return page

    async def handle_websocket(self, request: web.Request) -> web.WebSocketResponse:
        if request.headers.get("Origin", request.host).split("//")[-1] != request.host:
            raise web.HTTPForbidden  # another site's page has no business looking
        if self.visitors >= _VISITORS:
            raise web.HTTPServiceUnavailable
        self.visitors += 1
        try:
            return await super().handle_websocket(request)
        finally:
            self.visitors -= 1


def serve(path: Path | None, host: str, port: int) -> None:
    command = [sys.executable, "-P", "-m", "tui", "watch", "--in-browser"]
    quoted = subprocess.list2cmdline if sys.platform == "win32" else shlex.join
    _Server(quoted(command + ([str(path)] if path else [])), host, port, "Segue").serve()
