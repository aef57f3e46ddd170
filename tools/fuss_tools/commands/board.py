"""fuss board new, show, check, rate, list and remove

The simulator and the flasher are slow to import, so only the commands that use them do that.
"""

import contextlib
import shutil
import sys
import textwrap
from argparse import ArgumentParser, Namespace
from pathlib import Path

from PIL import Image
from rich.console import Console
from rich.progress import track

from fuss_engine.die import SEEDS
from fuss_engine.house_rules import LATEST_DAWN, HouseRules
from fuss_engine.rules import Position, resting_for
from fuss_firmware.game.state import Game
from fuss_tools.art.sprites import as_png
from fuss_tools.boards import files
from fuss_tools.boards.added import MOST_ADDED_BOARDS, BoardChange
from fuss_tools.boards.files import board_parser, board_path, find_board
from fuss_tools.boards.keys import handheld_problems
from fuss_tools.boards.plan import Plan
from fuss_tools.boards.writing import board_text
from fuss_tools.commands import options
from fuss_tools.commands.arguments import Output, name_or_file, output_folder, whole_number
from fuss_tools.devices import DEFAULT_DEVICE, Device, find_device, shipped_devices
from fuss_tools.errors import FussError, counted, listed, quoted, say, warn
from fuss_tools.generator.boards import any_board
from fuss_tools.outputs.guard import NEW_FILE, PICTURE
from fuss_tools.rating.advice import Rating, advice
from fuss_tools.rating.bots import BOTS
from fuss_tools.rating.games import Tally, game_seed, play_game
from fuss_tools.rating.plot import plot_png
from fuss_tools.records.files import house_rules_in, usual_start
from fuss_tools.records.record import COLOURS
from fuss_tools.records.recording import BotRecords
from fuss_tools.saves.reading import save_holding
from fuss_tools.saves.state import State

_MOST_STREETS = 200  # more than 64 spaces can have with no crossing
_MOST_PROBLEMS = 200
_MOST_GAMES = 1_000_000


def configure_new(parser: ArgumentParser) -> None:
    parser.add_argument(
        "file", type=Output(NEW_FILE), metavar="FILE", help="the new file, ending in .toml"
    )
    parser.add_argument(
        "--seed",
        type=whole_number(0, SEEDS),
        metavar="N",
        help="draw a board from this number, in place of the small example",
    )
    parser.add_argument(
        "--players", type=whole_number(1, 2), metavar="N", help="of a drawn board (default: 1)"
    )


def run_new(arguments: Namespace) -> None:
    path = arguments.file
    if path.suffix.lower() != ".toml":
        raise FussError(f"{path}: a board file's name must end in .toml")
    if arguments.seed is not None:
        players = arguments.players or 1
        comment = f"Drawn by `fuss board new --seed {arguments.seed} --players {players}`."
        content = board_text(any_board(arguments.seed, players), comment).encode()
    elif arguments.players:
        raise FussError("--players is for a drawn board; add --seed N, or edit the example")
    else:
        content = Path(files.__file__).with_name("starter.toml").read_bytes()
    arguments.guard.write(path, content)
    say(f"Wrote {path}. Edit it, then try `fuss board check`, `show` and `rate` on it.")


def configure_show(parser: ArgumentParser) -> None:
    options.add_board(parser)
    options.add_device(parser, default=None)
    parser.add_argument(
        "--out", type=Output(PICTURE), metavar="PNG", help="write a picture, pixel for pixel"
    )


def run_show(arguments: Namespace) -> None:
    from fuss_tools.playing.terminal import as_cells, as_colour_cells, least_cells

    # Without --out the board is drawn in the terminal, which the mono screen suits best.
    device = find_device(arguments.device or (DEFAULT_DEVICE if arguments.out else "macropad"))
    screen = _opening_screen(find_board(arguments.board), device)
    if arguments.out:
        arguments.guard.write(arguments.out, as_png(screen))
        say(f"Wrote {arguments.out}, as a {device.name} shows it.")
        return
    columns = shutil.get_terminal_size().columns
    mono = device.screen.mono
    rows = as_cells(screen, columns, screen.height) if mono else as_colour_cells(screen, columns)
    drawing = "\n".join(rows)
    try:
        drawing.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        raise FussError(
            f"this output's encoding ({sys.stdout.encoding}) lacks the signs that draw a board; "
            "write a picture with --out board.png"
        ) from None
    if mono and columns < (needed := least_cells(screen.size)[0]):
        warn(f"the board needs {needed} columns, not {columns}; widen the terminal, or use --out")
    print(drawing)


