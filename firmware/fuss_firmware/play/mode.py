"""What sets one way of playing apart from another. `turns.play` does all the rest."""

from __future__ import annotations

from fuss_firmware.built import go

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.built import Next
    from fuss_firmware.play.stage import Stage
    from fuss_firmware.saves.game import Game

    # An action, an alien to pass or None, and why.
    Tip = tuple[int, int | None, bytes]


class Mode:
    """As it stands: a game by the rules, with the seed's rolls and no tips. Where a method may
    return a screen, None plays on."""

    def __init__(self, stage: Stage, game: Game) -> None:
        self.stage, self.game = stage, game

    def before_turn(self) -> Next | None:
        return None

    def objection(self, action: int, then_pass: bool) -> bytes:
        """Why this legal action is not accepted, or nothing."""
        return b""

    def accepts_pass(self, alien: int | None) -> bool:
        return True

    def roll(self) -> int:
        return self.game.roll()

    def tip(self) -> Tip | None:
        return None

    def on_back(self) -> Next | None:
        """B was pressed, with nothing to go back from."""
        return go("title")

    def after_game(self) -> Next:
        return go("title")
