"""A run of the simulator: its state locked and stored after every write, its games recorded.

With --from, it starts a practice game at a record's last position, which earns no score.
"""

import contextlib
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from fuss_engine import die, rules
from fuss_engine.rules import PLAYING
from fuss_firmware.game.replay import replay, restored
from fuss_firmware.game.state import TO_ACT, Game
from fuss_firmware.saves import log, progress
from fuss_firmware.saves.contents import ID_SIZE, Contents
from fuss_tools.boards.added import (
    MOST_ADDED_BOARDS,
    AddedBoard,
    BoardChange,
    has_waiting_game,
    plans_of,
)
from fuss_tools.boards.plan import Plan
from fuss_tools.build.release import build_release
from fuss_tools.devices import Device
from fuss_tools.errors import FussError, WriteError, printable, quoted, say, warn
from fuss_tools.files.safe_writing import writing
from fuss_tools.files.settings import settings_record
from fuss_tools.records.files import read_record
from fuss_tools.records.record import Record, Turn
from fuss_tools.records.recording import RecordFile
from fuss_tools.records.setup import as_start
from fuss_tools.records.tour import built_in_plans
from fuss_tools.saves import reading
from fuss_tools.saves.state import State, copy_path, keep_replaced_save
from fuss_tools.simulator.machine import Machine


@dataclass(frozen=True)
class Practice:
    plan: Plan
    game: Game

    def save_to_start(self, save: bytes) -> bytes:
        contents = Contents(save)
        if contents.from_newer_release:
            raise FussError("this state comes from a newer release, so --from cannot use it")
        contents.apply(log.SETTINGS, contents.fact(log.SETTINGS) or settings_record())
        practising = reading.with_game_of(
            reading.sector_of(contents), Contents(reading.save_holding(self.game))
        )
        return reading.resuming(practising, "fuss_firmware.modes.game")

    def is_under_way(self, contents: Contents) -> bool:
        if not (contents.snapshot and contents.snapshot.startswith(self.plan.identity)):
            return False
        return restored(contents.snapshot, self.plan.board).practice


class PracticeStore:
    """Stores a run with --from in a state: all but the practice, and the waiting game stays.

    A save holds one game. So a real one that is begun meanwhile goes into a save of its own.
    """

    def __init__(self, practice: Practice, state: State, save: bytes) -> None:
        self._practice, self._state, self._before = practice, state, Contents(save)
        self._kept_copy: tuple[str, Path] | None = None  # what the state lacks, and where it is
        self._own_copy: Path | None = None

    def store(self, sector: bytes) -> None:
        if not self._has_real_game(Contents(sector)):
            sector = reading.with_game_of(sector, self._before)
        kept = reading.with_game_of(sector, self._before) if self._before.snapshot else sector
        self._save_copy(sector, reading.what_is_lost(sector, kept))
        self._state.write_save(kept)

    def report(self) -> None:
        if self._kept_copy:
            lost, copy = self._kept_copy
            say(f"The game that was waiting stays in the state, but this run left {lost} too.")
            say(f"That is kept as {copy}, which `fuss restore` takes.")

    def _has_real_game(self, now: Contents) -> bool:
        """Under way, or just finished."""
        if now.snapshot:
            return not self._practice.is_under_way(now)
        return progress.games_played(now) > progress.games_played(self._before)

    def _save_copy(self, sector: bytes, lost: str) -> None:
        """After every write, in case the run is killed. Each copy takes the last one's place."""
        outdated, copy = self._own_copy, copy_path(sector, self._state.folder)
        if lost and copy == outdated:
            return
        is_new = bool(lost) and not copy.exists()  # an earlier run's copy must stay
        self._own_copy = keep_replaced_save(sector, self._state.folder) if is_new else None
        self._kept_copy = (lost, copy) if lost else None
        if outdated:
            with writing(outdated):
                outdated.unlink(missing_ok=True)


def practice_from(path: Path | None, seed: int | None) -> Practice | None:
    if path is None:
        return None
    record = read_record(path)
    position = record.end()
    if position.outcome != rules.PLAYING:
        raise FussError(f"{path}: this game is over; take its last turn out to play from there")
    game = Game(record.plan.identity, as_start(position), random.Random(seed).randint(0, die.SEEDS))
    game.practice = True
    return Practice(record.plan, game)


