"""Every shipped puzzle is proved, and the handheld's tables say what the prover says."""

import hashlib
import io
import itertools
import json
import random
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from fuss_engine import odds, rules
from fuss_firmware.assets.puzzle_tables import REFUTED, SOLVED, TOO_SLOW, Referee, listing
from fuss_tools.errors import FussError
from fuss_tools.files.paths import BOARDS
from fuss_tools.puzzles.prover import Prover, choices, outcomes, with_dash
from fuss_tools.puzzles.puzzle import THEMES, choice_text, has_theme, obvious_actions
from fuss_tools.puzzles.shipped import (
    TABLES,
    pack_file,
    proved_table,
    shipped_paths,
    shipped_solutions,
)
from fuss_tools.puzzles.tables import pack_refutations
from fuss_tools.records.record import ROLLS, Record, Turn
from fuss_tools.records.setup import describe
from support import plain_prover

FILE = TABLES.read_bytes()
PATHS = [path for _, path in shipped_paths()]
SHIPPED = shipped_solutions()
STALE = "remake the tables: python -m fuss_tools.puzzles.shipped"


def each(places):
    return pytest.mark.parametrize("place", places, ids=lambda place: PATHS[place].stem)


def table_of(place):
    return Referee(io.BytesIO(FILE), place)._table


def refutations_of(place):
    referee = Referee(io.BytesIO(FILE), place)
    return FILE[referee._lines_start : referee._lines_end]


def answer_of(answered):
    return answered.line[0].action, answered.line[0].passed


@each(range(len(PATHS)))
def test_it_is_sound_has_its_theme_and_has_a_true_table(place):
    puzzle, prover = SHIPPED[place].puzzle, Prover()
    assert proved_table(PATHS[place], puzzle, prover) == table_of(place), STALE
    assert pack_refutations(puzzle, prover) == refutations_of(place), STALE
    assert has_theme(SHIPPED[place].theme, puzzle, answer_of(SHIPPED[place]))
    referee = Referee(io.BytesIO(FILE), place)
    start = referee.start(puzzle.plan.board)
    assert (referee.board_id, referee.within) == (puzzle.plan.identity, puzzle.within)
    assert vars(start) == vars(puzzle.start)
    check_every_line(referee, prover, start, puzzle.within)


def every_order(acted, roll):
    leaders = [group[0] for group in acted.groups()] if roll == rules.ALL else []
    for order in itertools.permutations(leaders):
        after = acted.copy()
        after.wake(roll, order)
        yield order, after


def check_every_line(referee, prover, position, turns):
    row, solutions = referee.verdict, list(prover.solutions(position, turns))
    assert referee.hint(position) in solutions
    for choice in choices(position):
        referee.verdict = row
        roll, acted = referee.choose(position, *choice), position.after(*choice)
        if acted.outcome != rules.PLAYING:
            assert referee.verdict == (SOLVED if acted.outcome == rules.WON else REFUTED)
            continue
        assert roll in acted.faces()
        assert referee.is_winning() == (choice in solutions)
        if referee.is_winning():
            check_the_roll(referee, prover, acted, roll, turns)
            continue
        assert not any(prover.wins(after, turns - 1) for _, after in every_order(acted, roll))
        fatal = odds.fatal_faces(acted)
        assert roll in fatal or not fatal
        is_slow = not fatal and not prover.is_in_time(acted, turns)
        assert referee.verdict == (TOO_SLOW if is_slow else REFUTED)
        if not fatal:
            check_the_refutation(referee, prover, outcomes(acted, roll)[0], turns - 1)


def check_the_refutation(referee, prover, position, turns):
    """Too slow: it uses every turn. Refuted: it is safe up to a turn that has no safe way."""
    line = referee.refutation(io.BytesIO(FILE), position, turns)
    if referee.verdict == TOO_SLOW:
        position = with_dash(position)
        for action, _, roll in line:
            assert (action in position.legal_actions(), roll) == (True, rules.NONE)
            Turn(action, None, roll).play(position)
        assert (len(line), position.outcome) == (turns, rules.PLAYING)
        return
    for played, (action, passed, roll) in enumerate(line):
        assert (action, passed) in choices(position)
        acted = position.after(action, passed)
        safe_ways = list(prover.candidates(position, turns - played))
        assert bool(safe_ways) == prover.is_safe(acted) == (played < len(line) - 1)
        position = outcomes(acted, roll)[0] if acted.outcome == rules.PLAYING else acted
    assert position.outcome == rules.CAUGHT


def check_the_roll(referee, prover, acted, roll, turns):
    row, followed = referee.verdict, set()
    hint = tuple(referee.order_hint(acted)) if roll == rules.ALL else ()
    ends = dict(every_order(acted, roll))
    assert prover.wins(ends[hint], turns - 1)
    for order, after in ends.items():
        if roll == rules.ALL:
            referee.verdict = row
            referee.choose_order(acted, order)
        assert referee.is_winning() == prover.wins(after, turns - 1)
        if not referee.is_winning() and after.outcome == rules.PLAYING:
            check_the_refutation(referee, prover, after, turns - 1)
        if referee.is_winning() and (referee.verdict, *after.aliens) not in followed:
            followed.add((referee.verdict, *after.aliens))
            check_every_line(referee, prover, after, turns - 1)


