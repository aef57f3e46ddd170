"""The play screen, and how it shows a turn: on the map, in the lights and in sound.

A safe turn is quick and loads nothing. The big moments are in effects/.
"""

from __future__ import annotations

from fuss_engine import odds, rules
from fuss_firmware.assets.formats import NOTHING
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import SMALL, TINY, glyphs, setting, text_ids, tile
from fuss_firmware.buttons import ANY_BUTTON
from fuss_firmware.hardware import light_patterns, lights, sound
from fuss_firmware.play.board_view import BoardView, arc
from fuss_firmware.play.hud import Hud
from fuss_firmware.runtime import memory
from fuss_firmware.runtime.console import WHOLE
from fuss_firmware.ui.line import icon, icons
from fuss_firmware.ui.style import ALERT, DIM, GOLD, GOOD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any, Final

    from fuss_engine.rules import Position
    from fuss_firmware.assets.boards import BoardFile
    from fuss_firmware.runtime.console import Console

_STEP_MS: Final = 180
_JUMP_MS: Final = 320
_ALARM_MS: Final = 220
_ROLL_MS: Final = 260
_WALK_MS: Final = 300
_HAND_OVER_MS: Final = 500  # longer than the gap between two taps that were meant for one turn
_HOP_FRAMES: Final = 10
_HOP: Final = 2 if SMALL else 5


def kind_of(action: int) -> int:
    """0 for a move, 1 for a jump and 2 for an alarm."""
    return action // rules.JUMP


def _effect(name: str) -> Any:
    return memory.load_in_play("fuss_firmware.play.effects." + name)


