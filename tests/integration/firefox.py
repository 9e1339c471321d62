"""A stock Firefox without a window, driven over WebDriver BiDi. Playwright needs a build of its own."""

import json
import os
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

_PATIENCE_SECONDS = 60
# Nothing but the test's own server is asked for anything.
_QUIET = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "browser.newtabpage.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.blockedURIs.enabled": False,
    "browser.safebrowsing.downloads.enabled": False,
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "browser.search.update": False,
    "browser.startup.homepage_override.mstone": "ignore",
    "browser.startup.page": 0,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.getAddons.cache.enabled": False,
    "extensions.systemAddon.update.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "telemetry.fog.test.localhost_port": -1,
    "toolkit.telemetry.enabled": False,
}
# WebDriver's codes.
_KEYS = {
    "Backspace": "\ue003",
    "Tab": "\ue004",
    "Enter": "\ue006",
    "Shift": "\ue008",
    "Control": "\ue009",
    "Alt": "\ue00a",
    "Escape": "\ue00c",
    "End": "\ue010",
    "Home": "\ue011",
    "ArrowLeft": "\ue012",
    "ArrowUp": "\ue013",
    "ArrowRight": "\ue014",
    "ArrowDown": "\ue015",
    "Delete": "\ue017",
    "F2": "\ue032",
}


def eventually(read, expected):
    """Waits until `read()` gives this."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while (found := read()) != expected and time.monotonic() < deadline:
        time.sleep(0.05)
    assert found == expected, f"{found!r} is not {expected!r}"


@contextmanager
def running_firefox(program, profile):
    preferences = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in _QUIET.items())
    (profile / "user.js").write_text("".join(preferences))
    command = [program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0"]
    # A release build heeds `services.settings.server` only with this variable.
    variables = os.environ | {"HOME": str(profile), "MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    with subprocess.Popen(command, env=variables) as process:
        try:
            announcement = profile / "WebDriverBiDiServer.json"
            eventually(lambda: announcement.exists() and announcement.stat().st_size > 0, True)
            address = "ws://{ws_host}:{ws_port}/session".format(**json.loads(announcement.read_text()))
            with connect(address, proxy=None, max_size=None, open_timeout=_PATIENCE_SECONDS) as socket:
                yield Firefox(socket)
        finally:
            process.terminate()


class Firefox:
    def __init__(self, socket):
        self._socket, self._ids = socket, count(1)
        # What the pages have thrown or logged as an error.
        self.faults = []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])

    def send(self, method, **parameters):
        id = next(self._ids)
        self._socket.send(json.dumps({"id": id, "method": method, "params": parameters}))
        while (message := json.loads(self._socket.recv(_PATIENCE_SECONDS))).get("id") != id:
            if message["params"]["level"] == "error":
                self.faults.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]


class Tab:
    def __init__(self, firefox):
        self._firefox = firefox
        self._id = firefox.send("browsingContext.create", type="tab")["context"]
        self.send("browsingContext.setViewport", viewport={"width": 1280, "height": 800})

    def send(self, method, **parameters):
        return self._firefox.send(method, context=self._id, **parameters)

    def goto(self, url):
        self.send("browsingContext.navigate", url=url, wait="complete")

    def evaluate(self, expression):
        script = f"JSON.stringify(({expression}) ?? null)"
        answer = self._firefox.send(
            "script.evaluate", expression=script, target={"context": self._id}, awaitPromise=False
        )
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    def expect(self, selector, *texts):
        """Waits until the elements that match hold just these texts."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})].map((node) => node.textContent)"
        eventually(lambda: self.evaluate(found), list(texts))

    def wait_for(self, selector):
        eventually(lambda: self.evaluate(f"Boolean(document.querySelector({json.dumps(selector)}))"), True)

    def press(self, *chords):
        """Each is a key, or keys held together as in `Control+Shift+z`."""
        actions = []
        for chord in chords:
            keys = [_KEYS.get(name, name) for name in (chord.split("+") if len(chord) > 1 else [chord])]
            actions += [{"type": "keyDown", "value": key} for key in keys]
            actions += [{"type": "keyUp", "value": key} for key in reversed(keys)]
        self.send("input.performActions", actions=[{"type": "key", "id": "keyboard", "actions": actions}])

    def click(self, selector):
        self.wait_for(selector)
        [node, *_] = self.send("browsingContext.locateNodes", locator={"type": "css", "value": selector})["nodes"]
        actions = [
            {"type": "pointerMove", "x": 0, "y": 0, "origin": {"type": "element", "element": node}},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self.send("input.performActions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}])
