"""Records and the boards that they name, as people type and save them."""

import json
import random
import re

import pytest

from fuss_tools.api import FussError, read_record
from fuss_tools.records.files import record_text
from support.boards import CASES

BOARD = (CASES / "boards" / "kite.toml").read_text()
DUO_BOARD = (CASES / "boards" / "kite-duo.toml").read_text()
HEAD = 'format = 1\nboard = "board.toml"\n'


@pytest.fixture
def replay(tmp_path, fuss):
    def run(record=HEAD + "turns = []", board=BOARD):
        for name, content in (("game.toml", record), ("board.toml", board)):
            (tmp_path / name).write_bytes(
                content if isinstance(content, bytes) else content.encode()
            )
        status, out, run.warnings = fuss("replay", "--json", tmp_path / "game.toml")
        result = json.loads(out)
        assert status == ("error" in result)
        return result

    return run


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.replace("\n", "\r").encode(),
        lambda text: re.sub('north|move|red(?=")', lambda word: word[0].upper(), text).encode(),
        lambda text: text.replace("move north, red", "  move \\t north ,red ").encode(),
    ],
)
def test_other_encodings_cases_and_spacing_read_the_same(replay, save):
    record = HEAD + 'turns = ["move north, red"]\n'
    result = replay(save(record), save(BOARD))
    assert (result, result["aliens"]["red"]) == (replay(record), "yard")


def test_accents_match_however_they_are_composed(replay):
    board = BOARD.replace('"north"', '"Kút"').replace("north =", '"ku\u0301t" =')
    assert replay(HEAD + 'turns = ["move KÚT, none"]', board)["players"] == ["kút"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("format = 1", "format = 2", "format 2 comes from a newer release"),
        ("format = 1", "format = true", "format: must be 1"),
        ('entry = "yard"\n', "", "entry: this key is missing"),
        (
            'entry = "yard"',
            'entry = "yarn"',
            'entry: there is no space "yarn"; did you mean "yard"?',
        ),
        ("players = 1", "players = 3", "players: must be 1 or 2, not 3"),
        ("players = 1", 'players = "1"', "a number has no quotes"),
        ('name = "Kite"', "name = 7", "name: must be text"),
        ("ufo = [2, 4]", "ufo = [2]", "ufo: must be [x, y]"),
        (
            "yard = [1, 4]",
            "yard = [1, 256]",
            'spaces."yard": must be [x, y], whole numbers from 0 to 255',
        ),
        ("yard = [1, 4]", "yard = [1, 4]\nmedals = [20, 21, 22]", "it stands under [spaces]"),
        ("yard = [1, 4]", "yard = [1.0, 4]", "whole numbers"),
        ("yard = [1, 4]", "yard = [1, 3]", 'is on the same point as "south"'),
        ("yard = [1, 4]", "yard = [1, 4]\nYard = [9, 9]", "only in case"),
        ("yard = [1, 4]", "yard = [1, 4]\nUFO = [9, 9]", "taken by the UFO"),
        ("yard = [1, 4]", 'yard = [1, 4]\n"a b" = [9, 9]', "only letters, digits"),
        ("yard = [1, 4]", "yard = [1, 4]\nshed = [9, 9]", '"shed" cannot be reached'),
        ("yard = [1, 4]", "yard = [1, 4]\nkút = [9, 9]", "a name with accents needs quotes"),
        ('red = ["north", "south"]', "red = []", "needs 1 to 10 red spaces, not 0"),
        ('red = ["north", "south"]', 'red = ["north", "North"]', "listed twice"),
        ('["south", "yard"]', '["south", "yard", "yard"]', 'joins "yard" to itself'),
        (
            '["south", "yard"]',
            '["south", "yard"], ["porch", "south"]',
            "leave in the same direction",
        ),
        ('["south", "yard"]', '"south", "yard"', "streets, run 2: must be a list"),
        ('"Kite"', "“Kite”", "line 2, column 8); that line has curly quotes"),
    ],
)
def test_a_bad_board_names_the_file_the_place_and_the_cause(replay, old, new, message):
    error = replay(board=BOARD.replace(old, new))["error"]
    assert (message in error, "game.toml" in error, "board.toml" in error) == (True,) * 3, error


