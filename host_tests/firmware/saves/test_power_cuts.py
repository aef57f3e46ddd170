"""Cut the power at every step of many games and their compactions, and again during recovery."""

import random
from functools import cache
from pathlib import Path

import pytest

from fuss_engine import coach, odds, rules
from fuss_firmware.drive import COPY_FILE
from fuss_firmware.game import last_game
from fuss_firmware.game.replay import replay, restored
from fuss_firmware.game.state import Game
from fuss_firmware.saves import log, scores
from fuss_firmware.saves.contents import Contents
from fuss_firmware.saves.rewrite import shortest_log
from fuss_firmware.saves.safety_copy import MARGIN
from fuss_firmware.saves.store import Store
from fuss_tools.devices import find_device
from fuss_tools.saves.reading import BLANK_SAVE, repaired, save_holding
from fuss_tools.simulator.chip import Chip
from fuss_tools.simulator.interpreter import Interpreter, Restart
from support.flash_model import torn
from support.handheld import SHIPPED, Handheld, release
from support.saves import entry, with_scores

PLANS = {plan.identity: plan for plan in SHIPPED}
WINDOW = slice(MARGIN, MARGIN + log.SIZE)
NO_COPY = log.ERASED * log.SIZE


class Bench:
    """The firmware's own boot.py and store, on a chip that tells of every write."""

    def __init__(self, sector=BLANK_SAVE, different_games=12):
        self.different_games = different_games  # the coach takes a while, so games come round again
        self.chip = Chip(find_device("pico-lcd13"), release("pico-lcd13"), sector, 0, False)
        self.writes = []  # (sector, copy) before and after, and whether it erased
        self._interpreter = Interpreter(self.chip)
        self.chip.nvm.listeners.append(self._nvm_written)
        self.chip.drive.listeners.append(self._copy_written)

    @property
    def state(self):
        return self.chip.nvm.content, self.chip.drive.files[COPY_FILE][WINDOW]

    def _nvm_written(self, before, erased):
        self.writes.append(((before, self.state[1]), self.state, erased))

    def _copy_written(self, _path, before):
        self.writes.append(((self.state[0], before[WINDOW]), self.state, True))

    def boot(self, state=None):
        if state:
            self.chip.nvm.content = state[0]
            self.chip.drive.files[COPY_FILE] = NO_COPY + state[1] + NO_COPY
        try:
            self._interpreter.run("boot.py")
        except Restart:
            self._interpreter.run("boot.py")

    def play(self, plan, seed):
        """One sitting: power on, perhaps change a setting, and play a game to its score."""
        self.boot()
        store, chance = Store(self.chip.nvm, lambda: None), random.Random(seed)
        game = Game(plan.identity, rules.Position(plan.board), seed % self.different_games)
        store.set_fact(log.LAST_GAME, b"")
        store.add(log.GAME, game.snapshot())
        game.journal, position = store.add_moves, game.position
        while position.outcome == rules.PLAYING:
            if chance.random() < 0.003:
                store.set_fact(log.SETTINGS, bytes([seed % 256] * 8))
            action, passed, _ = advice(game.snapshot())
            game.act(action, passed is not None)
            if position.outcome == rules.PLAYING:
                if passed is not None:
                    game.decide_pass(passed)
                endings = odds.endings(position) if game.roll() == rules.ALL else []
                game.wake(endings[0][0] if len(endings) > 1 else ())
        last_game.store_result(store, game)
        result = entry(position.score(), turns=game.turns, drawn_night=game.seed)
        if scores.rank(store.contents.tables.get(plan.identity, b""), result) < scores.TABLE_LENGTH:
            store.add(log.SCORE, plan.identity + scores.as_stored(result))
        else:
            store.add(log.GAME_OVER)
        return game.turns


@cache
def advice(snapshot):
    game = restored(snapshot, PLANS[snapshot[:3]].board)
    return coach.advise(game.position, game.turns)


