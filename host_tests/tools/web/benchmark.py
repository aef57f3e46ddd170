"""The figures of docs/web.md: `make web-benchmark`. It takes a few minutes."""

import contextlib
import functools
import json
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from websockets.sync.client import connect

from fuss_tools.web.page import build_page
from support.browser import Tab, chromium, chromium_path

TURNS, LOADS, WATCH_SECONDS = 1000, 5, 20
QUIET = ("--headless", "--disable-gpu", "--no-first-run", "--disable-background-networking")
QUIET += ("--disable-component-update", "--disable-sync", "--disable-quic")

NOTE_FIRST_PAINT = """
const { putImageData } = CanvasRenderingContext2D.prototype;
window.firstPaint = new Promise((done) => {
  CanvasRenderingContext2D.prototype.putImageData = function (...all) {
    putImageData.apply(this, all);
    done(performance.now());
  };
});
"""


def metric(send, name):
    send("Performance.enable")
    return next(m["value"] for m in send("Performance.getMetrics")["metrics"] if m["name"] == name)


def first_screen(browser, url):
    times = []
    for _ in range(LOADS):
        with contextlib.closing(browser.new_context()) as context:
            page = context.new_page()
            page.add_init_script(NOTE_FIRST_PAINT)
            page.goto(url)
            times.append(page.evaluate("firstPaint"))
    print(f"First screen: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")


def long_session(browser, url):
    tab = Tab(browser.new_context(), url)
    send, hands, turns = tab.page.context.new_cdp_session(tab.page).send, tab.hands, 0

    def report(when):
        send("HeapProfiler.collectGarbage")
        runtime, script = tab.memory() / 1e6, metric(send, "JSHeapUsedSize") / 1e6
        print(f"Memory {when}: WebAssembly {runtime:.1f} MB, JavaScript {script:.1f} MB")

    hands.switch_on()
    report("at the title")
    while turns < TURNS:
        hands.start_main_board(1)
        while not hands.game.is_over():
            hands.follow_coach()
            turns += 1
        hands.finish(b"AAA")
        hands.press("b", "b")  # past any notice, and the top ten
        tab.run(2000)  # the game may restart itself here
    report(f"after {turns} turns")
    for _ in range(60):
        tab.page.evaluate("test.run(60000, 16)")
    report("after an idle hour more")
    assert not tab.faults, tab.faults


def hidden_tab(url):
    """Without Playwright, which keeps every tab visible."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        flags = [*QUIET, f"--user-data-dir={profile}", "--remote-debugging-port=0"]
        if hasattr(os, "geteuid") and os.geteuid() == 0:
            flags.append("--no-sandbox")
        with subprocess.Popen([chromium_path(), *flags], stderr=subprocess.PIPE, text=True) as run:
            try:
                address = next(line.split()[-1] for line in run.stderr if "ws://" in line)
                with connect(address, proxy=None) as socket:
                    show_and_hide(functools.partial(command, socket), url)
            finally:
                run.terminate()


def command(socket, method, session=None, **params):
    message = {"id": 1, "method": method, "params": params}
    socket.send(json.dumps(message | ({"sessionId": session} if session else {})))
    return next(reply for reply in map(json.loads, socket) if "id" in reply)["result"]


def show_and_hide(send, url):
    tab = send("Target.attachToTarget", flatten=True, **send("Target.createTarget", url=url))
    to_tab = functools.partial(send, session=tab["sessionId"])

    def report():
        time.sleep(5)
        state = to_tab("Runtime.evaluate", expression="document.visibilityState")["result"]
        before = metric(to_tab, "ProcessTime")
        time.sleep(WATCH_SECONDS)
        share = (metric(to_tab, "ProcessTime") - before) / WATCH_SECONDS
        print(f"A menu that waits, {state['value']}: {share:.2%} of a core")

    time.sleep(5)
    to_tab("Input.dispatchKeyEvent", type="keyDown", key="k", code="KeyK")  # starts the audio
    report()
    send("Target.createTarget", url="about:blank")
    report()


def main():
    with tempfile.TemporaryDirectory() as folder, chromium() as browser:
        path = Path(folder, "fuss.html")
        print(f"Size: {path.write_bytes(build_page()) / 1000:.0f} KB. Chromium {browser.version}")
        first_screen(browser, path.as_uri())
        hidden_tab(path.as_uri())
        long_session(browser, path.as_uri())


if __name__ == "__main__":
    main()
