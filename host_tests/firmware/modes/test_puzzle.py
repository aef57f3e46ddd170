"""Puzzles through the buttons. The answers come from the prover, not from the handheld's tables."""

import itertools
import re
from functools import cache

import pytest

from fuss_engine import odds, rules
from fuss_firmware.assets import puzzle_tables
from fuss_firmware.game.state import Game
from fuss_firmware.saves import log
from fuss_firmware.saves.contents import Contents
from fuss_tools.files.settings import settings_record
from fuss_tools.puzzles.prover import Opponent, Prover, outcomes
from fuss_tools.puzzles.puzzle import THEMES, read_puzzle
from fuss_tools.puzzles.shipped import shipped_paths
from fuss_tools.saves.reading import resuming, save_holding, sector_of
from support.handheld import LAYOUTS, Handheld

PATHS = {path.stem: path for _, path in shipped_paths()}


@cache
def puzzle(name):
    return read_puzzle(PATHS[name])


def bits(*names):
    return sum(1 << puzzle(name).id for name in names).to_bytes(32, "little").rstrip(b"\0")


def with_solved(*names):
    contents = Contents(save_holding(None))
    contents.apply(log.PUZZLES, bits(*names))
    return sector_of(contents)


class Solver(Handheld):
    """Keeps the position in its head, since a puzzle is not in the save."""

    game = None

    def __init__(self, name, device="pico-lcd13", nvm=None):
        self.puzzle, self.prover = puzzle(name), Prover()
        self.die, self.left = Opponent(self.prover), self.puzzle.within
        self.game = Game(self.puzzle.plan.identity, self.puzzle.start.copy(), 0)
        nvm = resuming(nvm or save_holding(None), "fuss_firmware.modes.puzzle", self.puzzle.id)
        super().__init__(device, nvm)

    def act(self, action, passed):
        if passed is not None and not self.has("x"):
            self.command("x", "pass")
        self.aim(action)
        self.press(*["x"] * (passed is not None and self.has("x")))
        self.go()
        if passed is not None:
            self.pass_alien(passed)
        return self.game.position.after(action, passed)

    def play_well(self, spoil_order=False):
        """One turn. False once the puzzle has ended."""
        acted = self.act(*self.die.hint(self.game.position, self.left))
        if acted.outcome == rules.WON:
            return False
        ends = outcomes(acted, self.die.testing_roll(acted, self.left))
        self.left -= 1
        wins = [self.prover.wins(end, self.left) for end in ends]
        at = wins.index(all(wins) or not spoil_order)
        if self.asks_order:
            shown = [end.aliens for _, end in odds.endings(acted)]
            self.press(*["right"] * shown.index(ends[at].aliens))
            self.go()
        self.game.position = ends[at]
        return wins[at]

    def solve(self):
        while self.play_well():
            assert self.left > 1 or self.words("puzzles.last") in self.text
            assert self.left == 1 or self.words("puzzles.left") % self.left in self.text


@pytest.mark.parametrize(
    ("device", "language"),
    [*zip([*LAYOUTS, "pico-oled", "thumby-color"], itertools.cycle(["en", "hu"]))],
)
@pytest.mark.parametrize("name", ["jumps-03", "order-02", "passing-04"])
def test_a_puzzle_is_solved_on_each_layout_and_stays_solved(name, device, language):
    solver = Solver(name, device, save_holding(None, settings_record(language=language)))
    solver.solve()
    assert solver.words("puzzles.solved") in solver.text
    solver.cut_power()
    assert solver.contents.fact(log.PUZZLES) == bits(name)


@pytest.mark.parametrize("name", ["shelter-12", "right-hand-05", "order-07", "passing-09"])
def test_hints_alone_solve_a_puzzle_order_and_pass_included(name):
    solver = Solver(name)
    for _ in range(solver.left):
        solver.press("y", "a")
        solver.press(*["a"] * ("↔which" in solver.text))
        solver.press(*["a"] * solver.asks_order)
    assert "Solved!" in solver.text


def test_every_wrong_first_action_is_told_why_and_can_be_undone():
    solver, said = Solver("shelter-02"), set()
    start, prover, opening = solver.puzzle.start, solver.prover, solver.machine.screen()
    for choice in puzzle_tables.choices(start):
        acted = start.after(*choice)
        if acted.outcome == rules.CAUGHT:
            why = "You ran into an alien"
        elif not prover.is_safe(acted):
            why = "It was already with you"
        elif not prover.is_in_time(acted, solver.left):
            why = "That is too slow"
        elif not prover.holds(acted, solver.left):
            why = "spoils that plan"
        else:
            continue
        solver.act(*choice)
        if acted.outcome == rules.CAUGHT or not prover.is_safe(acted):
            assert solver.status == "Caught!"
            solver.press("a")
        assert why in solver.text
        said.add(why)
        solver.read_on("puzzles.undo")
        solver.press("a")
        assert solver.machine.screen() == opening
    assert len(said) == 4
    assert not solver.contents.fact(log.PUZZLES)
    solver.solve()
    assert "Solved!" in solver.text


def test_a_wrong_order_on_all_is_named():
    solver = Solver("order-03")
    while solver.play_well(spoil_order=True):
        pass
    assert "Wrong order" in solver.status
    pages = solver.read_on("puzzles.undo")
    assert (pages[1], pages[-3]) == ("Even the best try…", "Caught!")


def wrong_first_choice(solver, is_in_time):
    start, prover = solver.puzzle.start, solver.prover
    for choice in puzzle_tables.choices(start):
        acted = start.after(*choice)
        is_wrong = choice not in prover.solutions(start, solver.left) and prover.is_safe(acted)
        if is_wrong and prover.is_in_time(acted, solver.left) == is_in_time:
            return choice
    raise AssertionError("it has no such choice")