@cache
def resumed(snapshot, moves):
    game = restored(snapshot, PLANS[snapshot[:3]].board)
    replay(game, moves)
    return game.snapshot(), game.position.outcome


def meaning(sector):
    contents = Contents(sector)
    game = contents.snapshot and resumed(contents.snapshot, contents.moves)
    return contents.tables, list(contents.facts()), game


def cuts(write, chance):
    (sector, copy), (new_sector, new_copy), erased = write
    if copy == new_copy:
        return ((state, copy) for state in torn(sector, new_sector, erased, chance))
    return ((sector, state) for state in torn(copy, new_copy, erased, chance))


def test_no_cut_loses_a_score_or_a_game(full):
    played, recovering, again, chance = Bench(), Bench(), Bench(), random.Random(1)
    for number in range(36):
        played.play(SHIPPED[number % 2], number)
    played.boot()
    assert played.chip.nvm.erases >= 2
    tried, second_cuts, recoveries_cut, settled = 0, 0, set(), BLANK_SAVE
    for write in played.writes:
        is_compaction = write[2] or write[0][1] != NO_COPY
        allowed = [meaning(settled)] + ([] if is_compaction else [meaning(write[1][0])])
        settled = settled if is_compaction else write[1][0]
        for state in cuts(write, chance):
            tried += 1
            recovering.writes.clear()
            recovering.boot(state)
            found = meaning(recovering.state[0])
            assert found in allowed
            if recovering.state[1] != NO_COPY:  # what is left of a copy must never be restored
                again.boot((BLANK_SAVE, recovering.state[1]))
                assert again.writes == []
            assert log.SIZE - log.used(recovering.state[0]) >= 1000
            # Recoveries that write the same bytes pass through the same states once they erase.
            key = tuple(after for _, after, _ in recovering.writes[-2:])
            if recovering.writes and key not in recoveries_cut and (full or is_compaction):
                recoveries_cut.add(key)
                for second in recovering.writes:
                    for state in cuts(second, chance):
                        second_cuts += 1
                        again.boot(state)
                        again.writes.clear()
                        assert meaning(again.state[0]) == found
    print(f"{tried} cuts and {second_cuts} more during recovery, in 36 games; no score lost")
    assert tried > 20_000
    assert second_cuts > 2000


FORMAT_1 = (Path(__file__).parent / "format-1.bin").read_bytes()


def copy_of(image):
    return log.with_checksum(len(image).to_bytes(2, "little") + image).ljust(log.SIZE, log.ERASED)


def test_no_cut_spoils_the_migration_of_a_format_1_save(full):
    migrating, recovering, again, chance = Bench(FORMAT_1), Bench(), Bench(), random.Random(3)
    migrating.boot()
    assert [erased for _, _, erased in migrating.writes] == [True, True, False, True]
    for write in migrating.writes:
        for number, state in enumerate(cuts(write, chance)):
            recovering.writes.clear()
            recovering.boot(state)
            assert log.format_of(recovering.state[0]) == log.FORMAT
            assert meaning(recovering.state[0]) == meaning(FORMAT_1)
            for second in recovering.writes if number % (10 if full else 150) == 0 else ():
                for state in cuts(second, chance):
                    again.boot(state)
                    assert meaning(again.state[0]) == meaning(FORMAT_1)


def test_a_compaction_that_the_first_release_was_cut_off_in_is_finished():
    bench, image = Bench(), FORMAT_1[: log.used(FORMAT_1)]
    for sector in torn(bytes(log.SIZE), FORMAT_1, True, random.Random(4)):
        bench.boot((sector, copy_of(image)))
        assert (meaning(bench.state[0]), bench.state[1]) == (meaning(FORMAT_1), NO_COPY)


