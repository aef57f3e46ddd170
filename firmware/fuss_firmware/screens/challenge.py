"""A board and a night that a friend has sent. Only a link to the web page leads here."""

from __future__ import annotations

from fuss_engine.house_rules import HouseRules
from fuss_firmware.assets.board_list import list_boards
from fuss_firmware.assets.texts import translate
from fuss_firmware.game.setup import start_game
from fuss_firmware.runtime.routes import go
from fuss_firmware.saves.contents import ID_SIZE
from fuss_firmware.ui.dialogs import ask
from fuss_firmware.ui.save_warnings import detour_for_waiting_game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.runtime.console import Console
    from fuss_firmware.runtime.routes import Route


def show(console: Console, *link: int) -> Route:
    """`link` is the board's id, the night in two bytes (0 for any), and the packed house rules."""
    board_id = bytes(link[:ID_SIZE])
    night = int.from_bytes(bytes(link[ID_SIZE : ID_SIZE + 2]), "big")
    house_rules = HouseRules.unpack(bytes(link[ID_SIZE + 2 :]))
    for board in list_boards():
        if board.id == board_id:
            text = board.name
            if night:
                text += b"\n" + translate("challenge.night") % night
            answers = [translate("challenge.answer_play"), translate("challenge.answer_leave")]
            if ask(console, translate("challenge.heading"), text, answers) != 0:
                break
            if instead := detour_for_waiting_game(console, board.players):
                return instead
            start_game(console, board_id, night, house_rules)
            return go("game")
    return go("title")
