"""A whole game, played by the coach through the firmware's buttons."""

from dataclasses import dataclass

from fuss_engine.rules import PLAYING
from fuss_firmware.saves import log
from fuss_firmware.saves.contents import Contents
from fuss_tools.boards.files import shipped_boards
from fuss_tools.devices import Device
from fuss_tools.errors import FussError
from fuss_tools.playing.autoplayer import Hands
from fuss_tools.playing.bot_score import INITIALS
from fuss_tools.playing.film import Film
from fuss_tools.playing.recorder import Recorder
from fuss_tools.records.record import Record
from fuss_tools.saves.reading import BLANK_SAVE, save_holding
from fuss_tools.simulator.machine import Machine

_MOST_TURNS = 2000
_PAUSE_ON_FILM_MS = 150


@dataclass(frozen=True)
class Demo:
    record: Record
    entry: bytes  # its line in a top ten, or nothing for a game without points
    gif: bytes | None


def play_demo(device: Device, players: int, seed: int | None, save: bytes, filmed: bool) -> Demo:
    """On a handheld of its own, which takes only the settings from `save`."""
    theirs = Contents(save)
    if theirs.from_newer_release:
        raise FussError("this state comes from a newer release, so no score can be added to it")
    chosen = theirs.fact(log.SETTINGS)
    machine = Machine(device, nvm=save_holding(None, chosen) if chosen else BLANK_SAVE, seed=seed)
    plans = shipped_boards()
    hands, recorder = Hands(machine, plans, _PAUSE_ON_FILM_MS * filmed), Recorder(plans)
    machine.chip.nvm.listeners.append(lambda *_: recorder.watch(machine.chip.nvm.content))
    hands.switch_on()
    film = Film(machine) if filmed else None
    if film:
        machine.power_cycle()  # so that the film opens with the saucer landing
        machine.run(2000)
    hands.start_main_board(players)
    for _ in range(_MOST_TURNS):
        if hands.game.position.outcome != PLAYING:
            break
        hands.follow_coach()
    hands.finish(INITIALS)
    machine.switch_off()
    assert recorder.record
    entry = hands.contents.tables.get(recorder.record.plan.identity, b"")
    return Demo(recorder.record, entry, film.gif() if film else None)
