"""Two people share the buttons: the mover is always named, and a press belongs to one of them."""

import random
import re
from pathlib import Path

import pytest
from PIL import ImageColor

from fuss_engine import rules
from fuss_firmware.game.state import TO_ACT
from fuss_tools.art.sprites import PALETTE
from fuss_tools.boards.files import find_board
from fuss_tools.records.files import read_record
from support.boards import KITE_DUO
from support.handheld import LAYOUTS, Handheld
from support.pieces import pieces_off_screen, sprites_of

EVERY_LAYOUT = [*LAYOUTS, "pico-oled", "sprig", "thumby-color"]
PARTNERS_TURN = Path(__file__).parents[1] / "positions" / "partners-turn.toml"
RISKY_ORDER = {
    "players": ["north", "west"],
    "levels": {"north": 1},
    "aliens": {"red": "south", "yellow": "east"},
}
HAND_OVER_MS, REMARK_MS = 500, 1500


def name(player):
    return f"{player + 1}{{p{player + 1}}}"


@pytest.fixture
def press(fuss, tmp_path):
    def run(*words):
        record = tmp_path / "played.toml"
        status, text, said = fuss("press", "--from", PARTNERS_TURN, "--record", record, *words)
        assert status == 0, said
        return text, len(read_record(record).turns)

    return run


@pytest.mark.parametrize("gap", [60, 200, 330, 450])
@pytest.mark.parametrize("taps", [4, 11])
def test_any_run_of_quick_taps_plays_one_turn(press, gap, taps):
    text, turns = press("--seed", 1, "--gap", gap, *["a"] * taps)
    assert (turns, "{p2} Player 2" in text) == (1, True)


def test_without_a_gap_fuss_press_waits_for_the_hand_over(press):
    assert press("--seed", 1, *["a"] * 4)[1] == 2


@pytest.mark.parametrize("speed", ["normal", "none"])
@pytest.mark.parametrize("device", ["pico-lcd13", "pico-oled"])
@pytest.mark.parametrize(
    ("wait", "counts"), [(HAND_OVER_MS - 40, False), (HAND_OVER_MS + 40, True)]
)
def test_the_partners_first_press_counts_after_half_a_second(device, speed, wait, counts):
    handheld = Handheld.playing(KITE_DUO, device, options={"speed": speed})
    machine = handheld.machine
    handheld.press("down")
    machine.tap("down", 10)
    while "Player 2" not in handheld.text:
        machine.run(2)
    machine.run(wait)
    machine.tap("down")
    assert ("Move" in handheld.status, "Player 2's turn. Wait…" in handheld.status) == (
        counts,
        not counts,
    )


def has_colour(picture, letter):
    """As the panel's sixteen bits give it back."""
    wanted = ImageColor.getrgb(PALETTE[letter])
    colours = picture.convert("RGB").getcolors(1 << 16)
    return any(all(abs(a - b) < 9 for a, b in zip(rgb, wanted, strict=True)) for _, rgb in colours)


@pytest.mark.parametrize("mover", [0, 1])
@pytest.mark.parametrize("device", EVERY_LAYOUT)
def test_the_mover_is_named_in_their_own_colour_while_aiming_passing_and_ordering(device, mover):
    chasing = dict.fromkeys(["red", "yellow", "black"], mover + 1)  # none has pink or cyan on it
    chasing |= dict.fromkeys(["blue", "green", "white"], 2 - mover)
    setup = {**RISKY_ORDER, "first": mover + 1, "chasing": chasing}
    setup |= {"players": ["north", "west"][:: 1 - 2 * mover], "levels": {"north": 3}}
    handheld = Handheld.playing(KITE_DUO, device, setup, [rules.ALL])
    screen, statuses = handheld.machine.device.screen, []

    def look():
        statuses.append(handheld.status)
        assert handheld.status.startswith(name(mover))
        if not screen.mono:
            picture, rows = handheld.machine.screen(), 20 if screen.small else 32
            lines = picture.crop((0, screen.height - rows, screen.width, screen.height))
            cursors = [tile for tile, _ in sprites_of(handheld, "cursors")]
            assert not any(has_colour(part, "cm"[mover]) for part in (lines, *cursors))
            assert has_colour(lines, "mc"[mover])

    look()
    handheld.press(*["a", "x"] if handheld.has("x") else [])
    if not handheld.has("x"):
        handheld.command("x", "pass")
        handheld.press("a")
    look()
    for button in "ab":
        handheld.press(button)
        look()
    for words, status in zip(["Alarm", "[Pp]ass", "Order|Who first"], statuses[1:], strict=True):
        assert re.search(words, status)