def _opening_screen(plan: Plan, device: Device) -> Image.Image:
    """Drawn by the firmware itself. A board with faults is drawn too, which helps to fix them."""
    from fuss_tools.build.release import board_files_for, build_release
    from fuss_tools.simulator.machine import Machine

    if len(plan.streets) > _MOST_STREETS:
        raise FussError(
            f"the board has {len(plan.streets)} streets, and the limit for drawing is "
            f"{_MOST_STREETS}; `fuss board check` lists those that cross"
        )
    for problem in handheld_problems(plan, [device]):
        warn(problem)
    files = build_release(device)
    if not plan.estate:
        files |= board_files_for([plan], device.screen)
    machine = Machine(device, files, save_holding(Game(plan.identity, usual_start(plan), 0)))
    machine.settle()
    machine.tap("a")
    machine.settle()
    screen = machine.screen()
    machine.switch_off()
    return screen


def configure_check(parser: ArgumentParser) -> None:
    options.add_board(parser)
    parser.add_argument(
        "--device", type=name_or_file, metavar="NAME", help="check for this device alone"
    )


def run_check(arguments: Namespace) -> int:
    devices = [find_device(arguments.device)] if arguments.device else shipped_devices()
    path = board_path(arguments.board)
    parser = board_parser(path)
    plan, too_small = parser.partial_plan(), []
    if not arguments.device:  # a board that is too large for a compact screen is still a board
        too_small = [d for d in devices if d.screen.compact and handheld_problems(plan, [d])]
        devices = [device for device in devices if device not in too_small]
    problems = parser.problems + handheld_problems(plan, devices)
    for problem in problems[:_MOST_PROBLEMS]:
        say(f"{arguments.board}: {problem}")
    if problems:
        shown = f"; the first {_MOST_PROBLEMS} are shown" if len(problems) > _MOST_PROBLEMS else ""
        print(f"{counted(len(problems), 'problem')} found{shown}.")
        return 1
    house_rules_in(path)  # an estate's [setup] can have faults of its own
    say(f"{arguments.board} is ready for {', '.join(d.name for d in devices)}.")
    for device in too_small:
        print(f"It does not fit {device.name}; `--device {device.name}` says why.")
    return 0


def configure_rate(parser: ArgumentParser) -> None:
    options.add_board(parser)
    parser.add_argument("--bot", choices=BOTS, default="coach", help="who plays (default: coach)")
    parser.add_argument(
        "--games", type=whole_number(1, _MOST_GAMES), default=100, metavar="N", help="default: 100"
    )
    options.add_seed(parser, "plays the same games")
    parser.add_argument("--dash", action="store_true", help="play with the dash house rule")
    parser.add_argument(
        "--dawn",
        type=whole_number(1, LATEST_DAWN),
        metavar="N",
        help="end each game after N turns (default: never, or as the estate says)",
    )
    parser.add_argument(
        "--aliens",
        type=whole_number(1, len(COLOURS)),
        metavar="N",
        help="how many leave the UFO; the others rest (default: all, or as the estate says)",
    )
    parser.add_argument(
        "--records", type=output_folder, metavar="DIR", help="write each game as a record"
    )
    parser.add_argument(
        "--plot",
        type=Output(PICTURE),
        metavar="PNG",
        help="draw the scores, and where players get caught",
    )
    parser.add_argument(
        "--no-advice", action="store_true", help="only the figures, which takes fewer games"
    )


def run_rate(arguments: Namespace) -> None:
    plan = find_board(arguments.board)
    house_rules = _house_rules(arguments, plan)
    tally = Tally()
    numbers = range(1, arguments.games + 1)
    records = arguments.records and BotRecords(arguments.records, arguments.games, arguments.guard)
    console, quiet = Console(stderr=True), not sys.stderr.isatty()
    with records.held() if records else contextlib.nullcontext():
        for number in track(numbers, "Playing", console=console, transient=True, disable=quiet):
            seed = game_seed(arguments.seed, number)
            record = play_game(plan, BOTS[arguments.bot], seed, house_rules)
            tally.add(record)
            if records:
                records.write(number, record)
    games = counted(tally.games, "game") + _in_words(house_rules, plan)
    title = quoted(" ".join(plan.name.split()))
    say(f"{title}: {games} by the {arguments.bot} bot, seed {arguments.seed}")
    print("\n".join(tally.lines()))
    if arguments.plot:
        arguments.guard.write(arguments.plot, plot_png(plan, arguments.bot, tally))
    if not arguments.no_advice:
        _advise(Rating(plan, arguments.bot, arguments.seed, house_rules, tally), console)


