"""Dawn and resting aliens, in records and in `fuss replay`."""

import json

import pytest

from fuss_tools.boards.files import find_board
from fuss_tools.records.files import read_record, record_text
from fuss_tools.records.setup import as_start, describe


@pytest.fixture
def write(tmp_path):
    def write(setup, *turns, board="solo", more=""):
        path = tmp_path / "game.toml"
        text = (
            f'format = 1\nboard = "{board}"\nturns = {json.dumps(turns)}\n{more}\n[setup]\n{setup}'
        )
        path.write_text(text, encoding="utf-8")
        return path

    return write


@pytest.fixture
def replay(fuss, write):
    return lambda *record, **more: json.loads(fuss("replay", "--json", write(*record, **more))[1])


def test_the_last_roll_brings_dawn_which_scores_as_a_loss(replay):
    turns = "move depot, none", "alarm, red"
    assert [replay("dawn = 3", *turns)[key] for key in ("outcome", "dawn")] == ["playing", 1]
    end = replay("dawn = 2", *turns)
    seen = [end[key] for key in ("outcome", "dawn", "score", "to_move", "risk")]
    assert seen == ["dawn", 0, 1, None, {}]
    assert "dawn" not in replay("", *turns)


def test_a_capture_in_the_last_turn_is_a_capture(replay):
    end = replay('dawn = 1\naliens = { red = "mill-4" }', "move depot, red")
    assert end["outcome"] == "caught"


def test_a_resting_alien_keeps_its_face_and_wakes_nobody(replay):
    setup = 'players = ["shop"]\nresting = ["red", "Yellow", "green"]'
    assert replay(setup)["risk"]["move gate"] == [2, 6]
    end = replay(setup, "move pond, red", "move oak, all")
    assert end["aliens"] == {"red": "ufo", "yellow": "ufo", "green": "ufo", "blue": "gate"}


@pytest.mark.parametrize(
    ("board", "setup", "message"),
    [
        ("solo", "dawn = 0", "setup.dawn: it must be a whole number from 1 to 250"),
        ("solo", "dawn = 251", "setup.dawn: it must be a whole number from 1 to 250"),
        ("solo", "dawn = true", "setup.dawn: it must be a whole number"),
        ("solo", 'resting = "blue"', "setup.resting: must be a list of colours"),
        ("solo", "resting = [3]", "setup.resting: must be a list of colours"),
        ("solo", 'resting = ["blue", "BLUE"]', 'setup.resting: "BLUE" is given twice'),
        ("solo", 'resting = ["black"]', 'setup.resting: "black" is not an alien of this game'),
        ("solo", 'resting = ["red", "yellow", "green", "blue"]', "setup.resting: the player needs"),
        ("duo", 'resting = ["blue", "black", "white"]', "setup.resting: player 2 needs"),
        ("solo", 'resting = ["red"]\naliens = { red = "gate" }', "setup.resting: red rests in the"),
    ],
)
def test_a_bad_value_is_refused_by_its_key(replay, board, setup, message):
    assert message in replay(setup, board=board)["error"]


@pytest.mark.parametrize(
    ("resting", "rest_of_turn", "message"),
    [
        ('"red"', "all red", 'red is resting, so it cannot follow "all"'),
        ('"red"', "pass red, none", "cannot pass red: it is resting"),
        ('"red", "yellow"', "pass green, none", "must keep one alien that does not rest"),
    ],
)
def test_a_resting_alien_is_in_no_group_and_no_pass(replay, resting, rest_of_turn, message):
    move = next(iter(replay("", board="duo")["risk"]))
    error = replay(f"resting = [{resting}]", f"{move}, {rest_of_turn}", board="duo")["error"]
    assert "turn 1" in error and message in error


def test_no_turn_follows_dawn(replay):
    assert (
        "turn 2: the game is already over" in replay("dawn = 1", *["move depot, none"] * 2)["error"]
    )


