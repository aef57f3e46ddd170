"""A simulated handheld on a state: locked, stored after every write, and perhaps recorded."""

import contextlib
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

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
from fuss_tools.playing.recorder import Recorder
from fuss_tools.records.recording import RecordFile
from fuss_tools.saves.reading import BLANK_SAVE
from fuss_tools.saves.state import State
from fuss_tools.simulator.machine import Machine


@contextlib.contextmanager
def sitting(
    command: str,
    device: Device,
    state: State | None,
    new_boards: Sequence[AddedBoard] = (),
    seed: int | None = None,
    record: Path | None = None,
    practice: Practice | None = None,
) -> Iterator[Machine]:
    """With no state, nothing is stored. Whatever can be refused is, before the first write."""
    with contextlib.ExitStack() as stack:
        if state:
            stack.enter_context(state.locked(command))
        change = BoardChange(state.added_boards() if state else (), new_boards)
        added = change.plans_for(device)
        if practice and practice.plan.identity not in (
            p.identity for p in (*shipped_boards(), *added)
        ):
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
                stack.callback(practice_store.tell)
            stack.enter_context(_after_each_write(machine, store))
        stack.callback(machine.switch_off)
        yield machine


def require_health(machine: Machine) -> None:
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
            file.keep(recorder.record, recorder.turns_before)

    with _after_each_write(machine, update):
        yield
    if recorder.record is None:
        warn(f"no game was played, so {path} was not written")
    for line in file.news():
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
