"""The engine against a plain reading of the rules, on random boards from random positions."""

import math

from hypothesis import given, settings
from hypothesis import strategies as st

from fuss_engine import odds, rules
from fuss_tools.records.record import ROLLS, action_text
from fuss_tools.records.report import summary
from fuss_tools.records.setup import describe, read_setup
from support.boards import KITE, KITE_DUO, plan_of
from support.plain_rules import COLOURS, PlainGame


@st.composite
def boards(draw):
    """Small coordinates make many opposite exits and equal arcs, where the tie rules apply."""
    point = st.tuples(st.integers(0, 4), st.integers(0, 4))
    points = draw(st.lists(point, min_size=2, max_size=12, unique=True))
    names = draw(st.permutations("abcdefghijkl"))[: len(points)]
    at = dict(zip(names, points, strict=True))

    def between(a, b):
        line = math.dist(at[a], at[b])
        others = (at[c] for c in names if c not in (a, b))
        return any(math.dist(at[a], p) + math.dist(p, at[b]) < line + 1e-9 for p in others)

    chain = sorted(names, key=at.get)
    extra = draw(st.lists(st.tuples(*[st.sampled_from(names)] * 2), max_size=12))
    return {
        "format": 1,
        "name": "Random",
        "players": draw(st.integers(1, 2)),
        "start": names[0],
        "entry": draw(st.sampled_from(names)),
        "ufo": [0, 0],
        "red": draw(st.lists(st.sampled_from(names), min_size=1, max_size=10, unique=True)),
        "streets": [chain, *([a, b] for a, b in extra if a != b and not between(a, b))],
        "spaces": {name: list(point) for name, point in at.items()},
    }


@st.composite
def games(draw):
    board = draw(boards())
    space, pair = st.sampled_from(sorted(board["spaces"])), board["players"] == 2
    levels = {name: draw(st.integers(0, 6)) for name in board["red"]}
    setup = {
        "players": [draw(space) for _ in range(board["players"])],
        "aliens": {c: draw(space | st.just("ufo")) for c in COLOURS[: 6 if pair else 4]},
        "levels": {**levels, board["red"][0]: draw(st.integers(0, 1))},
        "dash": draw(st.booleans()),
    }
    if pair:
        mine = draw(st.sets(st.sampled_from(COLOURS), min_size=1, max_size=5))
        setup["chasing"] = {colour: 1 if colour in mine else 2 for colour in COLOURS}
        setup.update(first=draw(st.integers(1, 2)), panic=draw(st.integers(0, 8)))
    if draw(st.booleans()):
        setup["dawn"] = draw(st.integers(1, 8))
    chasing = setup.get("chasing") or dict.fromkeys(setup["aliens"], 1)
    teams = [[c for c in COLOURS if chasing.get(c) == player] for player in set(chasing.values())]
    restless = [draw(st.sampled_from(team)) for team in teams]
    setup["resting"] = sorted(draw(st.sets(st.sampled_from(sorted(chasing)))) - set(restless))
    setup["aliens"].update(dict.fromkeys(setup["resting"], "ufo"))
    plan = plan_of(board)
    return plan, read_setup(plan, setup, "setup"), PlainGame(board, setup)


def assert_same(plan, position, plain):
    seen = summary(plan, position)
    assert (seen["outcome"], seen["players"]) == (plain.outcome, plain.players)
    assert (seen["aliens"], seen["levels"]) == (plain.aliens, plain.levels)
    assert seen["score"] == sum(plain.levels.values()) + 15 * (plain.outcome == "won")
    assert seen.get("dawn") == plain.dawn
    if plain.outcome == "playing":
        assert seen["to_move"] == plain.to_move
        assert seen["risk"] == {action: plain.risk(action) for action in plain.actions()}