@pytest.mark.parametrize("device", ["pico-lcd13", "pico-oled"])
def test_a_wrong_action_is_refuted_on_the_map_up_to_the_capture(device, golden):
    solver = Solver("shelter-02", device)
    solver.act(*wrong_first_choice(solver, is_in_time=True))
    pages = []
    while "Undo" not in solver.status:
        solver.shoot()
        pages.append(solver.status)
        solver.press("a")
    assert re.match(r"\{\w+\} spoils that plan", pages[0])
    assert ["No safe way" in pages[-5], "/6" in pages[-4], "Caught!" in pages[-2]] == [True] * 3
    golden(f"refutation-{device}", solver.shots)


def test_too_slow_is_shown_by_the_quickest_way_running_out_of_turns():
    solver = Solver("shelter-02")
    solver.act(*wrong_first_choice(solver, is_in_time=False))
    counted = [f"Turns left: {left}" for left in range(solver.left - 2, 0, -1)]
    assert solver.read_on("puzzles.undo") == [
        "That is too slow",
        "Even if left alone…",
        *counted,
        "A house still sleeps",
        "Undo that turn?",
    ]


@pytest.mark.parametrize("name", ["shelter-12", "passing-09"])
def test_a_later_mistake_costs_one_turn_and_the_menu_undoes_more(name):
    solver = Solver(name)
    opening = solver.machine.screen()
    solver.play_well()
    position, second = solver.game.position, solver.status.split("last roll")[0].strip()
    right = list(solver.prover.solutions(position, solver.left))
    solver.act(*next(c for c in puzzle_tables.choices(position) if c not in right))
    solver.press(*["b"] * ("Undo" not in solver.status), "a")
    assert solver.status == second
    solver.press("b")
    solver.choose("Undo a turn")
    assert solver.machine.screen() == opening
    solver.game.position, solver.left = solver.puzzle.start, solver.puzzle.within
    solver.solve()
    assert "Solved!" in solver.text


@pytest.mark.parametrize("language", ["en", "hu"])
@pytest.mark.parametrize("device", ["pico-lcd13", "pico-oled", "thumby-color"])
def test_every_puzzle_for_two_shows_its_name_and_number(device, language):
    for theme in THEMES:
        names = [name for name in PATHS if name.startswith(theme)]
        for name in [name for name in names if puzzle(name).plan.players == 2][-1:]:
            solver = Solver(name, device, save_holding(None, settings_record(language=language)))
            title = solver.words("puzzle_set." + theme.replace("-", "_"))
            assert f"{title} {names.index(name) + 1}" in solver.text


@pytest.mark.parametrize("language", ["en", "hu"])
def test_the_hint_for_the_winning_alarm_is_one_sentence(language):
    solver = Solver("shelter-01", nvm=save_holding(None, settings_record(language=language)))
    while solver.left > 1:
        solver.play_well()
    solver.press("y")
    assert solver.status == solver.words("play.wins") % (solver.game.position.score() + 16)


def test_the_pause_menu_starts_a_puzzle_again():
    solver = Solver("shelter-01", "macropad")
    opening = solver.machine.screen()
    solver.play_well()
    solver.press("b")
    solver.choose("Start again")
    assert solver.machine.screen() == opening


def test_one_press_leads_to_the_next_that_is_unsolved():
    solver = Solver("shelter-01", nvm=with_solved("shelter-02"))
    solver.solve()
    solver.press("a", "b")
    solver.choose("Puzzle list")
    assert "No. 3:" in solver.text


def test_the_last_solved_puzzle_leads_to_the_list():
    solver = Solver("shelter-01", nvm=with_solved(*list(PATHS)[1:]))
    solver.solve()
    solver.press("a")
    assert (solver.text.count("✓" * 12), "turns ✓" in solver.text) == (len(THEMES), True)


@pytest.mark.parametrize("device", LAYOUTS[:2])
def test_the_list_marks_the_solved_and_opens_on_the_first_unsolved(device, golden):
    handheld = Handheld(device, with_solved("shelter-01", "shelter-02", "shelter-04", "jumps-12"))
    handheld.choose("Puzzles")
    assert "✓✓·✓········" in handheld.text
    assert f"No. 3: win in {puzzle('shelter-03').within} turns" in handheld.text
    handheld.shoot()
    handheld.press("up", "left", "a")
    handheld.shoot()
    assert f"Win in {puzzle('passing-02').within}" in handheld.text
    handheld.press("b")
    handheld.choose("Puzzle list")
    assert f"No. 2: win in {puzzle('passing-02').within} turns" in handheld.text
    golden(f"puzzles-{device}", handheld.shots)


def test_an_unknown_id_opens_the_list():
    handheld = Handheld(nvm=resuming(save_holding(None), "fuss_firmware.modes.puzzle", 250))
    assert "No. 1:" in handheld.text


def test_the_waiting_game_is_left_alone():
    handhelds = Handheld(), Handheld()
    for handheld in handhelds:
        handheld.start_main_board(2)
        handheld.follow_coach()
        handheld.press("b")
        handheld.choose("pause.save_and_leave")
    puzzler = handhelds[0]
    puzzler.choose("Puzzles")
    puzzler.press("a")
    for _ in range(puzzle("shelter-01").within):
        puzzler.press("y", "a")
        puzzler.press(*["a"] * puzzler.asks_order)
    assert "Solved!" in puzzler.text
    puzzler.press("b", "b")
    for handheld in handhelds:
        handheld.choose("Continue")
        handheld.follow_coach()
    assert puzzler.machine.screen() == handhelds[1].machine.screen()
    assert puzzler.game.snapshot() == handhelds[1].game.snapshot()
