"""Timing the players' pages: how soon fifty follow a step, and how soon a tap is taken."""

import asyncio
import time
from contextlib import AsyncExitStack

from saves.seats import keys
from tests.bench import timing
from tests.serving import Server, answer_to, seat_in
from tests.terminal import SEGUE

PAGES = 50


async def measure(dashboard, save, times):
    """The worst ms for all pages to follow, the worst ms for a tap, and the server's megabytes."""
    dashboard.send("pc Ann hp=900 sdiw=12 weapon=mace\rarm ann dagger\r")
    dashboard.settle()
    async with AsyncExitStack() as stack:
        server = stack.enter_context(Server(save, segue=SEGUE))
        seat = await stack.enter_async_context(server.link(keys.give("ann")))
        pages = [await stack.enter_async_context(server.link()) for _ in range(PAGES)]
        offer = (await seat_in(seat, "seated"))["offer"]
        taps = []
        for number in range(times):
            began = time.perf_counter()
            choice = ("dagger", "mace")[number % 2]
            assert await answer_to(seat, offer=offer, choice=choice) == "done"
            taps.append(time.perf_counter() - began)
            offer = (await seat_in(seat, "seated"))["offer"]
            dashboard.settle(0.6)  # a seat may not tap faster
        lags = []
        for lost in range(1, times + 1):
            began = time.perf_counter()
            dashboard.send("ann -1\r")
            await asyncio.gather(*(_hears(page, f"{900 - lost}/900") for page in pages))
            lags.append(time.perf_counter() - began)
            dashboard.settle()
        return max(lags) * 1000, max(taps) * 1000, timing.megabytes(server)


async def _hears(page, words):
    while words not in await page.receive_str(timeout=30):
        pass