@settings(max_examples=250)
@given(games(), st.randoms(use_true_random=False))
def test_engine_plays_as_the_rules_read(game, chance):
    plan, position, plain = game
    for _ in range(6):
        assert_same(plan, position, plain)
        if plain.outcome != "playing":
            return
        action = min(
            position.legal_actions(), key=lambda a: odds.risk(position, a)[0] * chance.random()
        )
        position.act(action)
        plain.act(action_text(plan, action))
        if plain.outcome == "playing":
            assert position.can_pass() == (plain.panic > 0 and len(plain.mine()) > 1)
            if position.can_pass() and chance.random() < 0.3:
                alien = chance.choice(position.chasers(position.mover))
                position.hand_over(alien)
                plain.chasing[COLOURS[alien]] = 3 - plain.to_move
                plain.panic -= 1
            assert [ROLLS[face] for face in position.faces()] == [*plain.cards(), "all", "none"]
            roll, groups = chance.choice(position.faces()), plain.groups()
            chance.shuffle(groups)
            position.wake(roll, [COLOURS.index(chance.choice(group)) for group in groups])
            plain.wake({"all": groups, "none": []}.get(ROLLS[roll], [[ROLLS[roll]]]))


@settings(max_examples=300)
@given(games())
def test_endings_are_every_safe_result_once_and_then_one_capture(game):
    plan, position, plain = game
    results = plain.every_order()
    safe = {tuple(end.aliens.values()) for end in results if end.outcome != "caught"}
    endings = odds.endings(position)
    can_be_fatal = any(end.outcome == "caught" for end in results)
    outcomes = [after.outcome for _, after in endings]
    assert outcomes == [rules.PLAYING] * len(safe) + [rules.CAUGHT] * can_be_fatal
    assert {tuple(describe(plan, a)["aliens"].values()) for _, a in endings[: len(safe)]} == safe
    for order, after in endings:
        again = position.copy()
        again.wake(rules.ALL, order)
        assert again.aliens == after.aliens


@settings(max_examples=150)
@given(games(), st.randoms(use_true_random=False))
def test_invariants_hold_through_a_game(game, chance):
    plan, position, _ = game
    for _ in range(30):
        untouched, before = describe(plan, position), position.copy()
        action = chance.choice(position.legal_actions())  # there is always one
        odds.risk(position, action)
        assert describe(plan, position) == untouched
        position.act(action)
        assert describe(plan, before) == untouched
        assert 0 <= sum(position.levels) - sum(before.levels) <= 1
        assert max(position.levels) <= 6
        if position.outcome != rules.PLAYING:
            break
        here, distance = position.players[position.mover], position.board.distance
        steps = position.wake(chance.choice(position.faces()))
        walkers = [alien for group, _, _ in steps for alien in group]
        assert len(walkers) == len(set(walkers))
        assert set(walkers) <= set(before.chasers(before.mover))
        for alien, (old, new) in enumerate(zip(before.aliens, position.aliens, strict=True)):
            assert distance(old, here) - distance(new, here) == (alien in walkers)
        assert (position.outcome == rules.DAWN) <= (position.turns_left() == 0)
        if position.capture:
            assert position.players[position.capture[0]] in position.aliens
        if position.outcome != rules.PLAYING:
            break
    assert (position.legal_actions() == []) == (position.outcome != rules.PLAYING)


def test_a_turn_tells_who_stepped_where_and_who_was_caught():
    setup = {"players": ["porch", "east"], "aliens": {"red": "south", "yellow": "south"}}
    position = read_setup(KITE_DUO, setup, "setup")
    south, east = KITE_DUO.names.index("south"), KITE_DUO.names.index("east")
    assert position.wake(rules.ALL) == [([rules.RED, rules.YELLOW], south, east)]
    assert position.capture == (1, rules.OUTNUMBERED)


def test_a_position_holds_a_few_dozen_numbers():
    position = rules.Position(KITE.board)
    parts = (position.players, position.aliens, position.chasing, position.levels)
    assert [len(part) for part in parts] == [1, 4, 4, 2]
