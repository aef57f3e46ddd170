"""The save in the browser, and as a file."""

from pathlib import Path

import pytest

from fuss_engine.rules import Position
from fuss_firmware.game.state import Game
from fuss_firmware.saves import log
from fuss_firmware.saves.contents import Contents
from fuss_firmware.saves.rewrite import is_flawless
from fuss_firmware.saves.store import RESERVE
from fuss_tools.boards.files import shipped_boards
from fuss_tools.files.settings import settings_record
from fuss_tools.saves.reading import BLANK_SAVE, save_holding, scores_in, sector_of, with_game_of
from support.browser import PHONE, QUICK, words
from support.saves import with_scores, worn

SOLO = next(plan for plan in shipped_boards() if plan.key == "solo")
SAVE = with_scores(
    save_holding(None, settings_record(speed="none")),
    SOLO,
    Game(SOLO.identity, Position(SOLO.board), 12, 12),
)


def test_a_reload_keeps_the_scores_and_continues_the_game(open_tab):
    tab = open_tab(save=SAVE)
    tab.hands.choose("title.continue")
    tab.hands.follow_coach()
    tab.tap("y")
    tab.settle()
    tab.tap("a")
    tab.run(10)  # no later than the first frame of the turn
    tab.reload()
    assert tab.hands.game.turns == 2
    tab.hands.choose("title.continue")
    tab.hands.follow_coach()
    assert tab.hands.game.turns == 3
    assert scores_in(tab.content) == scores_in(SAVE)


def test_the_game_restarts_itself_to_make_room_and_every_stored_save_is_whole(open_tab):
    watch = """
    window.stored = [];
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = (...all) => {
      if (all[0] === "fuss.save") stored.push(all[1]);
      setItem.apply(localStorage, all);
    };
    """
    tab = open_tab(save=worn(SAVE, 1000), script=watch)  # just too roomy for power-on to tidy
    tab.hands.choose("title.settings")
    tab.hands.point_at("setting.sound")
    tab.page.evaluate(
        """for (let count = -1; count < stored.length; test.run(50)) {
          count = stored.length;
          RIGHT.click();
        }"""
    )
    tab.run(2000)
    tab.settle()
    saves = [bytes.fromhex(save) for save in tab.page.evaluate("stored")]
    assert max(map(log.used, saves)) > log.SIZE - RESERVE
    assert log.used(tab.content) < 1000
    assert tab.text().startswith(tab.hands.words("settings.heading"))
    for save in saves:
        assert is_flawless(save)
        assert scores_in(save) == scores_in(SAVE)
        assert Contents(save).snapshot == Contents(SAVE).snapshot


def test_a_tab_cannot_overwrite_what_another_has_stored(open_tab):
    deaf = "addEventListener('storage', (event) => event.stopImmediatePropagation());"
    first, idle, unaware = open_tab(save=SAVE), open_tab(), open_tab(script=deaf)
    unaware.hands.choose("title.continue")
    first.hands.choose("title.continue")
    first.hands.follow_coach()
    first.hands.follow_coach()
    newest = first.content
    idle.page.get_by_text(words("elsewhere")).wait_for()

    while unaware.content != newest:  # storage reaches another process a moment later
        unaware.page.wait_for_timeout(10)
    unaware.hands.press("y", "a")
    assert unaware.page.get_by_text(words("elsewhere")).is_visible()
    assert unaware.content == newest

    unaware.answer("play_here")
    unaware.hands.choose("title.continue")
    unaware.hands.follow_coach()
    assert unaware.hands.game.turns == 3
    first.page.get_by_text(words("elsewhere")).wait_for()


def test_without_storage_the_page_says_so_and_plays_on(open_tab, tmp_path):
    refuse = "Object.defineProperty(window, 'localStorage', {get() { throw new Error('no'); }});"
    tab = open_tab("#night=12&board=solo", script=refuse)
    assert tab.notice == words("no_storage")
    tab.click("close")
    tab.hands.press("a", "y", "a")
    assert Contents(downloaded(tab, tmp_path).read_bytes()).moves
    assert not tab.notice


def test_the_notice_of_a_refusal_goes_once_the_storage_takes_the_save(open_tab):
    refuse = """
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = (...all) => test.takes ? setItem.apply(localStorage, all) : fail();
    """
    tab = open_tab("#night=12", script=refuse)
    assert tab.notice == words("no_storage")
    tab.page.evaluate("test.takes = true")
    tab.hands.press("a")
    assert (tab.notice, tab.hands.game.seed) == ("", 12)


def downloaded(tab, folder):
    tab.click("menu")
    with tab.page.expect_download() as download:
        tab.click("download")
    download.value.save_as(folder / "downloaded.bin")
    return folder / "downloaded.bin"


def choose_file(tab, name, content):
    tab.page.evaluate("notice.hidden = true")
    tab.page.set_input_files("#chooser", {"name": name, "mimeType": "", "buffer": content})
    tab.page.locator("#notice:visible, #question:visible").wait_for()


