"""The play screen, and how it shows a turn: on the map, in the lights and in sound."""

from __future__ import annotations

from fuss_engine import rules
from fuss_firmware.built import SMALL, texts, tile
from fuss_firmware.console import WHOLE
from fuss_firmware.hardware import lights, patterns, sound
from fuss_firmware.play.board_view import BoardView
from fuss_firmware.play.hud import Hud
from fuss_firmware.ui.icons import icon, icons
from fuss_firmware.ui.style import ALERT, DIM, GOLD

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_engine.rules import Position
    from fuss_firmware.console import Console
    from fuss_firmware.shelf import BoardFile

_STEP_MS, _JUMP_MS, _ALARM_MS = 130, 320, 220
_TUMBLE_MS, _ROLL_MS, _WALK_MS, _OUTCOME_MS = 210, 260, 260, 900


class Stage:
    def __init__(self, console: Console, file: BoardFile, position: Position) -> None:
        self.console, self.file = console, file
        self.group, self.say = console.canvas.start_afresh(), console.say
        self.view = BoardView(console.style, self.group, file, position)
        self.hud = Hud(console.style, self.group, self.say, file.name)
        self.hud.show_totals(position)
        self.sees_ahead = False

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
        console, faces = self.console, acted.faces()
        self.hud.show_totals(acted)
        self.hud.status(b"", DIM, hints=())  # until the roll is over, a press only skips ahead
        for done in console.frames(_TUMBLE_MS):
            self.hud.status(icon(faces[(done * 4 // WHOLE + acted.score()) % len(faces)]), DIM)
        self.hud.last_roll = roll
        self.hud.status(icon(roll) + b" " + self.say(texts("roll", rules)[roll]), GOLD)
        console.refresh()
        woken = acted.chasers(acted.mover) if roll == rules.ALL else [roll] * (roll < rules.ALL)
        console.lights.show(patterns.of_aliens(woken))
        console.sound.play([sound.ALIEN_NOTES[alien] for alien in woken])
        console.pause(_ROLL_MS)

    def show_steps(self, before: Position, after: Position) -> None:
        self.view.walk(before, after, self.console.frames(_WALK_MS), 3)

    def show_outcome(self, position: Position) -> None:
        console = self.console
        self.hud.show_totals(position)
        if position.capture:
            self.view.point_at(position.players[position.capture[0]], tile("cursors.risky"))
            self.hud.status(self.say("play.caught"), ALERT, ())
        else:
            self.hud.status(self.say("play.won"), GOLD, ())
        console.refresh()
        console.lights.show(patterns.CAPTURE if position.capture else patterns.VICTORY, True)
        console.sound.play(sound.CAPTURE if position.capture else sound.VICTORY)
        console.pause(_OUTCOME_MS)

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
            if len(text) <= self.hud.columns and not SMALL:
                break
        return text if len(text) <= self.hud.columns else lead + b" " + odds