def test_the_pause_menu_and_the_info_page_name_the_mover_whom_they_cover():
    handheld = Handheld.playing(KITE_DUO, "pico-oled", {"first": 2})
    handheld.press("b")
    assert ("2{p2} Paused" in handheld.text, "{p1}" in handheld.text) == (True, False)
    handheld.choose("command.info")
    assert handheld.text.startswith("2{p2}")


@pytest.mark.parametrize("device", ["pico-lcd13", "macropad"])
def test_a_turn_begins_without_the_partners_card(device):
    handheld = Handheld.playing(KITE_DUO, device, rolls=[rules.RED])
    handheld.press("down", "down")
    assert (handheld.status.startswith(name(1)), "{red}" in handheld.status) == (True, False)


def test_one_players_last_roll_is_labelled():
    handheld = Handheld.playing(find_board("solo"), rolls=[rules.RED])
    handheld.follow_coach()
    assert handheld.status.endswith("last roll{red}")


def test_an_order_that_catches_the_partner_names_them():
    handheld = Handheld.playing(KITE_DUO, setup=RISKY_ORDER, rolls=[rules.ALL])
    handheld.press("a", "a", "right")
    assert handheld.status == "1{p1} This catches 2{p2}"


@pytest.mark.parametrize("device", ["pico-lcd13", "pico-oled"])
def test_the_question_of_a_pass_frames_its_alien_among_the_partners(device):
    crowd = dict.fromkeys(["red", "blue", "black", "white"], "south")
    handheld = Handheld.playing(KITE_DUO, device, {"players": ["north", "west"], "aliens": crowd})
    if not handheld.has("x"):
        handheld.command("x", "pass")
    handheld.press(*"axa" if handheld.has("x") else "aa")
    assert re.search(r"(Pass |Ⓐpass)\{red\}", handheld.status)
    (_, frame), (_, red) = sprites_of(handheld, "cursors")[0], sprites_of(handheld, "figures")[0]
    assert max(abs(frame[at] + frame[at + 2] - red[at] - red[at + 2]) for at in (0, 1)) < 5


def test_b_takes_a_pass_back_with_its_aim():
    handheld = Handheld.playing(KITE_DUO)
    handheld.press("down", "x", "b", "down", "down")
    assert (handheld.game.turns, handheld.game.position.panic) == (1, rules.DEFAULT_PANIC)


def test_with_six_buttons_the_menu_offers_to_drop_a_planned_pass():
    handheld = Handheld.playing(KITE_DUO, "pico-oled")
    handheld.command("x", "pass")
    handheld.command("x", "no_pass")
    handheld.press("down", "down")
    assert (handheld.game.turns, handheld.game.position.panic) == (1, rules.DEFAULT_PANIC)


def _aims(word):
    return lambda before, after, turns: word in after or "This wins" in after


def _went(before, after, turns):
    return turns or "You'd lose" in after


def _keeps_the_aim(before, after, turns):
    """A tip's reason gives way to the action's name."""
    risks = [re.findall(r" \d/\d", text) for text in ("\n".join(before), after)]
    return not turns and risks[0] == risks[1] and re.search("Move|Alarm|Jump|This wins", after)


def _is_resting(before, after, turns):
    return not turns and not re.search("Move|Alarm|Jump|Paused", after)


# What each hint of play promises, from the screens before and after and the turns played between.
PROMISES = {
    "Ⓐalarm": _aims("Alarm"),
    "Ⓧjump": _aims("Jump"),
    "Ⓐgo": _went,
    "Ⓑback": _is_resting,
    "Ⓑmenu": lambda before, after, turns: "Paused" in after,
    "Ⓑmore": lambda before, after, turns: "Paused" in after,
    "Ⓨtip": lambda before, after, turns: "Ⓐgo" in after or "Take a tip?" in after or "/" in after,
    "Ⓨpeek": _keeps_the_aim,
    "Ⓧpass": lambda before, after, turns: "◆" in after.split("{p")[-1] or "wins" in after,
    "Ⓧno pass": lambda before, after, turns: "◆" not in after.split("{p")[-1],
    "↔which": lambda before, after, turns: after.split("\n") != before,
    "↔order": lambda before, after, turns: after.split("\n") != before,
}
HINT_BUTTONS = {"Ⓐ": "a", "Ⓑ": "b", "Ⓧ": "x", "Ⓨ": "y", "↔": "right"}