@pytest.mark.parametrize(
    ("board", "rest", "message"),
    [
        (
            BOARD,
            'turns = ["move north, none", "move south, red"]',
            'turn 2: cannot move to "south"',
        ),
        (BOARD, 'turns = ["alarm, red"]', "not a red space"),
        (BOARD, 'turns = ["move north"]', "the roll is missing"),
        (BOARD, 'turns = ["move north red"]', "a comma before the roll"),
        (BOARD, 'turns = ["move north, black"]', '"black" is not an alien of this game'),
        (BOARD, 'turns = ["move north, rde"]', 'did you mean "red"?'),
        (BOARD, 'turns = ["move north, red blue"]', 'only "all" may be followed'),
        (BOARD, 'turns = ["move north, all red blue"]', "named twice"),
        (BOARD, 'turns = ["move north, pass red, none"]', "only two players"),
        (BOARD, 'turns = ["jump north, none"]', "a jump needs 2 or more"),
        (BOARD, "turns = [3]", "turn 1: must be text"),
        (BOARD, 'turns = ["move north, red"]\n[setup]\naliens = { red = "north" }', "stand alone"),
        (
            BOARD,
            'turns = ["move north", "alarm"]\n[setup]\naliens = { red = "north" }',
            "turn 2: the game is already over",
        ),
        (BOARD, "turns = []\n[setup]\nlevels = { north = 2, south = 6 }", "already won"),
        (
            BOARD,
            "turns = []\n[setup]\nlevels = { west = 1 }",
            'setup.levels: "west" is not a red space',
        ),
        (BOARD, "turns = []\n[setup]\nlevels = { north = 7 }", "from 0 to 6"),
        (BOARD, 'turns = []\n[setup]\nplayers = ["ufo"]', "setup.players"),
        (BOARD, "turns = []\n[setup]\npanic = 3", "setup.panic: this is for two players"),
        (BOARD, "turns = []\n[setup]\ndash = 1", "true or false"),
        (DUO_BOARD, 'turns = ["move north, blue"]', "blue does not chase player 1"),
        (DUO_BOARD, 'turns = ["move north, pass red, red"]', "red does not chase player 1"),
        (DUO_BOARD, 'turns = ["move north, pass red, pass green, none"]', "one pass at most"),
        (DUO_BOARD, 'turns = ["move north, pass red, none"]\n[setup]\npanic = 0', "no panic token"),
        (DUO_BOARD, "turns = []\n[setup]\nchasing = { red = 2 }", "must name all six"),
        (DUO_BOARD, "turns = []\n[setup]\npanic = 9", "from 0 to 8"),
    ],
)
def test_a_bad_record_names_the_file_the_place_and_the_cause(replay, board, rest, message):
    error = replay(HEAD + rest, board)["error"]
    assert (message in error, "game.toml" in error) == (True, True), error


def test_an_unknown_key_gets_a_warning_with_the_nearest_known_one(replay):
    result = replay(HEAD + "turns = []\n[setup]\ndahs = true", "nmae = 1\n" + BOARD)
    assert result["outcome"] == "playing"
    assert 'unknown key "dahs"; did you mean "dash"?' in replay.warnings
    assert 'unknown key "nmae"; did you mean "name"?' in replay.warnings


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"#" * 1_100_000, "the limit is 1 MB"),
        ("# kút\n".encode("cp1250"), "line 1 is not UTF-8"),
        (b"a = " + b"[" * 5000, "nested too deeply"),
        (b"format = " + b"9" * 5000, "not valid TOML"),
        (b"", "the file is empty"),
        (b"```toml\nformat = 1\n```", "the ``` lines belong to the page"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_record_is_refused(replay, content, message):
    assert message in replay(content)["error"]


def test_other_files_still_run_after_a_bad_one(fuss, tmp_path):
    status, out, _ = fuss(
        "replay", "--json", tmp_path / "none.toml", tmp_path, CASES / "best-win.toml"
    )
    missing, folder, good = map(json.loads, out.splitlines())
    assert (status, good["score"]) == (1, 71)
    assert ("cannot be read" in missing["error"], "not a file" in folder["error"]) == (True, True)


def test_a_record_in_words(fuss):
    status, out, _ = fuss("replay", CASES / "duo-order-loses-partner.toml")
    assert status == 0
    assert out.splitlines()[1:] == [
        "  1. Player 1 raises the alarm on north to 2. The card shows all: red steps to west. "
        "Player 2 is caught on west by red, with the alarm at 0.",
        "Caught, with 1 of 2 red spaces awake. Score 2.",
    ]


@pytest.mark.parametrize("case", ["duo-pass", "order-blue-first", "dash-past-alien"])
def test_a_written_record_is_one_file_that_replays_the_same(fuss, tmp_path, case):
    (tmp_path / "copy.toml").write_text(record_text(read_record(CASES / f"{case}.toml")), "utf-8")
    assert fuss("replay", "--json", tmp_path / "copy.toml") == fuss(
        "replay", "--json", CASES / f"{case}.toml"
    )


VALUES = [
    "0",
    "-1",
    "7",
    "99999999999999999999",
    "1.5",
    "true",
    '""',
    '"ufo"',
    '"north"',
    "[]",
    "[[]]",
    "{}",
    "[1, 2]",
    "{ red = [] }",
    "1979-05-27",
]


@pytest.mark.parametrize("seed", range(4))
def test_mangled_files_get_a_message_and_never_a_traceback(tmp_path, fuss, seed):
    chance, refused = random.Random(seed), 0
    record = (CASES / "duo-pass.toml").read_text().replace(
        "boards/kite-duo", "board"
    ) + "panic = 2\n"
    for _ in range(150):
        texts = {"game.toml": record, "board.toml": DUO_BOARD}
        name = chance.choice(sorted(texts))
        for _ in range(chance.randint(1, 3)):
            found = chance.choice(
                list(
                    re.finditer(r'"[^"\n]*"|\d+|\[[^\[\]\n]*,[^\[\]\n]*\]|\{.*\}|\w+', texts[name])
                )
            )
            texts[name] = (
                texts[name][: found.start()] + chance.choice(VALUES) + texts[name][found.end() :]
            )
        for name, text in texts.items():
            (tmp_path / name).write_text(text)
        try:
            read_record(tmp_path / "game.toml")
        except FussError as error:
            refused += "game.toml" in str(error)
        assert fuss("board", "check", tmp_path / "board.toml")[0] in (0, 1)
    assert refused > 100


def test_a_required_key_below_the_spaces_is_one_problem(replay):
    red = 'red = ["north", "south"]'
    board = BOARD.replace(red, "").replace("yard = [1, 4]", f"yard = [1, 4]\n{red}")
    error = replay(board=board)["error"]
    assert "red: this key is missing; put it above [spaces]" in error
    assert "must be [x, y]" not in error
