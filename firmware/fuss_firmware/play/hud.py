"""The lines around the map. The smallest screen has one, which shows what matters now."""

from __future__ import annotations

from fuss_engine.rules import PLAYING
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import SMALL, TINY, glyphs
from fuss_firmware.buttons import INFO
from fuss_firmware.ui.line import Line, icon, icons, joined, padded, player_icon, player_name
from fuss_firmware.ui.style import DIM, GOOD, PLAIN, PLAYER_INK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import Final

    from displayio import Group

    from fuss_engine.rules import Position
    from fuss_firmware.play.clock import Clock
    from fuss_firmware.runtime.console import Console

REMARK_MS: Final = 1500  # how long a remark stands in place of a question


class Hud:
    """With two players, every status begins with the mover's name, and GOOD is their ink."""

    def __init__(self, console: Console, group: Group, title: bytes) -> None:
        style = console.style
        self._columns, self.title = style.columns, title
        self._key_to_more = glyphs("ⓘ") if console.buttons.has(INFO) else glyphs("Ⓑ")
        self.mover: int | None = None  # of two
        self.room = self._columns  # for a status, beside the name
        self.last_roll: int | None = None
        self.goal = b""  # where the hunt for points stands
        self.clock: Clock | None = None
        self._name = b""
        left, bottom = style.width % style.cell // 2, style.height - style.font.height
        if TINY:
            self._status = Line(style, group, left, bottom, self._columns)
        else:
            self._top = Line(style, group, left, 1)
            self._status = Line(style, group, left, bottom - style.row_height, self._columns)
            self._hints = Line(style, group, left, bottom)

    def status(self, text: bytes, ink: int = PLAIN, hints: Sequence[bytes] | None = None) -> None:
        """With no `hints`, those on screen stay."""
        if TINY:
            self._status.set(self._name + _with_hints(text, hints or (), self.room))
            return
        if ink == GOOD and self.mover is not None:
            ink = PLAYER_INK + self.mover
        self._status.set(self._name + text, ink)
        if hints is not None:
            self._hints.set(_with_hints(b"", hints, self._columns), DIM)

    def first_that_fits(self, texts: Sequence[bytes]) -> bytes:
        """As a status. Failing all others, the last."""
        for text in texts:
            if len(text) <= self.room:
                break
        return text

    def show_totals(self, position: Position) -> None:
        """From here on, a status names this position's mover."""
        is_duo = len(position.players) == 2
        self.mover, self._name = None, b""
        if is_duo and position.outcome == PLAYING:
            self.mover = position.mover
            self._name = player_name(position.mover) + (b"" if SMALL else b" ")
        self.room = self._columns - len(self._name)
        if self.clock:
            self.clock.show(position)
        if TINY:
            return
        totals, left = b" ".join(self.totals(position)), self.title
        room = self._columns - len(totals) - (self.clock.columns if self.clock else 0)
        if is_duo:
            gap = b" " if len(totals) < 14 else b""
            left = self.team(position, 0) + gap + self.team(position, 1)
        if len(left) >= room + (1 if is_duo and not SMALL else 0):
            left = self.team(position, position.mover) if is_duo else left[: room - 2] + glyphs("…")
        self._top.set(padded(left, room) + totals)

    def show_turn(
        self, position: Position, hints: Sequence[bytes], news: Sequence[bytes] = ()
    ) -> None:
        """What stands while nothing is aimed: as much `news` as fits, and then the usual."""
        self.show_totals(position)
        is_duo, news = self.mover is not None, list(news)
        if TINY:
            team = icons(position.chasers(position.mover)) if is_duo else b""
            text = glyphs(" · ").join(news)
            text = text if len(text) < self.room else joined(news, self.room - 1)
            parts = [text, team] + self.totals(position) + list(hints)
            text = joined(parts, max(len(text), self.room - 2))
            if self._key_to_more not in text:
                text = padded(text, self.room - 1) + self._key_to_more
            self.status(text)
            return
        if is_duo:
            name = translate("play.player") % (position.mover + 1)
            text = glyphs(" · ").join([name] + news)
            if len(text) > self.room:  # the line starts with their number and figure anyway
                text = text[len(name) + 3 :]
            self.status(text if len(text) <= self.room else joined(news, self.room), GOOD, hints)
            return
        text = player_icon(0) + b" " + (joined(news, self.room - 3) or translate("play.your_turn"))
        last = self.last_roll_in_words(position)
        if len(text) + len(last) < self.room:
            text = padded(text, self.room - len(last)) + last
        self.status(text, PLAIN, hints)

    def last_roll_in_words(self, position: Position) -> bytes:
        if self.last_roll is None:
            return b""
        is_card = len(position.players) == 2
        return translate("play.last_card" if is_card else "play.last_roll") + icon(self.last_roll)

    def totals(self, position: Position) -> list[bytes]:
        tokens, houses, score = glyphs("◆%d"), glyphs("⌂%d/%d"), glyphs("★%d")
        parts = [houses % (position.houses_awake(), len(position.levels)), score % position.score()]
        return [tokens % position.panic] + parts if len(position.players) == 2 else parts

    def team(self, position: Position, player: int) -> bytes:
        """A player, and the aliens on their heels."""
        return player_icon(player) + icons(position.chasers(player))


def _with_hints(text: bytes, hints: Sequence[bytes], columns: int) -> bytes:
    """Each hint starts with its button. Those that have no room for words keep that much."""
    hints = [hint for hint in hints if hint]
    for at, hint in enumerate(hints):
        start = len(text) + 1 if text else 0
        has_room = start + len(hint) + 2 * (len(hints) - at - 1) <= columns
        text = joined((text, hint if has_room else hint[:1]), columns) or text
    return text
