"""The lines around the map. The smallest screen has one, which shows what matters now."""

from __future__ import annotations

from fuss_engine.rules import AWAKE_LEVEL
from fuss_firmware.built import BRIEF, SMALL, glyphs
from fuss_firmware.ui.icons import icon, icons, player_icon
from fuss_firmware.ui.line import Line, joined, padded
from fuss_firmware.ui.style import DIM, PLAIN, PLAYER_INK

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from displayio import Group

    from fuss_engine.rules import Position
    from fuss_firmware.ui.style import Style
    from fuss_firmware.words import Words


class Hud:
    def __init__(self, style: Style, group: Group, say: Words, title: bytes) -> None:
        self._say, self._title = say, title
        self.columns = style.columns
        self.last_roll: int | None = None
        self.goal = b""  # where the hunt for points stands
        left, bottom = style.width % style.cell // 2, style.height - style.font.height
        if BRIEF:
            self._status = Line(style, group, left, bottom, self.columns)
        else:
            self._top = Line(style, group, left, 1, self.columns)
            self._status = Line(style, group, left, bottom - style.pitch, self.columns)
            self._hints = Line(style, group, left, bottom)

    def status(self, text: bytes, ink: int = PLAIN, hints: Sequence[bytes] | None = None) -> None:
        """With no `hints`, those on screen stay."""
        if BRIEF:
            self._status.set(_with_hints(text, hints or (), self.columns))
            return
        self._status.set(text, ink)
        if hints is not None:
            self._hints.set(
                _with_hints(b"", hints, self.columns) if SMALL else joined(hints, self.columns), DIM
            )

    def show_totals(self, position: Position) -> None:
        if not BRIEF:
            totals, left = b" ".join(self.totals(position)), self._title
            if len(position.players) == 2:
                gap = b" " * (len(totals) < 14)
                left = self.team(position, 0) + gap + self.team(position, 1)
            if SMALL and len(left) >= (room := self.columns - len(totals)):
                short = left[: room - 2] + glyphs("…")
                left = self.team(position, position.mover) if position.players[1:] else short
            self._top.set(padded(left, self.columns - len(totals)) + totals)

    def show_turn(self, position: Position, hints: Sequence[bytes]) -> None:
        """Say whose turn it is, beside the roll that ended the last one."""
        mover, pair = position.mover, len(position.players) == 2
        roll = b"" if self.last_roll is None else icon(self.last_roll)
        self.show_totals(position)
        if BRIEF:
            parts = self.totals(position)
            if pair:
                parts.insert(0, glyphs("%d:") % (mover + 1) + self.team(position, mover))
            elif max(position.levels) > AWAKE_LEVEL:  # until then, the hints matter more
                parts.append(self.goal)
            text = joined(parts + [roll] + list(hints), self.columns - 1)
            self.status(padded(text, self.columns - 1) + glyphs("ⓘ"))
        else:
            text = (
                self._say("play.players_turn") % (mover + 1)
                if pair
                else self._say("play.your_turn")
            )
            room = self.columns - 3 - len(self.goal)
            text = padded(joined((player_icon(mover), text), room - 1), room)
            text += self.goal + b" " + roll
            self.status(text, PLAYER_INK + mover if pair else PLAIN, hints)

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
        spelled = len(text) + 1 + len(hint) + 2 * (len(hints) - at - 1) <= columns
        text = joined((text, hint if spelled else hint[:1]), columns) or text
    return text
