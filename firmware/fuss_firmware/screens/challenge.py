"""A board and a night that a friend has sent. Only a link to the web page leads here."""

from __future__ import annotations

from fuss_firmware.built import go
from fuss_firmware.menus.dialogs import ask
from fuss_firmware.menus.replacing import in_the_way
from fuss_firmware.saves.contents import ID_SIZE
from fuss_firmware.saves.dealing import deal

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.built import Next
    from fuss_firmware.console import Console


def show(console: Console, *link: int) -> Next:
    """`link` is the board's id, and then the night in two bytes; 0 for any."""
    say, board_id, night = console.say, bytes(link[:ID_SIZE]), link[-2] << 8 | link[-1]
    for board in console.shelf.listings(say.language):
        if board.id == board_id:
            text = board.name + b"\n" + say("challenge.night") % night if night else board.name
            answers = [say("challenge.answer_play"), say("challenge.answer_leave")]
            if ask(console, say("challenge.heading"), text, answers) != 0:
                break
            if instead := in_the_way(console, board.players):
                return instead
            deal(console, board_id, night)
            return go("game")
    return go("title")
