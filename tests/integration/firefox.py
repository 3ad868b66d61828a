"""Just enough of WebDriver BiDi to use a page in Firefox with a mouse and a keyboard."""

import asyncio
import base64
import json
import os
from contextlib import asynccontextmanager
from itertools import count
from pathlib import Path

from websockets.asyncio.client import connect

from tests.integration.machines import is_listening, wait_for

_PORT = 9222
_REACTION_SECONDS = 0.7  # a table ignores a press that was too quick to be meant for its button
_PREFERENCES = {
    "app.normandy.enabled": False,
    "app.update.auto": False,
    "app.update.disabledForTesting": True,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.update.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.proxy.type": 0,
    "toolkit.telemetry.enabled": False,
    "toolkit.telemetry.unified": False,
    "ui.prefersReducedMotion": 1,
}


@asynccontextmanager
async def firefox(machine, profile):
    """A page in a new Firefox on that machine."""
    profile.mkdir()
    lines = [f'user_pref("{name}", {json.dumps(value)});\n' for name, value in _PREFERENCES.items()]
    (profile / "user.js").write_text("".join(lines))
    flags = ["--headless", "--no-remote", "--profile", profile, f"--remote-debugging-port={_PORT}"]
    environment = {
        "PATH": os.environ["PATH"],
        "HOME": str(profile),
        "MOZ_CRASHREPORTER_DISABLE": "1",
    }
    machine.start("firefox-esr", *flags, env=environment)
    with machine.inside():
        wait_for(lambda: is_listening("127.0.0.1", _PORT))
        address = f"ws://127.0.0.1:{_PORT}/session"
        socket = await connect(address, proxy=None, max_size=None, open_timeout=120)
    async with socket:
        page = Page(socket)
        await page.send("session.new", capabilities={})
        await page.send("session.subscribe", events=["log.entryAdded"])
        page.context = (await page.send("browsingContext.create", type="tab"))["context"]
        yield page


class Page:
    """`errors` holds what scripts have thrown, or logged as an error."""

    def __init__(self, socket):
        self._socket, self._ids, self.errors, self.context = socket, count(), [], None

    async def send(self, method, **parameters):
        await self._socket.send(
            json.dumps({"id": next(self._ids), "method": method, "params": parameters})
        )
        while (message := json.loads(await self._socket.recv()))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    async def open(self, url):
        await self.send("browsingContext.navigate", context=self.context, url=url, wait="complete")

    async def evaluate(self, expression):
        """Gives BiDi's form of the value."""
        target = {"context": self.context}
        answer = await self.send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert answer["type"] == "success", answer
        return answer["result"]

    async def find(self, selector, text=""):
        """Wait for a visible element whose text begins so."""
        expression = f"""[...document.querySelectorAll({json.dumps(selector)})].find((it) =>
            it.checkVisibility() && it.textContent.trim().startsWith({json.dumps(text)}))"""
        for _ in range(600):
            if (found := await self.evaluate(expression))["type"] == "node":
                return {"sharedId": found["sharedId"]}
            await asyncio.sleep(0.1)
        shown = await self.evaluate("document.body.innerText")
        raise AssertionError(f"no {selector} says {text!r}: {self.errors}, {shown}")

    async def click(self, selector, text=""):
        await self.find(selector, text)
        await asyncio.sleep(_REACTION_SECONDS)
        origin = {"type": "element", "element": await self.find(selector, text)}
        move = {"type": "pointerMove", "x": 0, "y": 0, "origin": origin}
        press = [{"type": f"pointer{way}", "button": 0} for way in ("Down", "Up")]
        await self._perform("pointer", [move, *press])

    async def type(self, text):
        await asyncio.sleep(_REACTION_SECONDS)
        keys = [{"type": f"key{way}", "value": key} for key in text for way in ("Down", "Up")]
        await self._perform("key", keys)

    async def keep_picture(self, name):
        """Only with SCREENSHOTS set to a folder."""
        if folder := os.environ.get("SCREENSHOTS"):
            shot = await self.send("browsingContext.captureScreenshot", context=self.context)
            Path(folder, f"{name}.png").write_bytes(base64.b64decode(shot["data"]))

    async def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        await self.send("input.performActions", context=self.context, actions=[source])
