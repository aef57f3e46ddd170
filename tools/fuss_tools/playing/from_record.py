"""--from: a game that starts at a record's last position, and earns no score."""

import random
from dataclasses import dataclass
from pathlib import Path

from fuss_engine import die, rules
from fuss_firmware.game.replay import restored
from fuss_firmware.game.state import Game
from fuss_firmware.saves import log, progress
from fuss_firmware.saves.contents import Contents
from fuss_tools.boards.plan import Plan
from fuss_tools.errors import FussError, say
from fuss_tools.files.safe_writing import writing
from fuss_tools.files.settings import settings_record
from fuss_tools.records.files import read_record
from fuss_tools.saves.reading import resuming, save_holding, sector_of, with_game_of
from fuss_tools.saves.replacing import copy_path, keep_replaced_save, what_is_lost
from fuss_tools.saves.state import State


@dataclass(frozen=True)
class Practice:
    plan: Plan
    game: Game

    def save_to_start(self, save: bytes) -> bytes:
        contents = Contents(save)
        if contents.from_newer_release:
            raise FussError("this state comes from a newer release, so --from cannot use it")
        contents.apply(log.SETTINGS, contents.fact(log.SETTINGS) or settings_record())
        practising = with_game_of(sector_of(contents), Contents(save_holding(self.game)))
        return resuming(practising, "fuss_firmware.modes.game")

    def is_under_way(self, contents: Contents) -> bool:
        if not (contents.snapshot and contents.snapshot.startswith(self.plan.identity)):
            return False
        return restored(contents.snapshot, self.plan.board).practice


class PracticeStore:
    """Stores a run with --from in a state: all but the practice, and the waiting game stays.

    A save holds one game. So a real one that is begun meanwhile goes into a save of its own.
    """

    def __init__(self, practice: Practice, state: State, save: bytes) -> None:
        self._practice, self._state, self._before = practice, state, Contents(save)
        self._aside: tuple[str, Path] | None = None  # what the state lacks, and where it is
        self._own_copy: Path | None = None

    def store(self, sector: bytes) -> None:
        if not self._has_real_game(Contents(sector)):
            sector = with_game_of(sector, self._before)
        kept = with_game_of(sector, self._before) if self._before.snapshot else sector
        self._save_copy(sector, what_is_lost(sector, kept))
        self._state.write_save(kept)

    def report(self) -> None:
        if self._aside:
            lost, copy = self._aside
            say(f"The game that was waiting stays in the state, but this run left {lost} too.")
            say(f"That is kept as {copy}, which `fuss restore` takes.")

    def _has_real_game(self, now: Contents) -> bool:
        """Under way, or just finished."""
        if now.snapshot:
            return not self._practice.is_under_way(now)
        return progress.games_played(now) > progress.games_played(self._before)

    def _save_copy(self, sector: bytes, lost: str) -> None:
        """After every write, in case the run is killed. Each copy takes the last one's place."""
        outdated, copy = self._own_copy, copy_path(sector, self._state.folder)
        if lost and copy == outdated:
            return
        is_new = bool(lost) and not copy.exists()  # an earlier run's copy must stay
        self._own_copy = keep_replaced_save(sector, self._state.folder) if is_new else None
        self._aside = (lost, copy) if lost else None
        if outdated:
            with writing(outdated):
                outdated.unlink(missing_ok=True)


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
