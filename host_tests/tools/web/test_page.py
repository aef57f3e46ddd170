import functools
import http.server
import threading

import pytest

from fuss_tools.files.languages import languages
from fuss_tools.files.settings import settings_record
from fuss_tools.saves.reading import save_holding, scores_in
from support.browser import PHONE, play_rashly, words

SET_UP = save_holding(None)
QUICK = save_holding(None, settings_record(speed="none"))

# Every control lies whole in the window, is large enough for a thumb, and covers no other.
MISPLACED = """() => {
  const parts = [...document.querySelectorAll("main button, canvas")].filter((e) => e.offsetParent);
  const boxes = parts.map((part) => part.getBoundingClientRect());
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  return parts.filter((_, at) => {
    const box = boxes[at];
    return box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight
      || Math.min(box.width, box.height) < 44 || boxes.some((b) => b !== box && meet(b, box));
  }).map((part) => part.id);
}"""

LISTEN = """
window.heard = { tones: [], gain: 0 };
AudioParam.prototype.setValueAtTime = (hertz) => heard.tones.push(hertz);
AudioParam.prototype.setTargetAtTime = (gain) => (heard.gain = Math.max(heard.gain, gain));
"""


def test_a_whole_game_by_touch_on_a_phone_ends_with_its_link(open_tab):
    clipboard = ["clipboard-read", "clipboard-write"]
    tab = open_tab("#night=12&board=short-duo", QUICK, permissions=clipboard, **PHONE)
    tab.by_touch, hands, page = True, tab.hands, tab.page
    hands.choose("challenge.answer_play")
    hands.follow_coach()
    hands.follow_coach()
    assert not page.is_visible("#open-share")
    play_rashly(hands)
    game = hands.game
    hands.finish(b"AAB")
    [score] = scores_in(tab.content)
    assert (score["board"], score["night"], score["initials"]) == ("short-duo", 12, "AAB")

    for width, height in ((360, 640), (640, 360), (320, 480), (568, 280), (412, 915), (1280, 720)):
        page.set_viewport_size({"width": width, "height": height})
        page.screenshot(clip={"x": 0, "y": 0, "width": 1, "height": 1})  # waits for the layout
        assert page.evaluate(MISPLACED) == [], (width, height)
        size = page.evaluate("(({scrollWidth: w, scrollHeight: h}) => [w, h])(document.body)")
        assert size == [width, height]

    tab.click("share")
    tab.click("copy")
    page.get_by_text(words("copied")).wait_for()
    result = words("won" if score["won"] else "caught", score["score"], game.turns)
    assert page.evaluate("navigator.clipboard.readText()").splitlines() == [
        f"FUSS: {score['board_name']}, night 12",
        f"{result} {words('hinted')}",
        "fuss.html#night=12&board=short-duo",
    ]


def test_keys_go_by_position_and_a_gamepad_and_the_mouse_work_too(open_tab):
    pad = "pad = {buttons: [], axes: [0, 0]}; navigator.getGamepads = () => [null, pad];"
    tab = open_tab(save=SET_UP, script=pad)
    page, first = tab.page, tab.text()

    def after(script):
        page.evaluate(script)
        tab.settle()
        return tab.text()

    second = after("pad.buttons[13] = {pressed: true}; test.run(50); pad.buttons = []")
    assert second != first
    assert after("pad.axes[1] = -1; test.run(50); pad.axes[1] = 0") == first
    page.get_by_role("button", name="Down").click()
    assert after("") == second
    cyrillic_a = "dispatchEvent(new KeyboardEvent('%s', {code: 'KeyA', key: 'ф'}))"
    assert tab.hands.words("new_game.board_heading") in after(cyrillic_a % "keydown")
    assert page.get_attribute("#A", "class") == "down"
    after("dispatchEvent(new Event('blur'))")
    assert not page.get_attribute("#A", "class")
    page.focus("#B")
    page.keyboard.press("Enter")  # clicks the button that has the focus, and is not A as well
    assert after("") == first


def test_sound_starts_with_a_press_and_the_mute_is_remembered(open_tab):
    tab = open_tab("#night=12&board=solo", SET_UP, LISTEN)
    assert tab.page.evaluate("heard") == {"tones": [], "gain": 0}
    tab.hands.press("a", "a", "a")  # play, aim at an alarm, and raise it
    tab.hands.follow_coach()
    heard = tab.page.evaluate("heard")
    assert heard["tones"] and heard["gain"] > 0
    tab.click("mute")
    tab.reload()
    tab.hands.press("a")
    tab.hands.follow_coach()
    tab.hands.follow_coach()
    heard = tab.page.evaluate("heard")
    assert heard["tones"] and heard["gain"] == 0


def test_the_page_speaks_the_browsers_language_and_then_the_games(open_tab):
    tab = open_tab(locale="hu-HU")
    for code in ("hu", "en"):
        assert tab.page.get_attribute("html", "lang") == code
        for name in ("mute", "menu", "button.left", "button.x"):
            assert tab.page.get_by_role("button", name=words(name, code=code)).count() == 1
        assert tab.page.get_by_role("img", name=words("screen", code=code)).count() == 1
        tab.hands.switch_on()


def test_memory_does_not_grow_and_the_game_wakes_from_its_sleep(open_tab):
    tab = open_tab("#night=3&board=solo", QUICK)
    tab.hands.press("a")
    before, shown = tab.memory(), tab.text()
    for _ in range(12):  # the menus and the coach are compiled anew each time
        tab.page.evaluate(
            """for (const id of "YBB") { document.getElementById(id).click(); test.run(300); }"""
        )
    tab.run(182_000)
    assert tab.memory() == before
    assert tab.page.get_by_text(words("asleep")).is_visible()
    tab.hands.press("a")
    assert not tab.page.get_by_text(words("asleep")).is_visible()
    assert tab.text().splitlines()[0] == shown.splitlines()[0]


def test_a_static_host_is_asked_for_one_file(open_tab, page_file):
    asked = []

    class Host(http.server.SimpleHTTPRequestHandler):
        def log_request(self, *_):
            asked.append(self.path)

    handler = functools.partial(Host, directory=page_file.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        tab = open_tab(url=f"http://127.0.0.1:{server.server_port}/fuss.html")
        server.shutdown()
    assert "Magyar" in tab.text()
    assert asked == ["/fuss.html"]


@pytest.mark.parametrize("language", languages(), ids=lambda language: language.code)
def test_no_device_gets_the_pages_words(language):
    assert language.web["mute"]
    assert not [name for name in language.texts if name.startswith("web.")]