def test_the_save_is_the_file_of_backup_and_restore(open_tab, fuss, tmp_path):
    own = save_holding(None)
    tab = open_tab(save=own)
    newer = log.with_checksum(b"FUSS\x63").ljust(log.SIZE, log.ERASED)
    for content in (b"", SAVE[:-1], SAVE + b"\xff", BLANK_SAVE, b"x" * log.SIZE, newer):
        choose_file(tab, "<i>$&.bin", content)
        assert tab.notice == words("newer_save" if content is newer else "not_a_save", "<i>$&.bin")

    state, backup = tmp_path / "state", tmp_path / "backup.bin"
    state.mkdir()
    (state / "nvm.bin").write_bytes(bytes(log.HEADER_SIZE) + SAVE[log.HEADER_SIZE :])
    assert fuss("backup", "--state", state, backup)[0] == 0
    for answer, expected in (("cancel", own), ("replace", SAVE)):
        choose_file(tab, backup.name, backup.read_bytes())
        tab.answer(answer)
        assert tab.content == expected
    assert tab.notice == words("loaded", backup.name)

    tab.hands.choose("title.continue")
    tab.hands.follow_coach()
    assert fuss("restore", "--state", tmp_path / "other", downloaded(tab, tmp_path))[0] == 0
    assert (tmp_path / "other/nvm.bin").read_bytes() == tab.content != SAVE


@pytest.mark.parametrize(
    "stored", ["not hexadecimal", (SAVE[:40] + b"xx" + SAVE[42:]).hex()], ids=len
)
def test_damage_in_the_storage_is_told_of_first_and_set_aside(open_tab, stored):
    tab = open_tab(script=f"test.save = '{stored}';")
    assert tab.page.get_by_text(words("damaged_storage")).is_visible()
    assert tab.page.evaluate("localStorage['fuss.save']") == stored
    with tab.page.expect_download() as download:
        tab.page.click("#keep-damaged")
    kept = download.value.path().read_bytes()
    assert stored in (kept.hex(), kept.decode("latin-1"))
    tab.answer("play_on")
    tab.hands.press("a")
    assert is_flawless(tab.content)
    assert tab.page.evaluate("localStorage['fuss.save.unreadable']") == stored


@pytest.mark.parametrize("is_granted", [True, False])
def test_lasting_storage_is_asked_for_and_without_it_a_download_is_advised_once(
    open_tab, is_granted
):
    answer = f"navigator.storage.persist = async () => ((test.asked = true), {int(is_granted)});"
    tab = open_tab(save=SAVE, script=answer)
    assert tab.page.evaluate("test.asked")
    assert tab.notice == ("" if is_granted else words("may_be_erased"))
    tab.reload()
    tab.click("menu")
    assert (tab.notice, tab.page.is_visible("#may-be-erased")) == ("", not is_granted)


def test_a_released_save_of_format_1_is_no_damage(open_tab):
    old = (Path(__file__).parents[2] / "firmware/saves/format-1.bin").read_bytes()
    tab = open_tab(save=old)
    assert (log.format_of(tab.content), scores_in(tab.content)) == (log.FORMAT, scores_in(old))


def test_a_load_takes_the_last_result_off_the_share_button(open_tab):
    tab = open_tab("#night=77&board=closes", QUICK, **PHONE)
    tab.fingers.choose("challenge.answer_play")
    tab.fingers.play_rashly()
    assert tab.page.is_visible("#open-share")
    choose_file(tab, "b.bin", SAVE)
    tab.answer("replace")
    assert not tab.page.is_visible("#open-share")


def test_a_load_names_what_it_would_lose_and_warns_of_damage(open_tab):
    own = Contents(SAVE)
    own.apply(log.PUZZLES, b"\7")
    tab = open_tab(save=sector_of(own))
    asked = words("replace_save", "b.bin")
    lost = words("would_lose", f"{words('lost.puzzles', 3)}, {words('lost.game')}")
    for content, rest in (
        (sector_of(own), words("nothing_lost")),
        (bytes(8) + with_game_of(SAVE, Contents(b""))[8:], f"{words('damaged_save')} {lost}"),
    ):
        choose_file(tab, "b.bin", content)
        assert tab.page.inner_text("#question-text") == f"{asked} {rest}"
        tab.answer("cancel")


def test_what_a_tab_could_not_store_is_named_and_offered_before_another_tabs_save(open_tab):
    tab = open_tab(save=SAVE)
    tab.page.evaluate("void (Storage.prototype.setItem = () => { throw new Error('full'); })")
    tab.hands.choose("title.continue")
    tab.hands.follow_coach()
    other = open_tab()
    other.hands.choose("title.settings")
    other.hands.point_at("setting.sound")
    other.hands.press("right")
    tab.page.get_by_text(words("elsewhere")).wait_for()
    tab.settle()
    assert words("lost.game") in tab.page.inner_text("#unstored")
    with tab.page.expect_download() as download:
        tab.page.click("#rescue")
    assert Contents(download.value.path().read_bytes()).moves
