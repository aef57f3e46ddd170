"""fuss demo"""

import contextlib
from argparse import ArgumentParser, Namespace

from fuss_tools.commands.arguments import Output
from fuss_tools.commands.options import add_device, add_simulator_options
from fuss_tools.devices import find_device
from fuss_tools.errors import say
from fuss_tools.outputs.guard import FILM
from fuss_tools.playing.demo import Demo, play_demo, why_left_out, with_bot_score
from fuss_tools.records.recording import RecordFile
from fuss_tools.records.report import in_words
from fuss_tools.saves.reading import BLANK_SAVE, save_holding
from fuss_tools.saves.replacing import keep_replaced_save, what_is_lost
from fuss_tools.saves.state import State


def configure(parser: ArgumentParser) -> None:
    add_device(parser)
    parser.add_argument("--players", type=int, choices=(1, 2), default=1)
    add_simulator_options(parser, "a scratch state")
    parser.add_argument("--gif", type=Output(FILM), metavar="FILE", help="save a film of the game")


def run(arguments: Namespace) -> int:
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
    return 0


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
