"""The page around the game: its layout, its words and its sound."""

import pytest

from fuss_tools.files.languages import languages
from fuss_tools.saves.reading import save_holding
from support.browser import PHONE, QUICK, static_host, words

# Every part lies whole in the window and covers no other, and a button is large enough for a thumb.
MISPLACED = """() => {
  const parts = [...document.querySelectorAll("main button, canvas, #notice")]
    .filter((part) => part.offsetParent);
  const boxes = parts.map((part) => part.getBoundingClientRect());
  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1
    && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
  return parts.filter((_, at) => {
    const box = boxes[at];
    return box.left < 0 || box.top < 0 || box.right > innerWidth || box.bottom > innerHeight
      || Math.min(box.width, box.height) < 44 || boxes.some((b) => b !== box && meet(b, box));
  }).map((part) => part.id);
}"""
PHONES = ((320, 454), (568, 232), (480, 320), (360, 640), (640, 360), (375, 553), (412, 915))

LISTEN = """
window.heard = { tones: [], gain: 0 };
AudioParam.prototype.setValueAtTime = (hertz) => heard.tones.push(hertz);
AudioParam.prototype.setTargetAtTime = (gain) => (heard.gain = Math.max(heard.gain, gain));
"""


def resize(page, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.screenshot(clip={"x": 0, "y": 0, "width": 1, "height": 1})  # waits for the layout


def test_the_screen_gets_the_room_first_and_a_notice_covers_nothing(open_tab):
    page = open_tab("#nonsense", QUICK, **PHONE).page
    page.evaluate("document.getElementById('open-share').hidden = false")
    for size in (*PHONES[:4], (1280, 720)):
        resize(page, *size)
        assert page.evaluate(MISPLACED) == [], size
    page.click("#dismiss")
    for size in PHONES:
        resize(page, *size)
        assert page.evaluate(MISPLACED) == [], size
        assert page.locator("canvas").bounding_box()["width"] == min(size)
    for width, height in (*PHONES, (320, 480), (568, 280), (1280, 720)):
        resize(page, width, height)
        assert page.evaluate(MISPLACED) == [], (width, height)
        size = page.evaluate("(({scrollWidth: w, scrollHeight: h}) => [w, h])(document.body)")
        assert size == [width, height]


def test_a_pinch_works_wherever_the_fingers_land(open_tab):
    page = open_tab(save=QUICK, **PHONE).page
    allowed = page.evaluate("[...document.all].map((part) => getComputedStyle(part).touchAction)")
    assert set(allowed) == {"manipulation", "pinch-zoom"}


def test_forced_colours_leave_the_d_pad_in_sight(open_tab):
    page = open_tab(save=QUICK, forced_colors="active").page
    arrow, ground = page.evaluate(
        "['::before', null].map((part) => getComputedStyle(UP, part).backgroundColor)"
    )
    assert arrow != ground
    assert page.evaluate("getComputedStyle(UP).borderTopWidth") != "0px"


def test_without_scripts_it_says_how_to_open_it_in_each_language(browser, page_file):
    page = browser.new_page(java_script_enabled=False)
    page.goto(page_file.as_uri())
    said = page.inner_text("body").split("\n\n")
    page.close()
    assert said == ["FUSS", *(language.web["no_scripts"] for language in languages())]


def test_a_first_visit_follows_the_browser_and_then_the_page_follows_the_game(open_tab):
    tab = open_tab(locale="hu-HU", reduced_motion="reduce")
    assert "{p1} Magyar" in tab.text()
    assert not tab.page.is_visible("#no-scripts")
    for code in ("hu", "en"):
        assert tab.page.get_attribute("html", "lang") == code
        for name in ("mute", "menu", "button.left", "button.x"):
            assert tab.page.get_by_role("button", name=words(name, code=code)).count() == 1
        assert tab.page.get_by_role("img", name=words("screen", code=code)).count() == 1
        tab.hands.switch_on()
    tab.hands.choose("title.settings")
    assert "Animation off" in tab.text()


def test_sound_starts_with_a_press_and_the_mute_is_remembered(open_tab):
    tab = open_tab("#night=12&board=solo", save_holding(None), LISTEN)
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
    tab.page.click("canvas")
    tab.settle()
    assert not tab.page.get_by_text(words("asleep")).is_visible()
    assert tab.text().splitlines()[0] == shown.splitlines()[0]


def test_a_static_host_is_asked_for_one_file_and_a_link_keeps_its_query(open_tab, page_file):
    with static_host(page_file.parent) as (address, asked):
        tab = open_tab("#night=12", QUICK, url=f"{address}fuss.html?v=2", **PHONE)
        tab.fingers.choose("challenge.answer_play")
        tab.fingers.play_rashly()
    assert asked == ["/fuss.html?v=2"]
    [link] = tab.shared()[3:]
    assert link.startswith(f"{address}fuss.html?v=2#night=12&")


@pytest.mark.parametrize("language", languages(), ids=lambda language: language.code)
def test_no_device_gets_the_pages_words(language):
    assert language.web["mute"]
    assert not [name for name in language.texts if name.startswith("web.")]