@contextlib.contextmanager
def play_session(
    command: str,
    device: Device,
    state: State | None,
    new_boards: Sequence[AddedBoard] = (),
    seed: int | None = None,
    record: Path | None = None,
    practice: Practice | None = None,
) -> Iterator[Machine]:
    """With no state, nothing is stored. All checks come before the first write."""
    with contextlib.ExitStack() as stack:
        if state:
            stack.enter_context(state.locked(command))
        change = BoardChange(state.added_boards() if state else (), new_boards)
        added = change.plans_for(device)
        identities = {plan.identity for plan in (*built_in_plans(), *added)}
        if practice and practice.plan.identity not in identities:
            added = [*added[: MOST_ADDED_BOARDS - 1], practice.plan]
        files = build_release(device, added)
        save = state.read_save_to_play() if state else reading.BLANK_SAVE
        plans = [*built_in_plans(), *added]
        for plan in plans_of(change.after):
            if all(plan.identity != p.identity for p in plans) and has_waiting_game(save, plan):
                warn(f"the waiting game is on {quoted(plan.key)}, so it cannot be continued here")
        machine = Machine(device, files, practice.save_to_start(save) if practice else save, seed)
        if record:
            stack.enter_context(recording(machine, plans, record))
        if state:
            state.change_boards(change)
            store = state.write_save
            if practice:
                practice_store = PracticeStore(practice, state, save)
                store = practice_store.store
                stack.callback(practice_store.report)
            stack.enter_context(_after_each_write(machine, store))
        stack.callback(machine.switch_off)
        yield machine


def raise_if_crashed(machine: Machine) -> None:
    if "Traceback" in machine.serial or not machine.is_running:
        print(printable(machine.serial), file=sys.stderr)
        raise FussError("the firmware crashed" if machine.is_running else "the firmware stopped")


@contextlib.contextmanager
def recording(machine: Machine, plans: Sequence[Plan], path: Path) -> Iterator[None]:
    """The file is written after every turn, so that it is there even if the program dies."""
    recorder, file = Recorder(plans), RecordFile(path)

    def update(sector: bytes) -> None:
        recorder.watch(sector)
        if recorder.record:
            file.save(recorder.record, recorder.turns_before)

    with _after_each_write(machine, update):
        yield
    if recorder.record is None:
        warn(f"no game was played, so {path} was not written")
    for line in file.messages():
        say(line)


@contextlib.contextmanager
def _after_each_write(machine: Machine, store: Callable[[bytes], None]) -> Iterator[None]:
    """A full disk is no fault of the firmware's: play goes on, and each write tries again."""
    nvm, is_behind = machine.chip.nvm, False

    def listen(*_: object) -> None:
        nonlocal is_behind
        try:
            store(nvm.content)
        except WriteError as error:
            if not is_behind:
                warn(str(error))
            is_behind = True
        else:
            is_behind = False

    store(nvm.content)  # a place that cannot be written should be known before a game is played
    nvm.listeners.append(listen)
    yield
    if is_behind:
        store(nvm.content)


class Recorder:
    """Call `watch` after every write to the save. `record` is the latest game's whole turns."""

    def __init__(self, plans: Sequence[Plan]) -> None:
        self.record: Record | None = None
        self._plans = {plan.identity: plan for plan in reversed(plans)}
        self._game: tuple[bytes, int] | None = None
        self.turns_before = 0  # played before `record` starts
        self._latest = Turn(0)
        self._snapshot: bytes | None = None  # with the count of moves, how far it has read
        self._move_count = 0

    def watch(self, sector: bytes) -> None:
        contents = Contents(sector)
        snapshot, moves = contents.snapshot, contents.moves
        plan = self._plans.get(snapshot[:ID_SIZE]) if snapshot else None
        start = self._move_count + 1 if snapshot == self._snapshot and moves else 0
        self._snapshot, self._move_count = snapshot, len(moves)
        if snapshot and plan:
            for count in range(start, len(moves) + 1):
                game = restored(snapshot, plan.board)
                replay(game, moves[:count])
                self._record_turn(plan, game)

    def _record_turn(self, plan: Plan, game: Game) -> None:
        same_game = self._game == (game.board_id, game.seed) and game.turns > 0
        if self.record is None or not same_game:
            if game.phase == TO_ACT:  # a record cannot begin in the middle of a turn
                self._game, self.turns_before = (game.board_id, game.seed), game.turns
                self.record = Record(plan, game.position.copy())
            return
        if game.before:
            self._latest = Turn(game.action)
        if game.passed is not None:
            self._latest = Turn(self._latest.action, game.passed)
        over = game.position.outcome != PLAYING
        if (game.rolled is not None or over) and game.turns > self.turns_before:
            turn = Turn(self._latest.action, self._latest.passed, game.rolled, tuple(game.order))
            self.record.turns[game.turns - self.turns_before - 1 :] = [turn]
