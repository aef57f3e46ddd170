"""The play screen, and how it shows a turn: on the map, in the lights and in sound.

A safe turn is quick and loads nothing. Each big moment is an extra, with pictures of its own.
"""

from __future__ import annotations

from fuss_engine import odds, rules
from fuss_firmware import loading
from fuss_firmware.built import BRIEF, setting, texts, tile
from fuss_firmware.hardware import lights, patterns, sound
from fuss_firmware.play.board_view import BoardView
from fuss_firmware.play.hud import Hud
from fuss_firmware.ui.icons import icon, icons
from fuss_firmware.ui.style import ALERT, GOLD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_engine.rules import Position
    from fuss_firmware.console import Console
    from fuss_firmware.shelf import BoardFile

_STEP_MS, _JUMP_MS, _ALARM_MS = 180, 320, 220
_ROLL_MS, _WALK_MS = 260, 300


class Stage:
    def __init__(self, console: Console, file: BoardFile, position: Position) -> None:
        self.console, self.file = console, file
        self.group, self.say = console.canvas.start_afresh(), console.say
        self.view = BoardView(console.style, self.group, file, position)
        self.hud = Hud(console.style, self.group, self.say, file.name)
        self.hud.show_totals(position)
        self.sees_ahead = self._was_risky = False

    def show_action(self, before: Position, action: int, after: Position) -> None:
        console, view, kind = self.console, self.view, action & rules.KIND
        view.point_at(None)
        view.show_ghosts()
        console.lights.show(lights.DARK)
        if kind == rules.ALARM:
            console.sound.play(sound.alarm(after.level(action & rules.SPACE)))
            view.show(after)
            self.hud.show_totals(after)
            console.pause(_ALARM_MS)
        elif kind == rules.JUMP:
            view.walk(before, after, console.frames(_JUMP_MS), console.style.pitch)
        else:
            view.walk(before, after, console.frames(_STEP_MS), 2)

    def show_roll(self, acted: Position, roll: int) -> None:
        self.view.show(acted)  # an alien may have been passed
        self.hud.show_totals(acted)
        fatal = odds.fatal_faces(acted) if self._is_watched() else []
        self._was_risky = bool(fatal)
        if fatal:
            loading.extra("fuss_firmware.extras.suspense").show(self, acted, roll, fatal)
        else:
            self.tell_roll(acted, roll)
            self.console.pause(_ROLL_MS)

    def tell_roll(self, acted: Position, roll: int) -> None:
        console = self.console
        self.hud.last_roll = roll
        self.hud.status(icon(roll) + b" " + self.say(texts("roll", rules)[roll]), GOLD, ())
        console.refresh()
        movers = acted.chasers(acted.mover) if roll == rules.ALL else [roll] * (roll < rules.ALL)
        console.lights.show(patterns.of_aliens(movers))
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
                loading.extra("fuss_firmware.extras.close_call").show(self, before, after, held)

    def show_outcome(self, position: Position) -> None:
        console, capture = self.console, position.capture
        self.hud.show_totals(position)
        self.hud.status(
            self.say("play.caught" if capture else "play.won"), ALERT if capture else GOLD, ()
        )
        console.refresh()
        console.lights.show(patterns.CAPTURE if capture else patterns.VICTORY, True)
        name = "fuss_firmware.extras.beam_up" if capture else "fuss_firmware.extras.victory"
        loading.extra(name).show(self, position)
        if capture:
            self.view.point_at(position.players[capture[0]], tile("cursors.risky"))

    def _is_watched(self) -> bool:
        """Not when animation is off or has been skipped."""
        console = self.console
        return console.settings[setting("speed")] > 0 and not console.skipped

    def name_action(self, action: int) -> bytes:
        return self.say(texts("action", rules)[action & rules.KIND])

    def tell_risk(self, lead: bytes, acted: Position, fatal: list[int]) -> bytes:
        """`lead`, the odds, and the faces behind them; or the aliens that the mover ran into."""
        odds = b"%d/%d" % (len(fatal), len(acted.faces()))
        if acted.outcome == rules.WON:
            return lead + b" " + self.say("play.wins")
        if acted.outcome == rules.CAUGHT:
            here = acted.players[acted.mover]
            fatal = [alien for alien, space in enumerate(acted.aliens) if space == here]
        for middle in (b": " + self.say("play.risk") + b" ", b" "):
            text = lead + middle + odds + icons(fatal)
            if len(text) <= self.hud.columns and (fatal or not BRIEF):
                break
        return text if len(text) <= self.hud.columns else lead + b" " + odds
