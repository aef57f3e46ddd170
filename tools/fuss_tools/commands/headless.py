"""fuss press and demo: the simulator with no window"""

import contextlib
from argparse import ArgumentParser, Namespace

from fuss_tools.art.sprites import as_png
from fuss_tools.commands.arguments import Output, whole_number
from fuss_tools.commands.options import add_device, add_from_option, add_simulator_options
from fuss_tools.devices import Device, find_device
from fuss_tools.errors import FussError, did_you_mean, quoted, say
from fuss_tools.outputs.guard import FILM, PICTURE
from fuss_tools.playing.demo import Demo, play_demo, why_left_out, with_bot_score
from fuss_tools.playing.session import play_session, practice_from, raise_if_crashed
from fuss_tools.records.recording import RecordFile
from fuss_tools.records.report import in_words
from fuss_tools.saves.reading import BLANK_SAVE, save_holding, what_is_lost
from fuss_tools.saves.state import State, keep_replaced_save
from fuss_tools.simulator.machine import Machine

_KNOB = {"clockwise": 1, "anticlockwise": -1}
_HOLD_MS = 50
_LONGEST_GAP_MS = 600_000


def configure_press(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add_device(parser)
    add_simulator_options(parser, "a scratch one")
    add_from_option(parser)
    add(
        "--gap",
        type=whole_number(1, _LONGEST_GAP_MS),
        metavar="MS",
        help="simulated ms from one press to the next (default: wait for the screen to rest)",
    )
    add("--screenshot", type=Output(PICTURE), metavar="PNG", help="save the last screen")
    add("buttons", nargs="*", metavar="BUTTON", help="up, right, down, left, a, b, x, y, ...")


def run_press(arguments: Namespace) -> None:
    device = find_device(arguments.device)
    buttons = [_button(name, device) for name in arguments.buttons]
    practice = practice_from(arguments.start, arguments.seed)
    state = State(arguments.state) if arguments.state else None
    with play_session(
        "fuss press", device, state, (), arguments.seed, arguments.record, practice
    ) as machine:
        machine.settle()
        for button in buttons:
            _press(machine, button, arguments.gap)
        machine.settle()
        say(machine.text())
        if arguments.screenshot:
            arguments.guard.write(arguments.screenshot, as_png(machine.screen()))
        raise_if_crashed(machine)


def _button(name: str, device: Device) -> str:
    known = list(dict.fromkeys(device.buttons.values()))
    if "ENCODER" in device.values:
        known += _KNOB
    if name.lower() not in known:
        hint = did_you_mean(name, known) or f"; it has {', '.join(known)}"
        raise FussError(f"{device.name} has no button {quoted(name)}{hint}")
    return name.lower()


def _press(machine: Machine, button: str, gap: int | None) -> None:
    hold = _HOLD_MS if gap is None else min(_HOLD_MS, gap / 2)
    if button in _KNOB:
        machine.turn_knob(_KNOB[button])
    machine.set_button(button, True)
    machine.run(hold)
    machine.set_button(button, False)
    if gap is None:
        machine.settle()
    else:
        machine.run(gap - hold)


def configure_demo(parser: ArgumentParser) -> None:
    add_device(parser)
    parser.add_argument("--players", type=int, choices=(1, 2), default=1)
    add_simulator_options(parser, "a scratch state")
    parser.add_argument("--gif", type=Output(FILM), metavar="FILE", help="save a film of the game")


def run_demo(arguments: Namespace) -> None:
    device = find_device(arguments.device)
    state = State(arguments.state) if arguments.state else None
    with state.locked("fuss demo") if state else contextlib.nullcontext():
        save = state.read_save_to_play() if state else BLANK_SAVE
        demo = play_demo(device, arguments.players, arguments.seed, save, bool(arguments.gif))
        if arguments.record:
            file = RecordFile(arguments.record)
            file.save(demo.record)
            for line in file.messages():
                say(line)
        if demo.gif:
            arguments.guard.write(arguments.gif, demo.gif)
        if state:
            _add_score(state, save, demo)
    heading, *turns, result = in_words(demo.record)
    print(f"The coach played {len(turns)} turns of {heading}, on a simulated {device.name}.")
    print(turns[-1].strip(), result, sep="\n")


def _add_score(state: State, save: bytes, demo: Demo) -> None:
    board_id = demo.record.plan.identity
    if reason := why_left_out(save, board_id, demo.entry):
        say(f"The bot's score is not added to the state, since {reason}.")
        return
    # A new state is left set up, so that `fuss press` finds it at the title.
    base = save_holding(None) if save == BLANK_SAVE else save
    scored = with_bot_score(base, board_id, demo.entry)
    if lost := what_is_lost(save, scored):
        copy = keep_replaced_save(save, state.folder)
        say(f"The bot's score pushes out {lost}. The save as it was is kept as {copy}")
    state.write_save(scored)
