"""--from: a game that starts at a record's last position, and earns no score."""

import random
from argparse import ArgumentParser
from dataclasses import dataclass
from pathlib import Path

from fuss_engine import die, rules
from fuss_firmware.saves import log
from fuss_firmware.saves.contents import Contents
from fuss_firmware.saves.game import Game
from fuss_firmware.saves.replay import restored
from fuss_tools.arguments import input_file
from fuss_tools.boards.plan import Plan
from fuss_tools.errors import FussError
from fuss_tools.records.files import read_record
from fuss_tools.saves import resuming, sector_of
from fuss_tools.settings import settings_record


@dataclass(frozen=True)
class Practice:
    plan: Plan
    game: Game

    def save_to_start(self, save: bytes) -> bytes:
        contents = Contents(save)
        if contents.from_newer_release:
            raise FussError("this state comes from a newer release, so --from cannot use it")
        contents.take(log.SETTINGS, contents.fact(log.SETTINGS) or settings_record())
        contents.take(log.GAME, self.game.snapshot())
        return resuming(sector_of(contents), "fuss_firmware.modes.game")

    def save_to_keep(self, sector: bytes, before: bytes) -> bytes:
        """Scores and settings are kept, but a game that was waiting gives way to none."""
        contents, waiting = Contents(sector), Contents(before)
        contents.take(log.RESUME, b"")
        if waiting.snapshot or self._is_under_way(contents):
            contents.snapshot, contents.moves = waiting.snapshot, waiting.moves
        return sector_of(contents)

    def _is_under_way(self, contents: Contents) -> bool:
        if not (contents.snapshot and contents.snapshot.startswith(self.plan.identity)):
            return False
        return restored(contents.snapshot, self.plan.board).practice


def add_from_option(parser: ArgumentParser) -> None:
    text = "start in play, at this record's last position; such a game earns no score"
    parser.add_argument("--from", dest="start", type=input_file, metavar="RECORD", help=text)


def practice_from(path: Path | None, seed: int | None) -> Practice | None:
    if path is None:
        return None
    record = read_record(path)
    position = record.end()
    if position.outcome != rules.PLAYING:
        raise FussError(f"{path}: this game is over; take its last turn out to play from there")
    game = Game(record.plan.identity, position, random.Random(seed).randint(0, die.SEEDS))
    game.practice = True
    return Practice(record.plan, game)