def seeded_share():
    """Two of each set. The longest take seconds each, and wait for --full."""
    chance, share = random.Random(14), []
    quick = [p for p, a in enumerate(SHIPPED) if a.puzzle.within + a.puzzle.plan.players <= 6]
    for theme in THEMES:
        places = [place for place in quick if SHIPPED[place].theme == theme]
        share += chance.sample(places, 2)
    return share


def check_by_the_plain_rules(place):
    answered, (game, turns) = SHIPPED[place], plain_prover.plain_puzzle(PATHS[place])
    plan, prover = answered.puzzle.plan, plain_prover.PlainProver()
    answer = choice_text(plan, answer_of(answered))
    assert prover.solutions(game, turns) == [answer]
    assert not prover.wins(game, turns - 1)
    is_obvious = answered.line[0].action in obvious_actions(answered.puzzle.start)
    assert (answer.split(",")[0] in plain_prover.obvious(game)) == is_obvious
    acted = dict(plain_prover.choices(game))[answer]
    luck = {face: prover.luck_of(acted, face, turns) for face in plain_prover.faces(acted)}
    assert ROLLS[answered.line[0].roll] == min(luck, key=luck.get)


@each(seeded_share())
def test_the_plain_rules_agree_on_the_answer_and_the_testing_roll(place):
    check_by_the_plain_rules(place)


def test_the_plain_rules_agree_on_all_the_others(full):
    if not full:
        pytest.skip("needs --full")
    for place in set(range(len(PATHS))) - set(seeded_share()):
        check_by_the_plain_rules(place)


def test_the_file_holds_these_puzzles_and_is_small():
    tables = [
        (answered.puzzle.id, answered.theme, table_of(place), refutations_of(place))
        for place, answered in enumerate(SHIPPED)
    ]
    assert pack_file(tables) == FILE, STALE
    ids, themes = listing(io.BytesIO(FILE))
    assert list(ids) == [answered.puzzle.id for answered in SHIPPED]
    assert [list(THEMES)[theme] for theme in themes] == [answered.theme for answered in SHIPPED]
    assert sorted(PATHS) == sorted((BOARDS / "puzzles").iterdir())
    assert len(FILE) <= 24 * 1024


def test_an_id_never_passes_to_another_puzzle():
    """Saves name solved puzzles by id. Add a line for a new puzzle, and never change one."""
    pinned = json.loads(Path(__file__).with_name("ids.json").read_text())
    for answered in SHIPPED:
        puzzle = answered.puzzle
        facts = [puzzle.plan.identity.hex(), puzzle.within, describe(puzzle.plan, puzzle.start)]
        digest = hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()[:8]
        assert pinned.get(str(puzzle.id)) == digest, f'"{puzzle.id}": "{digest}"'


@pytest.mark.parametrize("ids", [(3, 3), (3, None)])
def test_a_shared_or_missing_id_is_refused(ids):
    with pytest.raises(FussError, match="needs an id"):
        pack_file([(number, "jumps", b"", b"") for number in ids])


def test_a_puzzle_with_a_house_rule_cannot_be_shipped():
    puzzle = SHIPPED[0].puzzle
    with pytest.raises(FussError, match="without house rules"):
        proved_table(PATHS[0], replace(puzzle, start=with_dash(puzzle.start)), Prover())


def test_there_are_enough_of_each_kind():
    assert len(SHIPPED) >= 60
    assert sum(a.line[0].action not in obvious_actions(a.puzzle.start) for a in SHIPPED) >= 40
    assert sum(a.puzzle.plan.players == 2 for a in SHIPPED) >= 10
    assert sum(a.line[0].passed is not None for a in SHIPPED) >= 6


def test_each_set_grows_longer_and_has_no_near_copies():
    for theme in THEMES:
        puzzles = [a.puzzle for a in SHIPPED if a.theme == theme]
        assert [p.within for p in puzzles] == sorted(p.within for p in puzzles)
        goals = {(p.plan.key, *(level < 2 for level in p.start.levels)) for p in puzzles}
        assert len(goals) == len(puzzles) >= 10
    finishes = Counter((a.puzzle.plan.key, *(t.action for t in a.line[-3:])) for a in SHIPPED)
    assert max(finishes.values()) == 1


def shows_its_theme(answered):
    puzzle, prover, shown = answered.puzzle, Prover(), set()
    record = Record(puzzle.plan, puzzle.start, answered.line)
    for played, (before, turn, steps, after) in enumerate(record.replay(), 1):
        acted = before.after(turn.action, turn.passed)
        forks = [acted.board.ways(at, acted.players[acted.mover]) for _, at, _ in steps]
        orders = odds.endings(acted) if turn.order else []
        seen = {
            "shelter": set(after.players) & {*acted.aliens, *after.aliens},
            "jumps": turn.action & rules.JUMP,
            "right-hand": any(len(ways) > 1 for ways in forks),
            "order": not all(prover.wins(end, puzzle.within - played) for _, end in orders),
            "passing": turn.passed is not None,
        }
        shown |= {theme for theme in seen if seen[theme]}
    return answered.theme in shown


def test_the_hinted_line_takes_every_turn_to_win_and_shows_the_theme():
    for answered in SHIPPED:
        end = Record(answered.puzzle.plan, answered.puzzle.start, answered.line).end()
        assert (end.outcome, len(answered.line)) == (rules.WON, answered.puzzle.within)
        assert shows_its_theme(answered)
