"""The questions before anything in the save is replaced or erased."""

from __future__ import annotations

from fuss_firmware.built import go, text
from fuss_firmware.game.saved import has_board, is_finished, open_waiting_game
from fuss_firmware.runtime import memory
from fuss_firmware.saves import log
from fuss_firmware.saves.contents import ID_SIZE
from fuss_firmware.ui.dialogs import ask

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.built import Next
    from fuss_firmware.runtime.console import Console

_LOSSES = "fuss_firmware.saves.losses"


def in_the_way(console: Console, players: int) -> Next | None:
    """Where to go instead of dealing a game for so many players, or None to go ahead."""
    say, contents = console.say, console.store.contents
    if not contents.snapshot:  # the usual case, which need not wait for another module
        return None
    if _is_over(console, contents.snapshot):
        return go("ending", players)
    lost = memory.load(_LOSSES).losses_by(contents, log.GAME, bytes(ID_SIZE))
    memory.drop_extras()  # the next board needs their room
    if lost:
        question = say("new_game.replace" if has_board(contents.snapshot) else "new_game.no_board")
        answers = [say("new_game.answer_keep"), say("new_game.answer_replace")]
        if ask(console, say("new_game.replace_heading"), question, answers) != 1:
            return go("title")
    return None


def may_erase(console: Console, tag: int, payload: bytes = b"") -> bool:
    """Count what this record would erase, and ask."""
    from fuss_firmware.saves import losses

    say, lost = console.say, losses.losses_by(console.store.contents, tag, payload)
    names = (
        (losses.SCORES, text("erase.scores")),
        (losses.MEDALS, text("erase.medals")),
        (losses.NIGHT_BESTS, text("erase.night_bests")),
    )
    lines = [say(name) % lost[kind] for kind, name in names if kind in lost]
    if not lines:
        return True
    question = b"\n".join([say("erase.for_good")] + lines)
    answers = [say("erase.answer_keep"), say("erase.answer_erase")]
    return ask(console, say("erase.heading"), question, answers) == 1


def _is_over(console: Console, snapshot: bytes) -> bool:
    """A stored game that has ended gets its score before a new one takes its place.

    `last_game.unscored` could tell too, but would load two more modules on the way to every game.
    """
    if is_finished(console.store.contents):
        return True
    try:
        return has_board(snapshot) and open_waiting_game(console)[1].is_over()
    except Exception:  # a save that cannot be loaded must not stand in the way of a new game
        return False
