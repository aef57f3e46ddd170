"""The page in Firefox and in WebKitGTK, in real time.

Playwright drives only its own builds of those. The three commands that a game needs are sent as
they stand in the standards: WebDriver BiDi for Firefox, and WebDriver for WebKitGTK.
"""

import contextlib
import json
import os
import shutil
import signal
import socket
import subprocess
import time
import urllib.request

import pytest
from websockets.sync.client import connect

from support.browser import AnyTab

# The firmware's time follows the frames, each of which counts for 100 ms at most.
_RUN = """new Promise((done) => {
  let [left, then] = [%d, performance.now()];
  requestAnimationFrame(function frame(now) {
    [left, then] = [left - Math.max(0, Math.min(now - then, 100)), now];
    if (left > 0 || !reader.textContent) requestAnimationFrame(frame);
    else done(true);
  });
})"""
_SETTLE_MS = 320  # for a look at a risk, and for the screen's text to be read out
_START_SECONDS = 30
_QUIET_FIREFOX = {
    "network.proxy.type": 1,  # whatever it fetches for itself goes to a port that is closed
    "network.proxy.http": "127.0.0.1",
    "network.proxy.ssl": "127.0.0.1",
    "dom.ipc.processPrelaunch.enabled": False,
}


class RealTimeTab(AnyTab):
    """For a game with its animation off."""

    def __init__(self, go, evaluate, act):
        super().__init__()
        self.go, self.evaluate, self._act = go, evaluate, act

    def open(self, url):
        self.go("about:blank")
        self.go(url)
        self.settle()

    def run(self, ms):
        self.evaluate(_RUN % ms)

    def settle(self):
        self.run(_SETTLE_MS)

    def point_at(self, x, y):
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        self._act([{"type": "pointer", "id": "mouse", "actions": steps}])


def _program(name):
    if not (shutil.which(name) or os.getenv("CI")):
        pytest.skip(f"needs {name} on the PATH")
    return name


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


@contextlib.contextmanager
def _serving(port, home, *command):
    environment = os.environ | {"HOME": str(home), "TMPDIR": str(home)}
    with subprocess.Popen(command, env=environment, start_new_session=True) as process:
        try:
            deadline = time.monotonic() + _START_SECONDS
            while True:
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                assert process.poll() is None and time.monotonic() < deadline, command
                time.sleep(0.05)
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)


@contextlib.contextmanager
def firefox(home):
    port, closed = _free_port(), _free_port()
    preferences = _QUIET_FIREFOX | {
        f"network.proxy.{kind}_port": closed for kind in ("http", "ssl")
    }
    lines = [f"user_pref({json.dumps(row)[1:-1]});\n" for row in preferences.items()]
    (home / "user.js").write_text("".join(lines))
    options = "--headless", "--profile", home, "--remote-debugging-port", str(port)
    with (
        _serving(port, home, _program("firefox-esr"), *options),
        connect(f"ws://127.0.0.1:{port}/session", proxy=None, max_size=None) as link,
    ):

        def send(method, **params):
            link.send(json.dumps({"id": 1, "method": method, "params": params}))
            reply = json.loads(link.recv(timeout=_START_SECONDS))
            assert reply["type"] == "success", reply
            return reply["result"]

        def evaluate(script):
            script = f"Promise.resolve({script}).then(JSON.stringify)"
            done = send("script.evaluate", expression=script, target=tab, awaitPromise=True)
            assert done["type"] == "success", done
            return json.loads(done["result"].get("value", "null"))

        send("session.new", capabilities={})
        tab = {"context": send("browsingContext.create", type="tab")["context"]}
        yield RealTimeTab(
            lambda url: send("browsingContext.navigate", url=url, wait="complete", **tab),
            evaluate,
            lambda actions: send("input.performActions", actions=actions, **tab),
        )


@contextlib.contextmanager
def webkit(home):
    port, direct = _free_port(), urllib.request.build_opener(urllib.request.ProxyHandler({}))

    def send(path, **body):
        request = urllib.request.Request(
            f"http://127.0.0.1:{port}/{path}", json.dumps(body).encode()
        )
        with direct.open(request, timeout=_START_SECONDS) as reply:
            return json.load(reply)["value"]

    driver = _program("WebKitWebDriver"), f"--port={port}"
    with _serving(port, home, _program("xvfb-run"), "--auto-servernum", *driver):
        session = "session/" + send("session", capabilities={})["sessionId"]
        yield RealTimeTab(
            lambda url: send(f"{session}/url", url=url),
            lambda script: send(f"{session}/execute/sync", script=f"return {script}", args=[]),
            lambda actions: send(f"{session}/actions", actions=actions),
        )
