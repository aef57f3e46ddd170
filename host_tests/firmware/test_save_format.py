import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fuss_engine import rules
from fuss_firmware.saves import log, scores
from fuss_firmware.saves.contents import Contents
from fuss_firmware.saves.entry import Entry
from fuss_firmware.saves.game import Game
from fuss_firmware.saves.replay import replay, restored
from fuss_tools.records.setup import describe
from fuss_tools.saves import game_in, scores_in
from support.handheld import SHIPPED, Handheld
from support.saves import entry

SAVES = Path(__file__).parent / "saves"
FORMAT_1 = (SAVES / "format-1.bin").read_bytes()
DUO = SHIPPED[1]


def test_there_is_a_save_of_every_format():
    formats = [log.format_of(path.read_bytes()) for path in sorted(SAVES.glob("*.bin"))]
    assert formats == list(range(1, log.FORMAT + 1))


def test_a_format_1_save_opens_whole():
    assert [tuple(row.values()) for row in scores_in(FORMAT_1)] == [
        ("solo", "Acacia Green", 1, "ÁÉÍ", 41, True, 88, False, False, 7),
        ("solo", "Acacia Green", 2, "A-Z", 20, False, 61, False, True, None),
        ("duo", "Market Square", 1, "BOB", 12, False, 30, True, False, None),
    ]
    handheld = Handheld(nvm=FORMAT_1)
    assert handheld.contents.settings == b"\x01\x01\x03\x01\x01\x01\x01\x00AAA\x00"
    handheld.press("a")
    assert "játékos jön" in handheld.text
    game = handheld.game
    assert (game.turns, game.seed, game.night, game.hinted) == (30, 1, 1, True)
    assert describe(DUO, game.position) == {
        "players": ["west-6", "pond"],
        "aliens": {
            "red": "well",
            "yellow": "east-8",
            "green": "oak",
            "blue": "market",
            "black": "market",
            "white": "east-5",
        },
        "levels": {
            "bus-stop": 0,
            "chapel": 2,
            "east-3": 2,
            "east-5": 0,
            "east-7": 0,
            "library": 2,
            "pond": 2,
            "west-3": 0,
            "west-6": 0,
            "west-8": 0,
        },
        "dash": False,
        "first": 1,
        "panic": 3,
        "chasing": {"red": 2, "yellow": 2, "green": 1, "blue": 2, "black": 2, "white": 2},
    }


def test_a_damaged_byte_costs_its_own_record_alone():
    whole, spans = Contents(FORMAT_1), list(log.records(FORMAT_1))
    entries = {(key, e) for key, table in whole.tables.items() for e in scores.split(table)}
    run_start = spans[-1][2]
    for at in range(log.used(FORMAT_1)):
        for flip in (0x01, 0x80, 0xFF):
            damaged = Contents(FORMAT_1[:at] + bytes([FORMAT_1[at] ^ flip]) + FORMAT_1[at + 1 :])
            hit = [(tag, body) for tag, body, end in spans if end - len(body) - 4 <= at < end]
            lost = {(body[:3], body[3:]) for tag, body in hit if tag == log.SCORE}
            left = {(key, e) for key, table in damaged.tables.items() for e in scores.split(table)}
            assert left == entries - lost
            if at >= run_start:
                assert damaged.moves == whole.moves[: (at - run_start) // 2]
            elif at < run_start - 38:
                assert (damaged.snapshot, damaged.moves) == (whole.snapshot, whole.moves)


def test_no_torn_move_passes_for_a_move():
    for code in range(log.MOVE_CODES):
        whole = int.from_bytes(log.move(code, 0))
        unwritten = ~whole & 0xFFFF
        while unwritten:
            assert log.run_of_moves((whole | unwritten).to_bytes(2), 0) == b""
            unwritten = (unwritten - 1) & ~whole & 0xFFFF


@pytest.mark.parametrize("seed", range(4))
def test_the_reader_survives_any_bytes_and_invents_no_score(seed):
    chance, real = random.Random(seed), [row | {"rank": 0} for row in scores_in(FORMAT_1)]
    for _ in range(60):
        sector = bytearray(FORMAT_1)
        for _ in range(chance.randrange(1, 12)):
            at, junk = (
                chance.randrange(log.used(FORMAT_1)),
                chance.randbytes(chance.randrange(1, 40)),
            )
            sector[at : at + len(junk)] = junk
        assert all(row | {"rank": 0} in real for row in scores_in(bytes(sector)))
        game = game_in(bytes(sector), SHIPPED)
        assert game is None or max(game.position.levels) <= rules.TOP_LEVEL
        assert scores_in(chance.randbytes(log.SIZE)) == []


@given(st.lists(st.integers(0, 0x48), max_size=40), st.integers(0, 999))
def test_moves_that_do_not_fit_stop_the_replay_at_a_sound_position(codes, seed):
    game = Game(DUO.identity, rules.Position(DUO.board), seed)
    replay(game, bytes(codes))
    if game.position.outcome == rules.PLAYING:
        assert restored(game.snapshot(), DUO.board).snapshot() == game.snapshot()
    assert game.turns <= len(codes)


@given(st.lists(st.tuples(st.integers(0, 71), st.booleans(), st.integers(0, 300)), max_size=30))
def test_a_table_keeps_the_ten_best_by_score_then_win_then_speed(results):
    table = b""
    for night, (score, won, turns) in enumerate(results):
        table = scores.inserted(table, entry(score, won=won, turns=turns, night=night))
    best = sorted(
        range(len(results)), key=lambda n: (-results[n][0], -results[n][1], results[n][2])
    )
    assert [Entry(packed).night for packed in scores.split(table)] == best[:10]
