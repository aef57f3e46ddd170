"""The questions before anything in the save is replaced or erased."""

from __future__ import annotations

from fuss_firmware.assets.texts import translate
from fuss_firmware.built import TINY, text_id
from fuss_firmware.game.saved import has_board, is_finished, open_waiting_game
from fuss_firmware.runtime.routes import go
from fuss_firmware.ui.dialogs import ask

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route


def detour_for_waiting_game(console: Console, then: int) -> Route | None:
    """Where to go instead of starting a game, or None to go ahead. See `routes` for `then`."""
    snapshot = console.store.contents.snapshot
    if not snapshot:
        return None
    if has_ended(console, snapshot):
        return go("ending", then)
    question = translate("new_game.replace" if has_board(snapshot) else "new_game.no_board")
    answers = [translate("new_game.answer_keep"), translate("new_game.answer_replace")]
    if ask(console, translate("new_game.replace_heading"), question, answers) != 1:
        return go("title")
    return None


def may_erase(console: Console, tag: int, payload: bytes = b"") -> bool:
    """Count what this record would erase, and ask."""
    from fuss_firmware.saves import losses

    lost = losses.losses_by(console.store.contents, tag, payload)
    names = (
        (losses.SCORES, text_id("erase.scores")),
        (losses.MEDALS, text_id("erase.medals")),
        (losses.ESTATES, text_id("erase.estates")),
        (losses.NIGHT_BESTS, text_id("erase.night_bests")),
    )
    lines = [translate(name) % lost[kind] for kind, name in names if kind in lost]
    if not lines:
        return True
    question = b"\n".join(([translate("erase.for_good")] + lines)[-4 if TINY else 0 :])
    answers = [translate("erase.answer_keep"), translate("erase.answer_erase")]
    return ask(console, translate("erase.heading"), question, answers) == 1


def has_ended(console: Console, snapshot: bytes) -> bool:
    """A stored game that has ended gets its score before a new one takes its place.

    `last_game.unscored` could tell too, but would load two more modules on the way to every game.
    """
    if is_finished(console.store.contents):
        return True
    try:
        return has_board(snapshot) and open_waiting_game(console)[1].is_over()
    except Exception:  # a save that cannot be loaded must not stand in the way of a new game
        return False
