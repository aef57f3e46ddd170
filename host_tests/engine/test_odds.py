"""odds.py takes short cuts for speed. Here they are held to what rules.py itself does."""

import inspect
import random
from itertools import permutations

import pytest

from fuss_engine import odds, rules
from fuss_engine.house_rules import BOOK_RULES, HouseRules
from fuss_tools.boards.files import find_board
from fuss_tools.records.setup import describe
from support.boards import KITE_DUO
from support.muddles import muddles

PLANS = {"solo": find_board("solo"), "duo": find_board("duo"), "kite-duo": KITE_DUO}
# A new house rule joins these by itself.
VARIANTS = {
    "book": BOOK_RULES,
    **{rule: HouseRules(**{rule: True}) for rule in inspect.signature(HouseRules).parameters},
}

on_each_board = pytest.mark.parametrize("plan", PLANS.values(), ids=PLANS)
under_each_rule = pytest.mark.parametrize("house_rules", VARIANTS.values(), ids=VARIANTS)


def tight_spots(plan, house_rules, count):
    """The aliens are within two steps of a player, and the partner is often close by."""
    chance, board = random.Random(1), plan.board

    def near(space):
        return chance.choice([s for s in range(board.size) if board.distance(s, space) <= 2])

    for position in muddles(plan, count):
        position.house_rules = house_rules
        if plan.players == 2 and chance.random() < 0.7:
            position.players[1] = near(position.players[0])
        position.aliens = [
            near(chance.choice(position.players)) if chance.random() < 0.7 else space
            for space in position.aliens
        ]
        yield position


def played_out(acted, face):
    """Every position that this roll can lead to."""
    leaders = [group[0] for group in acted.groups()] if face == rules.ALL else []
    for order in permutations(leaders):
        after = acted.copy()
        if after.outcome == rules.PLAYING:
            after.wake(face, order)
        yield after


@on_each_board
@under_each_rule
def test_the_odds_are_those_of_playing_out_every_face(plan, house_rules):
    risky = 0
    for position in tight_spots(plan, house_rules, 500):
        for action in position.legal_actions():
            acted, faces = position.after(action), position.faces()
            fatal = [
                face
                for face in faces
                if all(after.outcome == rules.CAUGHT for after in played_out(acted, face))
            ]
            assert odds.fatal_faces(acted) == fatal, describe(plan, acted)
            assert odds.risk(position, action) == (len(fatal), len(faces))
            risky += 0 < len(fatal) < len(faces)
    assert risky > 300


@on_each_board
@under_each_rule
def test_the_endings_are_those_of_playing_out_every_order(plan, house_rules):
    choices = 0
    for position in tight_spots(plan, house_rules, 500):
        ends = list(played_out(position, rules.ALL))
        safe = {tuple(end.aliens) for end in ends if end.outcome == rules.PLAYING}
        can_be_fatal = any(end.outcome == rules.CAUGHT for end in ends)
        found = [after for _, after in odds.endings(position)]
        outcomes = [after.outcome for after in found]
        assert outcomes == [rules.PLAYING] * len(safe) + [rules.CAUGHT] * can_be_fatal
        assert {tuple(after.aliens) for after in found[: len(safe)]} == safe
        choices += len(found) > 1
    assert choices > 0
