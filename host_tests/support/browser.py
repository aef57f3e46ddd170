"""The page in Chromium, on a clock that the test advances."""

import base64
import contextlib
import functools
import hashlib
import http.server
import io
import itertools
import shutil
import threading
from types import SimpleNamespace

from PIL import Image
from playwright.sync_api import sync_playwright

from fuss_tools.art.font import ICONS
from fuss_tools.files.languages import find_language, languages
from fuss_tools.files.settings import settings_record
from fuss_tools.playing.autoplayer import Autoplayer
from fuss_tools.records.tour import built_in_plans
from fuss_tools.saves.reading import BLANK_SAVE, save_holding
from fuss_tools.web.page import browser as browser_device
from support.fingers import Fingers

KEYS = {name: f"Arrow{name.title()}" for name in ("up", "right", "down", "left")}
KEYS |= {"a": "Enter", "b": "Escape", "x": "KeyX", "y": "KeyY"}
QUICK = save_holding(None, settings_record(speed="none"))
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}

# Runs before the page's own script. `test` is the handle on what it watches.
_SETUP = """
window.test = { now: 0, paints: 0, leds: [], randomBytes: 0 };
{
  let frame, start;
  test.started = new Promise((resolve) => (start = resolve));
  performance.now = () => test.now;
  window.requestAnimationFrame = (callback) => ((frame = callback), start());
  crypto.getRandomValues = (array) => array.fill(array.BYTES_PER_ELEMENT > 1 ? 0 : randomByte());
  const randomByte = () => (++test.randomBytes * 37) % 251;
  test.run = (ms, step = 100) => {
    for (const end = test.now + ms; test.now < end; ) {
      test.now = Math.min(end, test.now + step);
      frame(test.now);
    }
  };
  test.settle = () => {
    for (let rounds = 0, before = -1; before !== test.paints && rounds < 20; rounds++) {
      before = test.paints;
      test.run(500);
    }
  };
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (...all) {
    test.paints++;
    putImageData.apply(this, all);
  };
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...all) => {
    if (test.save) localStorage["fuss.save"] ??= test.save; // no sooner: see shell/storage.js
    return (test.wasm = await instantiate(...all));
  };
  new MutationObserver((changes) => test.leds.push(...changes.map((change) => change.oldValue)))
    .observe(document, { subtree: true, attributeFilter: ["data-rgb"], attributeOldValue: true });
}
"""


class SameBytes:
    """The random bytes that `_SETUP` gives the page, for the simulator."""

    count = 0

    def randbytes(self, size):
        self.count += size
        return bytes(number * 37 % 251 for number in range(self.count - size + 1, self.count + 1))


def chromium_path(*preferred):
    path = next(filter(None, map(shutil.which, (*preferred, "chromium", "google-chrome"))), None)
    assert path, "the page's tests need chromium on the PATH"
    return path


@contextlib.contextmanager
def chromium(*flags):
    path = chromium_path("chromium-headless-shell")  # the same engine, for half the work
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", *flags])


def words(name, *values, code="en"):
    return find_language(code).web[name] % values


@contextlib.contextmanager
def static_host(folder):
    """Yields its address, and the list of the paths that it is asked for."""
    asked = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            asked.append(self.path)

    handler = functools.partial(Handler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/", asked
        finally:
            server.shutdown()


class AnyTab:
    """A page in any browser, with as much of the simulator's `Machine` as `Fingers` uses."""

    def __init__(self):
        self.device, self.chip = browser_device(), SimpleNamespace(nvm=self)
        self.fingers = Fingers(self, built_in_plans())

    def touch(self, x, y):
        box = self.evaluate("document.querySelector('canvas').getBoundingClientRect().toJSON()")
        scale = box["width"] / self.device.screen.width
        self.point_at(box["x"] + (x + 0.5) * scale, box["y"] + (y + 0.5) * scale)

    def screen(self):
        address = self.evaluate("document.querySelector('canvas').toDataURL()")
        return Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2])))

    def text(self):
        """What a screen reader is given, with the pieces spelt as the simulator spells them."""
        text = self.evaluate("reader.textContent")
        for language, piece in itertools.product(languages(), ICONS):
            text = text.replace(f"[{language.web[f'piece.{piece}']}]", f"{{{piece}}}")
        return text

    @property
    def content(self):
        """The stored save, under the name that the simulator's `nvm` has for it."""
        return bytes.fromhex(self.evaluate("localStorage['fuss.save']") or "") or BLANK_SAVE


class Tab(AnyTab):
    """One in Chromium, which also has keys."""

    def __init__(self, context, url, save=None, script=""):
        super().__init__()
        self.page = context.new_page()
        self.evaluate, self.point_at = self.page.evaluate, self.page.touchscreen.tap
        self.faults = []
        self.hands = Autoplayer(self, built_in_plans())
        page = self.page
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("console", self._on_console)
        page.on("request", lambda sent: sent.is_navigation_request() or self.faults.append(sent))
        if save is not None:
            script += f"test.save = '{save.hex()}';"
        page.add_init_script(_SETUP + script)
        page.goto(url)
        page.evaluate("test.started")

    def _on_console(self, message):
        if message.type == "error" or "Traceback" in message.text:
            self.faults.append(message.text)

    def reload(self):
        self.page.reload()
        self.page.evaluate("test.started")
        self.settle()

    def go_to(self, fragment):
        self.page.evaluate(
            "(hash) => new Promise((done) => ((onhashchange = done), (location.hash = hash)))",
            fragment,
        )
        self.settle()

    def run(self, ms):
        if ms:
            self.page.evaluate(f"test.run({ms})")

    def settle(self):
        self.page.evaluate("test.settle()")

    def tap(self, button):
        self.page.keyboard.press(KEYS[button])

    def click(self, name):
        self.page.get_by_role("button", name=words(name), exact=True).click()

    def answer(self, name):
        """Click a button that closes a dialog, and wait for what follows from that."""
        self.page.evaluate(
            "void (test.closed = new Promise((done) => {"
            " document.querySelector('dialog[open]').onclose = done; }))"
        )
        self.click(name)
        self.page.evaluate("test.closed")
        self.settle()

    def shared(self):
        """The lines that the share button offers."""
        self.click("share")
        text = self.page.input_value("#result")
        self.page.keyboard.press("Escape")
        return text.splitlines()

    @property
    def notice(self):
        return self.page.evaluate("notice.hidden ? '' : notice.firstElementChild.textContent")

    def shows(self, picture):
        digest = self.page.evaluate(
            """async () => {
              const canvas = document.querySelector("canvas");
              const { width, height } = canvas;
              const { data } = canvas.getContext("2d").getImageData(0, 0, width, height);
              return new Uint8Array(await crypto.subtle.digest("SHA-1", data)).join();
            }"""
        )
        wanted = hashlib.sha1(picture.convert("RGBA").tobytes()).digest()
        return digest == ",".join(map(str, wanted))

    def led_frames(self):
        return self.page.evaluate("[...test.leds.slice(1), leds.dataset.rgb]")

    def memory(self):
        return self.page.evaluate("test.wasm.exports.memory.buffer.byteLength")
