"""fuss play"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from fuss_tools.boards.files import read_board, shipped_boards
from fuss_tools.boards.handheld import handheld_problems, require_playable
from fuss_tools.boards.plan import Plan
from fuss_tools.build.release import build_release
from fuss_tools.commands import demo
from fuss_tools.commands.options import add_device, add_simulator_options
from fuss_tools.devices import DEFAULT_DEVICE, Device, find_device
from fuss_tools.errors import FussError, printable, quoted, warn
from fuss_tools.playing import window
from fuss_tools.playing.recorder import Recorder
from fuss_tools.playing.terminal import Terminal
from fuss_tools.records.files import write_record
from fuss_tools.simulator.machine import Machine
from fuss_tools.state import State

_TERMINAL_DEVICE = "macropad"


def configure(parser: ArgumentParser) -> None:
    add_device(parser, default=None)
    add_simulator_options(parser, "your data folder")
    parser.add_argument("--terminal", action="store_true", help="play in the terminal")
    parser.add_argument(
        "--board",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="add a board to the game's list, for this and later runs",
    )


def run(arguments: Namespace) -> int:
    device = find_device(arguments.device or DEFAULT_DEVICE)
    in_window = not arguments.terminal and window.can_open_window()
    in_terminal = not in_window and sys.stdin.isatty() and sys.stdout.isatty()
    if in_terminal and not device.screen.mono:
        if arguments.device:
            warn(f"a terminal shows the mono screen, so this is a {_TERMINAL_DEVICE}")
        device = find_device(_TERMINAL_DEVICE)
    for path in arguments.board:
        require_playable(read_board(path), device)
    if not (in_window or in_terminal):
        print("There is no display and no terminal to play in, so here is the demo instead.")
        scratch = {
            "device": arguments.device or DEFAULT_DEVICE,
            "players": 1,
            "state": None,
            "gif": None,
        }
        return demo.run(Namespace(**{**vars(arguments), **scratch}))
    state = State(arguments.state)
    machine = _machine(device, state, arguments)
    if in_window:
        print(f"{window.KEYS_HELP} Q quits, and the game is kept.", flush=True)
        window.Window(machine).run()
    else:
        Terminal(machine).run()
    if "Traceback" in machine.serial:
        print(printable(machine.serial), file=sys.stderr)
    if not machine.is_running:
        raise FussError("the firmware stopped")
    machine.switch_off()
    return 0


def _machine(device: Device, state: State, arguments: Namespace) -> Machine:
    save = state.read_save()
    for path in arguments.board:
        state.add_board(path)
    added = [plan for plan in state.added_boards() if _fits(plan, device)]
    machine = Machine(device, build_release(device, added), save, arguments.seed)
    nvm = machine.chip.nvm
    state.write_save(save)  # an unwritable state should be known before a game is lost to it
    nvm.listeners.append(lambda *_: state.write_save(nvm.content))
    if arguments.record:
        _keep_record(machine, [*shipped_boards(), *added], arguments.record)
    return machine


def _fits(plan: Plan, device: Device) -> bool:
    problems = handheld_problems(plan, [device])
    if problems:
        warn(f"the added board {quoted(plan.key)} is left out: {problems[0]}")
    return not problems


def _keep_record(machine: Machine, plans: Sequence[Plan], path: Path) -> None:
    """The file is written after every turn, so that it is there even if the program dies."""
    recorder = Recorder(plans)

    def update(*_: object) -> None:
        recorder.watch(machine.chip.nvm.content)
        try:
            if recorder.record:
                write_record(recorder.record, path)
        except OSError as error:
            warn(f"{path}: the record cannot be written: {error.strerror}")

    if path.is_dir():
        raise FussError(f"{path}: --record needs a file, and this is a folder")
    machine.chip.nvm.listeners.append(update)
    update()
