"""A run of the simulator: its state locked and stored after every write, its games recorded."""

import contextlib
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from fuss_engine.rules import PLAYING
from fuss_firmware.game.replay import replay, restored
from fuss_firmware.game.state import TO_ACT, Game
from fuss_firmware.saves.contents import ID_SIZE, Contents
from fuss_tools.boards.added import (
    MOST_ADDED_BOARDS,
    AddedBoard,
    BoardChange,
    has_waiting_game,
    plans_of,
)
from fuss_tools.boards.files import shipped_boards
from fuss_tools.boards.plan import Plan
from fuss_tools.build.release import build_release
from fuss_tools.devices import Device
from fuss_tools.errors import FussError, WriteError, printable, quoted, say, warn
from fuss_tools.playing.from_record import Practice, PracticeStore
from fuss_tools.records.record import Record, Turn
from fuss_tools.records.recording import RecordFile
from fuss_tools.saves.reading import BLANK_SAVE
from fuss_tools.saves.state import State
from fuss_tools.simulator.machine import Machine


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
        identities = {plan.identity for plan in (*shipped_boards(), *added)}
        if practice and practice.plan.identity not in identities:
            added = [*added[: MOST_ADDED_BOARDS - 1], practice.plan]
        files = build_release(device, added)
        save = state.read_save_to_play() if state else BLANK_SAVE
        plans = [*shipped_boards(), *added]
        _warn_of_a_game_left_out(save, plans_of(change.after), plans)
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


def _warn_of_a_game_left_out(save: bytes, stored: Sequence[Plan], listed: Sequence[Plan]) -> None:
    identities = {plan.identity for plan in listed}
    for plan in stored:
        if plan.identity not in identities and has_waiting_game(save, plan):
            warn(f"the waiting game is on {quoted(plan.key)}, so it cannot be continued here")


class Recorder:
    """Call `watch` after every write to the save. `record` is the latest game's whole turns."""

    def __init__(self, plans: Sequence[Plan]) -> None:
        self.record: Record | None = None
        self._plans = {plan.identity: plan for plan in reversed(plans)}
        self._game: tuple[bytes, int] | None = None
        self.turns_before = 0  # played before `record` starts
        self._latest = Turn(0)
        self._seen: tuple[bytes | None, int] = (None, 0)

    def watch(self, sector: bytes) -> None:
        contents = Contents(sector)
        snapshot, moves = contents.snapshot, contents.moves
        plan = self._plans.get(snapshot[:ID_SIZE]) if snapshot else None
        start = self._seen[1] + 1 if snapshot == self._seen[0] and moves else 0
        self._seen = snapshot, len(moves)
        for count in range(start, len(moves) + 1):
            if snapshot and plan:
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