@pytest.mark.parametrize("setup", ["dawn = 9", "resting = []"])
def test_a_puzzle_takes_neither(fuss, write, setup):
    status, out, messages = fuss("puzzle", "check", write(setup, more="within = 2"))
    assert status == 1
    assert f"setup.{setup.split()[0]}: a puzzle cannot have" in out + messages


def test_a_written_record_keeps_both_and_a_later_start_has_the_turns_that_are_left(write):
    path = write('dawn = 9\nresting = ["blue"]', "move depot, blue")
    path.write_text(record_text(read_record(path)), encoding="utf-8")
    record = read_record(path)
    first, later = (describe(record.plan, it) for it in (record.start, as_start(record.end())))
    assert (first["dawn"], later["dawn"], later["resting"]) == (9, 8, ["blue"])


def test_an_estate_may_have_its_own_houses_start_and_medals(replay):
    end = replay("dawn = 9", more='red = ["oak", "well"]\nstart = "pond"\nmedals = [20, 21, 22]')
    assert (end["players"], end["levels"]) == (["pond"], {"oak": 0, "well": 0})
    assert 'red: there is no space "elk"' in replay("", more='red = ["elk"]')["error"]
    assert "medals: must be" in replay("", more="medals = [1, 2, 3]")["error"]


def test_an_estate_that_names_itself_is_refused(replay):
    assert "a board's own file is needed" in replay("", board="game.toml")["error"]


@pytest.mark.parametrize(
    ("setup", "dawn", "resting"),
    [("", 30, 0b1110), ("dawn = 9", 9, 0b1110), ("resting = []", 30, 0)],
)
def test_a_record_on_an_estate_has_its_rules_unless_it_gives_others(write, setup, dawn, resting):
    path = write(setup, board="estate-4")
    for _ in ("as typed", "as written"):
        record = read_record(path)
        assert (record.start.house_rules.dawn, record.start.house_rules.resting) == (dawn, resting)
        path.write_text(record_text(record), encoding="utf-8")


def test_a_house_rule_above_the_setup_is_told_where_it_belongs(fuss, write):
    _, _, warnings = fuss("replay", write("", more="dawn = 5"))
    assert '"dawn" has no effect here; put it under [setup]' in warnings
    assert "within" not in warnings


@pytest.mark.parametrize("estate", ["estate-4", "mine.toml"])
def test_a_record_keeps_the_rules_of_any_estate_even_with_other_houses(write, tmp_path, estate):
    (tmp_path / "mine.toml").write_text(
        'format = 1\nboard = "solo"\nturns = []\n'
        '[setup]\ndawn = 30\nresting = ["yellow", "green", "blue"]'
    )
    house = find_board(estate if estate == "estate-4" else "solo").names[0]
    start = read_record(write("", board=estate, more=f'red = ["{house}"]')).start
    assert (start.board.reds, start.house_rules.dawn, start.house_rules.resting) == (1, 30, 0b1110)


def test_turns_below_the_setup_are_told_where_they_belong(fuss, tmp_path):
    path = tmp_path / "game.toml"
    path.write_text('format = 1\nboard = "solo"\n[setup]\ndawn = 9\nturns = []')
    status, _, errors = fuss("replay", path)
    assert (status, "turns: this key is missing; put it above [setup]" in errors) == (1, True)


def test_an_estates_key_below_the_setup_is_told_where_it_belongs(fuss, write):
    status, _, errors = fuss("replay", write('red = ["a1"]', board="estate-17"))
    assert (status, "did you mean" in errors) == (0, False)
    assert '"red" has no effect under [setup]; move it above that line' in errors


@pytest.mark.parametrize(
    ("setup", "status", "message"),
    [('red = ["a1"]', 0, '"red" has no effect under [setup]'), ("dawn = 0", 1, "dawn: it must")],
)
def test_checking_an_estate_checks_its_setup_too(fuss, write, setup, status, message):
    ended, _, errors = fuss("board", "check", write(setup, board="solo"))
    assert (ended, errors.count(message)) == (status, 1)