class Stage:
    def __init__(
        self, console: Console, file: BoardFile, position: Position, title: bytes = b""
    ) -> None:
        """Without a `title`, it has the board's name."""
        self.console, self.file = console, file
        self.group = console.canvas.start_full_screen()
        self.view = BoardView(console.style, self.group, file, position)
        self.hud = Hud(console, self.group, title or file.name)
        if position.house_rules.dawn:
            self.hud.clock = memory.load("fuss_firmware.play.clock").Clock(self, position)
        self.hud.show_totals(position)
        self.shows_arrows = self._was_risky = False

    def show(self, position: Position) -> None:
        """Put everything where it stands, with nothing aimed."""
        self.console.lights.show(lights.DARK)
        self.view.point_at(None)
        self.view.show_arrows()
        self.view.show(position)
        self.hud.show_totals(position)

    def point_at(self, space: int, is_risky: bool = False) -> None:
        self.view.point_at(space, tile("cursors.risky") if is_risky else self.cursor())

    def cursor(self) -> int:
        """For an aim with no risk. With two players it has the mover's colour."""
        mover = self.hud.mover
        return tile("cursors.safe") if mover is None else tile("cursors.own") + mover

    def hand_over(self, position: Position) -> None:
        """Name the mover until the buttons have been left alone, so that no press crosses over."""
        console, hud, number = self.console, self.hud, position.mover + 1
        console.drop_early_press()
        self.view.point_at(None)
        hud.show_totals(position)
        hud.status(translate("play.players_turn") % number, GOOD, ())
        console.idle_animation = self._hop(len(position.aliens) + position.mover)
        no_keys = (NOTHING,)
        while console.wait_for_press(ANY_BUTTON, no_keys, timeout_ms=_HAND_OVER_MS) != NOTHING:
            hud.status(translate("play.wait") % number, GOOD)
        console.idle_animation = None
        self.view.show(position)

    def _hop(self, piece: int) -> Iterator[None]:
        figure, x, y = self.view.spots[piece]
        height = _HOP if self._is_watched() else 0
        while True:
            for frame in range(_HOP_FRAMES):
                self.view.put(piece, figure, x, y - arc(frame * WHOLE // _HOP_FRAMES, height))
                yield

    def show_action(self, before: Position, action: int, after: Position) -> None:
        console, view, kind = self.console, self.view, action & rules.KIND
        view.point_at(None)
        view.show_arrows()
        console.lights.show(lights.DARK)
        if kind == rules.ALARM:
            console.sound.play(sound.alarm(after.level(action & rules.SPACE)))
            view.show(after)
            self.hud.show_totals(after)
            console.pause(_ALARM_MS)
        elif kind == rules.JUMP:
            view.walk(before, after, console.frames(_JUMP_MS), console.style.row_height)
        else:
            view.walk(before, after, console.frames(_STEP_MS), 2)

    def show_roll(self, acted: Position, roll: int) -> None:
        self.view.show(acted)  # an alien may have been passed
        self.hud.show_totals(acted)
        fatal = odds.fatal_faces(acted) if self._is_watched() else []
        self._was_risky = bool(fatal)
        if fatal:
            _effect("risky_roll").show(self, acted, roll, fatal)
        else:
            self.announce_roll(acted, roll)
            self.console.pause(_ROLL_MS)

    def announce_roll(self, acted: Position, roll: int) -> None:
        console = self.console
        self.hud.last_roll = roll
        self.hud.status(self.name_roll(roll), GOLD, ())
        console.refresh()
        movers = [] if roll == rules.NONE else [roll]
        if roll == rules.ALL:
            movers = acted.chasers(acted.mover)
        console.lights.show(light_patterns.of_aliens(movers))
        if not acted.is_resting(roll):
            console.sound.play([sound.ALIEN_NOTES[alien] for alien in movers])

    def show_steps(self, before: Position, after: Position) -> None:
        self.view.walk(before, after, self.console.frames(_WALK_MS), 0)
        if after.outcome == rules.PLAYING and self._is_watched():
            held = [
                alien
                for alien, space in enumerate(after.aliens)
                if space != before.aliens[alien] and after.player_on(space) is not None
            ]
            if held or self._was_risky:
                _effect("close_call").show(self, before, after, held)

    def show_outcome(self, position: Position) -> None:
        console, capture = self.console, position.capture
        self.hud.show_totals(position)
        is_won = position.outcome == rules.WON
        self.hud.status(self.name_outcome(position), GOLD if is_won else ALERT, ())
        console.refresh()
        console.lights.show(light_patterns.VICTORY if is_won else light_patterns.CAPTURE, True)
        _effect("victory" if is_won else "capture" if capture else "dawn").show(self, position)
        if capture:
            self.point_at(position.players[capture[0]], is_risky=True)

    def show_thinking(self) -> None:
        """The coach goes too deep into the stack to keep the lights and the sound going."""
        self.console.sound.stop()
        self.hud.status(translate("play.thinking"), DIM, [translate("hint.cancel")])
        self.console.refresh()

    def _is_watched(self) -> bool:
        """Not when animation is off or has been skipped."""
        console = self.console
        return console.settings[setting("speed")] > 0 and not console.skipped

    def name_action(self, action: int) -> bytes:
        return translate(text_ids("action", "move jump alarm")[kind_of(action)])

    def name_outcome(self, position: Position) -> bytes:
        return translate(text_ids("play", "won caught dawn")[position.outcome - rules.WON])

    def name_roll(self, roll: int) -> bytes:
        if self.view.resting >> roll & 1:
            return icon(roll) + b" " + translate("roll.resting")
        names = text_ids("roll", "red yellow green blue black white all none")
        return icon(roll) + b" " + translate(names[roll])

    def describe(
        self,
        lead: bytes,
        acted: Position,
        fatal: list[int] | None,
        then_pass: bool = False,
        passed: int | None = None,
    ) -> bytes:
        """`lead`, any pass, and the odds with the faces behind them, as far as there is room.

        With None for `fatal` the risk is left out. A win needs no other words.
        """
        if acted.outcome == rules.WON:
            return translate("play.wins") % acted.score()
        short_lead = lead + glyphs("◆") if then_pass else lead
        if then_pass:
            lead += glyphs(" ◆") + (b"" if passed is None else icon(passed))
        if fatal is None:
            return lead
        odds = b" %d/%d" % (len(fatal), len(acted.faces()))
        if acted.outcome == rules.CAUGHT:  # by the aliens that the mover ran into
            here = acted.players[acted.mover]
            fatal = [alien for alien, space in enumerate(acted.aliens) if space == here]
        # Where the hints share the line, a safe action leaves them the room.
        word = b"" if TINY and not fatal else b": " + translate("play.risk")
        faces = icons(fatal)
        return self.hud.first_that_fits(
            (lead + word + odds + faces, lead + odds + faces, lead + odds, short_lead + odds)
        )
