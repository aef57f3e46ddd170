"""What sets one way of playing apart from another. `turns.play` does all the rest."""

from __future__ import annotations

from fuss_engine import odds
from fuss_firmware.built import setting, text_id
from fuss_firmware.runtime.routes import go

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from fuss_engine.rules import Position
    from fuss_firmware.game.state import Game
    from fuss_firmware.play.stage import Stage
    from fuss_firmware.runtime.routes import Route

    # An action, an alien to pass or None, why, and a space to mark or None.
    Tip = tuple[int, int | None, bytes, int | None]


class Mode:
    """As it stands: a game by the rules, with the seed's rolls and no tips."""

    def __init__(self, stage: Stage, game: Game) -> None:
        self.stage, self.game = stage, game

    def before_turn(self) -> Route | None:
        """A screen to leave for, or None to play on."""
        return None

    def choose(self) -> int | None:
        """An action to play at once, or None to let the player aim."""
        return None

    def show_turn(self, hints: Sequence[bytes]) -> None:
        """What the screen says while nothing is aimed."""
        self.stage.hud.show_turn(self.game.position, hints)

    def objection(self, action: int, then_pass: bool) -> bytes:
        """Why this legal action is not accepted, or nothing."""
        return b""

    def objection_to_pass(self, alien: int | None) -> bytes:
        return b""

    def roll(self) -> int:
        return self.game.roll()

    def endings(self, acted: Position) -> list[odds.Ending]:
        """The ways in which `all` can end. The first is offered, or taken without asking."""
        return odds.endings(acted)

    def tip(self) -> Tip | None:
        return None

    def shows_risk(self) -> bool:
        return bool(self.stage.console.settings[setting("show_risk")])

    def goes_at_once(self) -> bool:
        """Whether a safe move takes one press."""
        return bool(self.stage.console.settings[setting("one_press")])

    def asks_order(self) -> bool:
        return bool(self.stage.console.settings[setting("order")])

    def menu(self) -> Sequence[tuple[int, Route]]:
        """The ways out that the pause menu offers, each with its label."""
        return ((text_id("pause.leave"), go("title")),)

    def before_outcome(self) -> None:
        """The game is over, and the screen is about to say so."""

    def after_game(self) -> Route:
        return go("title")
