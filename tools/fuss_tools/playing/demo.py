"""The demo: a whole game that the coach plays through the firmware's buttons, and its score."""

from dataclasses import dataclass

from fuss_engine.rules import PLAYING
from fuss_firmware.saves import log, losses, progress, scores
from fuss_firmware.saves.contents import Contents
from fuss_firmware.saves.store import MOST_TABLES
from fuss_tools.boards.files import shipped_boards
from fuss_tools.devices import Device
from fuss_tools.errors import FussError
from fuss_tools.playing.autoplayer import Autoplayer
from fuss_tools.playing.film import Film
from fuss_tools.playing.session import Recorder
from fuss_tools.records.record import Record
from fuss_tools.saves.reading import BLANK_SAVE, count_of_games, save_holding, sector_of
from fuss_tools.simulator.machine import Machine

_MOST_TURNS = 2000
_PAUSE_ON_FILM_MS = 150

INITIALS = b"BOT"
# BOT in base 40. Its B is digit 37, not 1, by which `scores.full_games` tells it from a player's.
_SIGNATURE = ((37 * 40 + 14) * 40 + 19).to_bytes(2, "little")
_RESULT_SIZE = 3  # the score and the turns, with which an entry begins
_NO_NIGHT = bytes(2)


@dataclass(frozen=True)
class Demo:
    record: Record
    entry: bytes  # its line in a top ten, or nothing for a game without points
    gif: bytes | None


def play_demo(device: Device, players: int, seed: int | None, save: bytes, filmed: bool) -> Demo:
    """On a handheld of its own, which takes only the settings from `save`."""
    contents = Contents(save)
    if contents.from_newer_release:
        raise FussError("this state comes from a newer release, so no score can be added to it")
    chosen = contents.fact(log.SETTINGS)
    machine = Machine(device, nvm=save_holding(None, chosen) if chosen else BLANK_SAVE, seed=seed)
    plans = shipped_boards()
    player = Autoplayer(machine, plans, _PAUSE_ON_FILM_MS if filmed else 0)
    recorder = Recorder(plans)
    machine.chip.nvm.listeners.append(lambda *_: recorder.watch(machine.chip.nvm.content))
    player.switch_on()
    film = Film(machine) if filmed else None
    if film:
        machine.power_cycle()  # so that the film opens with the saucer landing
        machine.run(2000)
    player.start_main_board(players)
    for _ in range(_MOST_TURNS):
        if player.game.position.outcome != PLAYING:
            break
        player.follow_coach()
    player.finish(INITIALS)
    machine.switch_off()
    assert recorder.record
    entry = player.contents.tables.get(recorder.record.plan.identity, b"")
    return Demo(recorder.record, entry, film.gif() if film else None)


def why_left_out(save: bytes, board_id: bytes, entry: bytes) -> str:
    """Why the demo's score cannot go into this save's top ten, or "" if it can."""
    tables = Contents(save).tables
    if not entry:
        return "it has no points"
    if board_id not in tables and len(tables) >= MOST_TABLES:
        return f"all {MOST_TABLES} score tables are taken"
    if scores.rank(tables.get(board_id, b""), entry) >= scores.TABLE_LENGTH:
        return "it is outside the top ten"
    return ""


def with_bot_score(save: bytes, board_id: bytes, entry: bytes) -> bytes:
    """The score earns nothing. It is no SCORE record, which would end the waiting game."""
    before, after = Contents(save), Contents(save)
    signed = entry[:_RESULT_SIZE] + _SIGNATURE + _NO_NIGHT
    after.tables[board_id] = scores.inserted(after.tables.get(board_id, b""), signed)
    # An older save knows these only from its tables, so from the score that is pushed out too.
    lost = losses.losses(before, after)
    if losses.MEDALS in lost:
        after.apply(log.BEST_WIN, board_id + bytes((progress.best_win(before, board_id),)))
    if losses.GAMES_PLAYED in lost:
        after.apply(log.PLAYED, count_of_games(before))
    return sector_of(after)
