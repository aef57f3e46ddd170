"""fuss play"""

import sys
from argparse import ArgumentParser, Namespace

from fuss_tools.boards.added import BoardChange, read_new_boards
from fuss_tools.commands import options
from fuss_tools.commands.headless import run_demo
from fuss_tools.devices import DEFAULT_DEVICE, find_device
from fuss_tools.devices.device import Host
from fuss_tools.errors import warn
from fuss_tools.playing import window
from fuss_tools.playing.session import play_session, practice_from, raise_if_crashed
from fuss_tools.playing.terminal import Terminal
from fuss_tools.saves.state import State

_TERMINAL_DEVICE = "macropad"


def configure_play(parser: ArgumentParser) -> None:
    options.add_device(parser, default=None)
    options.add_simulator_options(parser, "your data folder")
    parser.add_argument("--terminal", action="store_true", help="play in the terminal")
    options.add_from_option(parser)
    options.add_new_boards(parser, "add a board to the game's list, for this and later runs")


def run_play(arguments: Namespace) -> None:
    device = find_device(arguments.device or DEFAULT_DEVICE)
    in_window = not arguments.terminal and window.can_open_window()
    in_terminal = not in_window and sys.stdin.isatty() and sys.stdout.isatty()
    if in_terminal and not device.screen.mono:
        if arguments.device:
            warn(f"a terminal shows the mono screen, so this is a {_TERMINAL_DEVICE}")
        device = find_device(_TERMINAL_DEVICE)
    if in_window:
        device = device.with_host(Host.WINDOW)
    boards = read_new_boards(arguments.board)
    practice = practice_from(arguments.start, arguments.seed)
    if not (in_window or in_terminal):
        BoardChange((), boards).plans_for(device)
        _demo_instead(arguments)
        return
    state = State(arguments.state)
    with play_session(
        "fuss play", device, state, boards, arguments.seed, arguments.record, practice
    ) as machine:
        if in_window:
            print(f"{window.KEYS_HELP} Q quits, and the game is kept.", flush=True)
            window.Window(machine).run()
        else:
            Terminal(machine).run()
        raise_if_crashed(machine)


def _demo_instead(arguments: Namespace) -> None:
    print("There is no display and no terminal to play in, so here is the demo instead.")
    for option in ("board", "state"):
        if getattr(arguments, option):
            warn(f"the demo leaves the state alone, so --{option} is not used")
    if arguments.start:
        warn("the demo plays a game of its own, so --from is not used; `fuss press` takes it")
    device = arguments.device or DEFAULT_DEVICE
    scratch = {"device": device, "players": 1, "state": None, "gif": None}
    run_demo(Namespace(**{**vars(arguments), **scratch}))