def test_a_reload_onto_a_format_1_save_writes_nothing_until_boot_py_has_run():
    handheld = Handheld()
    handheld.chip.nvm.content = FORMAT_1
    handheld.reload()
    assert (handheld.words("save.answer_restart") in handheld.text) is True
    handheld.choose("save.answer_play", "title.continue")
    handheld.press("y", "a")
    assert handheld.chip.nvm.content == FORMAT_1
    handheld.reload()
    handheld.choose("save.answer_restart")
    assert (handheld.at_title, handheld.contents.format) == (True, log.FORMAT)
    assert meaning(handheld.chip.nvm.content) == meaning(FORMAT_1)


OLD = with_scores(save_holding(None), SHIPPED[0])
OLD_IMAGE = shortest_log(Contents(OLD))


@pytest.mark.parametrize(
    "newer",
    [
        (OLD_IMAGE + log.record(log.SCORE, SHIPPED[1].identity + entry(50))),
        with_scores(save_holding(None), SHIPPED[2]),
        save_holding(None),  # the very bytes with which the copy begins
        FORMAT_1,
        repaired(bytes(8) + FORMAT_1[8:]),
    ],
    ids=["a score since", "restored", "restored and empty", "restored format 1", "repaired"],
)
def test_a_newer_save_wins_over_a_copy_that_a_cut_left_behind(newer):
    bench, newer = Bench(), newer.ljust(log.SIZE, log.ERASED)
    bench.boot((newer, copy_of(OLD_IMAGE)))
    assert (meaning(bench.state[0]), bench.state[1]) == (meaning(newer), NO_COPY)


@pytest.mark.parametrize("tag", [log.PLAYED, log.PUZZLES, log.LESSONS])
def test_play_since_a_hidden_copy_wins_over_it_even_with_a_torn_move_in_the_save(tag):
    torn_move = log.move(0, 0)[:1] + log.ERASED
    since = log.record(tag, b"\1") + log.record(log.SCORE, SHIPPED[1].identity + entry(50))
    bench, newer = Bench(), (OLD_IMAGE + torn_move + since).ljust(log.SIZE, log.ERASED)
    bench.boot((newer, copy_of(OLD_IMAGE)))
    assert bench.state == (newer, NO_COPY)


def test_nothing_is_stored_on_a_sector_that_a_copy_may_yet_replace():
    handheld = Handheld()
    half_erased = handheld.chip.nvm.content = OLD[:60] + log.ERASED * 20 + OLD[80:]
    handheld.chip.drive.files[COPY_FILE] = NO_COPY + copy_of(OLD_IMAGE) + NO_COPY
    handheld.reload()
    handheld.choose("Play without saving")
    handheld.start_main_board(1)
    assert handheld.chip.nvm.content == half_erased
    handheld.cut_power()
    assert handheld.chip.nvm.content == OLD


def test_play_goes_on_after_any_torn_move():
    bench, chance = Bench(), random.Random(2)
    bench.play(SHIPPED[1], 1)
    for write in bench.writes[1:-2]:
        for state in cuts(write, chance):
            chip = Bench(state[0]).chip
            store = Store(chip.nvm, lambda: None)
            game = restored(store.contents.snapshot, SHIPPED[1].board)
            store.contents.run_is_open &= replay(game, store.contents.moves)
            game.journal = store.add_moves
            if game.phase == 0:
                game.act(game.position.legal_actions()[0], then_pass=game.position.can_pass())
            else:
                game.take_hint()
            after = Contents(chip.nvm.content)
            assert (after.snapshot, after.moves) == (store.contents.snapshot, store.contents.moves)
            assert chip.nvm.erases == 0


def test_a_hundred_games_take_few_erases(full):
    sector = BLANK_SAVE
    for plan in SHIPPED:
        sector = with_scores(sector, plan)
    bench = Bench(sector, 100 if full else 12)
    turns = sum(bench.play(SHIPPED[number % 2], number) for number in range(100))
    print(f"{bench.chip.nvm.erases} erases in 100 games of {turns / 100:.0f} turns on average")
    assert 5 <= bench.chip.nvm.erases <= 30
