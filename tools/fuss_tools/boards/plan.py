"""A valid board as its author drew it: named spaces on a plane."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property

from fuss_engine.board import Board
from fuss_tools.boards.medals import Medals, by_rule
from fuss_tools.boards.table import build_table

Point = tuple[int, int]
UFO = "ufo"


@dataclass(frozen=True)
class Plan:
    """Spaces are numbered as in the engine: the red ones first, each kind sorted by name."""

    name: str
    players: int
    names: tuple[str, ...]
    points: tuple[Point, ...]
    reds: int
    streets: tuple[tuple[int, int], ...]
    start: int
    entry: int
    ufo: Point
    key: str = ""  # the file's name without .toml
    translations: tuple[tuple[str, str], ...] = ()  # of the name, by language code
    win_rate: int | None = None
    stated_medals: Medals | None = None

    @property
    def medals(self) -> Medals:
        """The least winning scores that earn bronze, silver and gold."""
        return self.stated_medals or by_rule(self.reds)

    @cached_property
    def neighbours(self) -> tuple[tuple[int, ...], ...]:
        return tuple(
            tuple(sorted(a + b - space for a, b in self.streets if space in (a, b)))
            for space in range(len(self.names))
        )

    @cached_property
    def table(self) -> bytes:
        return build_table(self)

    @cached_property
    def board(self) -> Board:
        """The board to give to the engine."""
        return Board(self.table)

    @cached_property
    def identity(self) -> bytes:
        """What saves call this board. Stored scores depend on it, so its recipe never changes."""
        content = [self.name, self.players, self.names, self.points, self.reds, self.streets]
        return hashlib.sha256(json.dumps([*content, self.start, self.entry]).encode()).digest()[:3]

    def space_name(self, space: int) -> str:
        return self.names[space] if space < len(self.names) else UFO

    def title(self, language: str) -> str:
        return dict(self.translations).get(language, self.name)
