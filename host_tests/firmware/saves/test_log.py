import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from fuss_engine import rules
from fuss_firmware.game.replay import replay, restored
from fuss_firmware.game.state import Game
from fuss_firmware.saves import log, scores
from fuss_firmware.saves.contents import Contents
from fuss_firmware.saves.reading import records_in, run_of_moves
from fuss_firmware.saves.rewrite import is_flawless, shortest_log
from fuss_firmware.saves.score_entry import Entry
from fuss_firmware.saves.store import MOST_TABLES, RESERVE
from fuss_tools.files.settings import settings_record
from fuss_tools.records.setup import describe
from fuss_tools.saves.reading import game_in, save_holding, scores_in
from support.handheld import SHIPPED, Handheld
from support.saves import entry

SAVES = Path(__file__).parent
FORMAT_1 = (SAVES / "format-1.bin").read_bytes()
FORMAT_2 = (SAVES / "format-2.bin").read_bytes()
DUO = SHIPPED[1]


def test_there_is_a_save_of_every_format():
    formats = [log.format_of(path.read_bytes()) for path in sorted(SAVES.glob("*.bin"))]
    assert formats == list(range(1, log.FORMAT + 1))


@pytest.mark.parametrize("sector", [FORMAT_1, FORMAT_2], ids=["1", "2"])
def test_a_save_of_each_format_opens_whole(sector):
    assert [tuple(row.values()) for row in scores_in(sector)] == [
        ("solo", "Acacia Green", 1, "ÁÉÍ", 41, True, 88, False, False, False, 7),
        ("solo", "Acacia Green", 2, "A-Z", 20, False, 61, False, False, True, None),
        ("duo", "Market Square", 1, "BOB", 12, False, 30, True, False, False, None),
    ]
    handheld = Handheld(nvm=sector)
    assert (
        handheld.contents.fact(log.SETTINGS)
        == settings_record(language="hu", lights="high", one_press="on")[:8]
    )
    assert (handheld.contents.format, handheld.contents.fact(log.INITIALS)) == (2, b"AAA")
    handheld.press("a")
    assert ". játékos" in handheld.text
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


@pytest.mark.parametrize("sector", [FORMAT_1, FORMAT_2], ids=["1", "2"])
def test_a_damaged_byte_costs_its_own_record_alone(sector):
    whole, spans = Contents(sector), list(records_in(sector))
    entries = {(key, e) for key, table in whole.tables.items() for e in scores.split(table)}
    _, _, game_start, run_start = spans[-1]
    assert is_flawless(sector)
    for at in range(log.used(sector)):
        for flip in (0x01, 0x80, 0xFF):
            flawed = sector[:at] + bytes([sector[at] ^ flip]) + sector[at + 1 :]
            damaged = Contents(flawed)
            hit = [(tag, body) for tag, body, start, end in spans if start <= at < end]
            lost = {(body[:3], body[3:]) for tag, body in hit if tag == log.SCORE}
            left = {(key, e) for key, table in damaged.tables.items() for e in scores.split(table)}
            assert (left, is_flawless(flawed)) == (entries - lost, False)
            if at >= run_start:
                assert damaged.moves == whole.moves[: (at - run_start) // 2]
            elif at < game_start:
                assert (damaged.snapshot, damaged.moves) == (whole.snapshot, whole.moves)


def test_the_facts_of_a_later_release_survive_compaction_and_the_newest_of_each_counts():
    facts = [
        (0xD9, b"stale"),
        (0xE5, b"one" + b"gone"),
        (0xE5, b"two" + bytes(200)),
        (0xF3, b"night" + b"\xff"),
        (0xD9, b"fresh"),
        (0xE5, b"one"),
    ]
    later = FORMAT_2.rstrip(log.ERASED) + b"".join(log.record(*fact) for fact in facts)
    handheld = Handheld(nvm=later.ljust(log.SIZE - 2, b"\0") + log.ERASED * 2)
    assert handheld.chip.nvm.erases == 1
    assert list(handheld.contents.facts())[-3:] == facts[2:5]
    assert scores_in(handheld.chip.nvm.content) == scores_in(FORMAT_2)


@pytest.mark.parametrize(
    ("stored", "after"),
    [
        (b"\0\1", settings_record(sound="off")),
        (settings_record() + b"more", settings_record(sound="off") + b"more"),
        (b"\0\1\x09", b"\0\0\x09" + settings_record()[3:]),
    ],
    ids=["from an earlier release", "from a later one", "with a later choice"],
)
def test_settings_can_grow(stored, after):
    handheld = Handheld("picopad", save_holding(None, stored))
    handheld.choose("Settings")
    handheld.press("down", "right")
    assert ("Lights medium" in handheld.text, handheld.contents.fact(log.SETTINGS)) == (True, after)


def test_twelve_full_tables_leave_room_for_900_bytes_of_facts_and_a_sitting():
    contents = Contents(FORMAT_2)
    table = entry(9, drawn_night=1) * scores.TABLE_LENGTH
    contents.tables = {bytes([n] * 3): table for n in range(MOST_TABLES)}
    contents.moves = bytes(log.LONGEST_RUN + 5)
    before = len(shortest_log(contents))
    for number in range(75):
        contents.apply(log.KEYED_BY_5, bytes([number] * 6))
    assert len(shortest_log(contents)) - before >= 900
    assert log.SIZE - len(shortest_log(contents)) >= RESERVE + log.room_for(200)


def test_no_torn_move_passes_for_a_move():
    for code in range(log.MOVE_CODES):
        whole = int.from_bytes(log.move(code, 0))
        unwritten = ~whole & 0xFFFF
        while unwritten:
            assert run_of_moves((whole | unwritten).to_bytes(2), 0) == b""
            unwritten = (unwritten - 1) & ~whole & 0xFFFF


@pytest.mark.parametrize("seed", range(4))
def test_the_reader_survives_any_bytes_and_invents_no_score(seed):
    chance, real = random.Random(seed), [row | {"rank": 0} for row in scores_in(FORMAT_1)]
    for _ in range(60):
        sector = bytearray((FORMAT_1, FORMAT_2)[seed % 2])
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
