"""A picture of a page in headless Chromium, taken once the view has sent its first frame."""

import asyncio
import base64
import os
import subprocess
import time

import aiohttp

_FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
--disable-component-update --disable-sync --remote-debugging-port=0 --window-size=1280,800"""


def picture(url, folder):
    profile = folder / "chromium"
    flags = [*_FLAGS.split(), f"--user-data-dir={profile}", *["--no-sandbox"] * (os.geteuid() == 0)]
    command = ["chromium", *flags, "about:blank"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as chromium:
        try:
            active, deadline = profile / "DevToolsActivePort", time.monotonic() + 60
            while not (active.exists() and active.read_text()):
                assert time.monotonic() < deadline, "Chromium did not start"
                time.sleep(0.1)
            return asyncio.run(_shoot(active.read_text().split()[0], url))
        finally:
            chromium.terminate()


async def _shoot(port, url):
    async with aiohttp.ClientSession() as http, asyncio.timeout(60):
        page = await (await http.put(f"http://127.0.0.1:{port}/json/new")).json()
        async with http.ws_connect(page["webSocketDebuggerUrl"], max_msg_size=0) as tools:
            await tools.send_json({"id": 1, "method": "Network.enable"})
            await tools.send_json({"id": 2, "method": "Page.navigate", "params": {"url": url}})
            while True:
                frame = (await tools.receive_json()).get("params", {}).get("response", {})
                if frame.get("opcode") == 2 and b"Roster" in base64.b64decode(frame["payloadData"]):
                    break
            await asyncio.sleep(1.5)  # the page fades in
            await tools.send_json({"id": 3, "method": "Page.captureScreenshot"})
            while (answer := await tools.receive_json()).get("id") != 3:
                pass
            return base64.b64decode(answer["result"]["data"])
