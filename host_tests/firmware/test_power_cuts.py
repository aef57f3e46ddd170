"""Cut the power at every step of many games and their compactions, and again during recovery."""

import random
from functools import cache

from fuss_engine import coach, odds, rules
from fuss_firmware.saves import log, scores, settings
from fuss_firmware.saves.contents import Contents
from fuss_firmware.saves.game import Game
from fuss_firmware.saves.replay import replay, restored
from fuss_firmware.saves.store import Store
from fuss_tools.devices import find_device
from fuss_tools.saves import BLANK_SAVE
from fuss_tools.simulator.chip import Chip
from fuss_tools.simulator.interpreter import Interpreter
from support.flash_model import torn
from support.handheld import SHIPPED, release
from support.saves import entry, with_scores

PLANS = {plan.identity: plan for plan in SHIPPED}
WINDOW = slice(log.COPY_MARGIN, log.COPY_MARGIN + log.SIZE)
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
        return self.chip.nvm.content, self.chip.drive.files[log.COPY_FILE][WINDOW]

    def _nvm_written(self, before, erased):
        self.writes.append(((before, self.state[1]), self.state, erased))

    def _copy_written(self, _path, before):
        self.writes.append(((self.state[0], before[WINDOW]), self.state, True))

    def boot(self, state=None):
        if state:
            self.chip.nvm.content = state[0]
            self.chip.drive.files[log.COPY_FILE] = NO_COPY + state[1] + NO_COPY
        self._interpreter.run("boot.py")

    def play(self, plan, seed):
        """One sitting: power on, perhaps change a setting, and play a game to its score."""
        self.boot()
        store, chance = Store(self.chip.nvm, lambda: None), random.Random(seed)
        game = Game(plan.identity, rules.Position(plan.board), seed % self.different_games)
        store.add(log.GAME, game.snapshot())
        game.journal, position = store.add_moves, game.position
        while position.outcome == rules.PLAYING:
            if chance.random() < 0.003:
                store.add(log.SETTINGS, settings.DEFAULTS[:8] + b"ABC" + bytes([seed % 256]))
            action, passed, _ = advice(game.snapshot())
            game.act(action, passed is not None)
            if position.outcome == rules.PLAYING:
                if passed is not None:
                    game.decide_pass(passed)
                endings = odds.endings(position) if game.roll() == rules.ALL else []
                game.wake(endings[0][0] if len(endings) > 1 else ())
        result = entry(position.score(), turns=game.turns)
        if scores.rank(store.contents.tables.get(plan.identity, b""), result) < scores.TABLE_LENGTH:
            store.add(log.SCORE, plan.identity + result)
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
    return contents.tables, contents.settings, game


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
        is_compaction = write[2]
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
            assert log.SIZE - log.used(recovering.state[0]) >= log.room_for(600)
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
    assert 5 <= bench.chip.nvm.erases <= 15
