"""The save holds one game, so a new one must ask first."""

from __future__ import annotations

from fuss_firmware.built import go
from fuss_firmware.menus.dialogs import ask
from fuss_firmware.saves.waiting_game import has_waiting_game, open_waiting_game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.built import Next
    from fuss_firmware.console import Console


def in_the_way(console: Console, players: int) -> Next | None:
    """Where to go instead of dealing a game for so many players, or None to go ahead."""
    if not has_waiting_game(console):
        return None
    if _is_over(console):
        return go("ending", players)
    say = console.say
    answers = [say("new_game.answer_keep"), say("new_game.answer_replace")]
    answer = ask(console, say("new_game.replace_heading"), say("new_game.replace"), answers)
    return None if answer == 1 else go("title")


def _is_over(console: Console) -> bool:
    """A stored game that has ended gets its score before a new one takes its place."""
    try:
        return open_waiting_game(console)[1].is_over()
    except Exception:  # a save that cannot be loaded must not stand in the way of a new game
        return False