def _house_rules(arguments: Namespace, plan: Plan) -> HouseRules:
    """The file's own, as the options change them."""
    house_rules = house_rules_in(board_path(arguments.board))
    if arguments.aliens:
        chasing = Position(plan.board).chasing
        if not plan.players <= arguments.aliens <= len(chasing):
            raise FussError(
                f"--aliens: a board for {counted(plan.players, 'player')} takes {plan.players} to "
                f"{len(chasing)}, not {arguments.aliens}"
            )
        house_rules = house_rules.but(resting=resting_for(chasing, arguments.aliens))
    dash, dawn = arguments.dash or house_rules.dash, arguments.dawn or house_rules.dawn
    return house_rules.but(dash=dash, dawn=dawn)


def _in_words(house_rules: HouseRules, plan: Plan) -> str:
    parts = ["dash"] if house_rules.dash else []
    if house_rules.dawn:
        parts.append(f"dawn after {counted(house_rules.dawn, 'turn')}")
    if house_rules.resting:
        aliens = house_rules.active_aliens(len(Position(plan.board).aliens))
        parts.append(counted(len(aliens), "alien"))
    return f" with {listed(parts)}" if parts else ""


def _advise(rating: Rating, console: Console) -> None:
    sys.stdout.flush()
    with console.status("Trying changes") if sys.stderr.isatty() else contextlib.nullcontext():
        lines = list(advice(rating))
    for heading, text in lines:
        say(
            textwrap.fill(
                f"{heading:10}{text}", 79, subsequent_indent=" " * 10, break_on_hyphens=False
            )
        )


def configure_list(parser: ArgumentParser) -> None:
    _add_state_or_drive(parser)


def run_list(arguments: Namespace) -> None:
    if arguments.drive:
        from fuss_tools.flashing.detection import running_drive
        from fuss_tools.flashing.installation import Installation
        from fuss_tools.flashing.prompts import Prompter

        root = running_drive(arguments.drive, None, Prompter(yes=False)).root
        place, boards = str(root), Installation(root).added_boards
    else:
        state = State(arguments.state)
        place, boards = state.name, state.added_boards()
    say(f"{counted(len(boards), 'added board')} in {place}, with room for {MOST_ADDED_BOARDS}.")
    width = max((len(board.key) for board in boards), default=0)
    for board in boards:
        if plan := board.plan:
            facts = f"{counted(plan.players, 'player')}, {counted(len(plan.names), 'space')}"
            about = f"{quoted(' '.join(plan.name.split()))}, {facts}"
        else:
            about = f"left out of the game: {board.fault.splitlines()[0]}"
        say(f"  {board.key:{width}}  {about}")


def configure_remove(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("names", nargs="+", metavar="NAME", help="as `fuss board list` shows it")
    _add_state_or_drive(parser)
    options.add_port(parser)
    options.add_compiler(parser)
    add("--offline", action="store_true", help="download nothing")
    add("--yes", action="store_true", help="ask nothing")


def run_remove(arguments: Namespace) -> None:
    if arguments.drive:
        from fuss_tools.flashing.flasher import Flasher
        from fuss_tools.flashing.prompts import Prompter

        Flasher(
            Prompter(arguments.yes),
            drive=arguments.drive,
            port=arguments.port,
            mpy_cross=arguments.mpy_cross,
            offline=arguments.offline,
        ).remove_boards(arguments.names)
        return
    if {"port", "mpy_cross"} & arguments.given:  # `--port auto` reads as no port
        raise FussError(
            "--port and --mpy-cross are for a handheld; add --drive DIR or --drive auto"
        )
    state = State(arguments.state)
    with state.locked("fuss board remove"):
        change = BoardChange(state.added_boards(), removing=arguments.names)
        state.change_boards(change)
    say(f"Removed {', '.join(board.key for board in change.removed)} from {state.name}.")


def _add_state_or_drive(parser: ArgumentParser) -> None:
    place = parser.add_mutually_exclusive_group()
    options.add_state(place)
    options.add_drive(place, "in place of the simulator, or `auto` to look for it")
