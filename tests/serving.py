"""`segue watch --web` on a free port, for the tests and the benchmark."""

import asyncio
import random
import subprocess
from contextlib import asynccontextmanager

import aiohttp

from tests.terminal import segue_with
from tests.waiting import LIMIT

# A server or a dashboard for which no tap is ever too old, however busy the machine.
PATIENT_SEGUE = segue_with({"saves.seats.channel.PATIENCE": LIMIT})
_PORTS = range(20_000, 30_000)  # below those that the system gives to outgoing connections


class Server:
    def __init__(self, *arguments, port=None, segue=PATIENT_SEGUE):
        for tried in [port] if port else random.sample(_PORTS, 10):
            self.process = subprocess.Popen(
                [*segue, "watch", "--web", "--port", str(tried), *arguments],
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                errors="replace",
                text=True,
            )
            self.first_line = self.process.stdout.readline()
            if port or "Cannot listen" not in self.first_line:
                break
            self.process.communicate()
        self.port, self.url = tried, f"http://127.0.0.1:{tried}/"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    @asynccontextmanager
    async def link(self, secret=""):
        """What a page has, without the page."""
        async with aiohttp.ClientSession() as client:
            ticket = await (await client.get(f"{self.url}ticket")).text()
            async with client.ws_connect(f"{self.url}live", params={"ticket": ticket}) as link:
                if secret:
                    await link.send_json({"seat": secret})
                yield link


async def heard(link, wanted):
    """The first message that `wanted` is true of."""
    async with asyncio.timeout(LIMIT):
        while not wanted(message := await link.receive_json()):
            pass
    return message


async def seat_in(link, state):
    return (await heard(link, lambda each: (each.get("seat") or {}).get("state") == state))["seat"]


async def answer_to(link, **tap):
    await link.send_json(tap)
    return (await heard(link, lambda each: "answer" in each))["answer"]