class Watch:
    """Checks every frame that the firmware shows."""

    def __init__(self, handheld):
        self.handheld, self.frames, self.hand_overs = handheld, 0, 0
        self.pressed_at = 0
        self._activity = self._named = None
        self._named_at, self._was_quiet, self._turns = 0, True, handheld.game.turns
        handheld.machine.watchers.append(self._look)

    def note_press(self):
        now = self.handheld.chip.now
        self._was_quiet |= now - max(self._named_at, self.pressed_at) >= HAND_OVER_MS - 20
        self.pressed_at = now

    def _look(self):
        handheld = self.handheld
        if self._activity == handheld.machine.activity():
            return
        self._activity, game = handheld.machine.activity(), handheld.game
        if game.turns > self._turns:
            assert (self._named, self._was_quiet) == (game.before.mover, True), "a press crossed"
        self._turns = game.turns
        if game.is_over():  # the stored game is ahead of the screen
            return
        self.frames += 1
        assert pieces_off_screen(handheld) == []
        found = re.search(r"^([12])\{p\1\}", handheld.text, re.MULTILINE)
        assert found, handheld.text
        named = int(found[1]) - 1
        assert named == game.position.mover or (game.phase == TO_ACT and game.before)
        if named != self._named:
            self._was_quiet = self._named is None
            self._named, self._named_at = named, handheld.chip.now
            self.hand_overs += 1


def spelled_out(line):
    """A single line may have room for a hint's button alone."""
    words = {"Ⓑ": "more"} if "⌂" in line else {}
    if re.search("Move|Alarm|Jump|This wins", line):
        words = {"Ⓐ": "go", "Ⓑ": "back", "Ⓨ": "peek", "Ⓧ": "no pass" if "◆" in line else "pass"}
    return re.sub(r"[ⒶⒷⓍⓎ](?= |$)", lambda key: key[0] + words.get(key[0], ""), line)


def keep_a_promise(handheld, watch, chance):
    """Press a button that the hints name, and return its hint."""
    handheld.machine.settle()
    handheld.machine.run(REMARK_MS)
    if "⌂" in handheld.status and chance.random() < 0.8:  # one line has few hints at rest
        watch.note_press()
        handheld.press(chance.choice(["up", "right", "down", "left"]))
        handheld.machine.run(HAND_OVER_MS)
    before, turns = handheld.text.split("\n"), handheld.game.turns
    named = [hint for hint in PROMISES if hint in spelled_out(before[-1])]
    if "Paused" in handheld.text or handheld.game.is_over() or not named:
        return None
    hint = chance.choice(named)
    watch.note_press()
    handheld.press(HINT_BUTTONS[hint[0]])
    assert PROMISES[hint](before, handheld.text, handheld.game.turns - turns), (hint, before)
    return hint


@pytest.mark.parametrize("device", ["pico-lcd13", "macropad", "pico-oled", "thumby-color"])
def test_random_presses_for_two_keep_every_turn_to_its_player(device, full):
    chance, kept, frames, hand_overs = random.Random(device), set(), 0, 0
    buttons = ["a"] * 6 + ["up", "right", "down", "left"] * 2 + ["b", "x", "x", "y"]
    while hand_overs < (1000 if full else 40):
        plan = find_board(chance.choice(["duo", "short-duo"]))
        houses = plan.names[: plan.reds]
        setup = {
            "players": chance.sample(houses, 2),
            "levels": {house: chance.choice([1, 2, 2]) for house in houses[1:]},
            "panic": chance.choice([0, 1, 8]),
        }
        options = {"speed": chance.choice(["normal", "fast", "none"])}
        options["one_press"] = chance.choice(["on", "off"])
        handheld = Handheld.playing(plan, device, setup, options=options)
        watch = Watch(handheld)
        for _ in range(120):
            if handheld.game.is_over():
                break
            if chance.random() < 0.2:
                kept.add(keep_a_promise(handheld, watch, chance))
                continue
            button = chance.choice(buttons)
            if "Paused" in handheld.text or ("Ⓑmenu" in handheld.text and button == "b"):
                button = "b" if "Paused" in handheld.text else "a"  # the menu leads out of play
            if handheld.has(button):
                watch.note_press()
                handheld.machine.tap(button, 30)
                handheld.machine.run(chance.choice([30, 100, 200, 300, 420, 460, 520, 900]))
        handheld.check_health()
        frames, hand_overs = frames + watch.frames, hand_overs + watch.hand_overs
    assert (frames > 10 * hand_overs, len(kept - {None}) >= 3) == (True, True), kept
