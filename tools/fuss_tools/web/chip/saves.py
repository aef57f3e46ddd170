"""What the page needs to know of a save, found out by the firmware's own code.

That code is imported inside functions, because each restart unloads it. The build may inline its
constants, so those come from FACTS.
"""

from __future__ import annotations

from fuss_tools.web.chip import FACTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.game.state import Game
    from fuss_firmware.saves.contents import Contents

BLANK: bytes = b"\xff" * FACTS["save_size"]
_SETTINGS, _RESUME = FACTS["settings_tag"], FACTS["resume_tag"]


def _contents(sector: bytes) -> Contents:
    from fuss_firmware.saves.contents import Contents

    return Contents(sector)


def _sector_of(contents: Contents) -> bytes:
    from fuss_firmware.saves.rewrite import shortest_log

    image = shortest_log(contents)
    return image + BLANK[len(image) :]


def load_error(sector: bytes) -> str:
    """The name of the page's text that says why this cannot be loaded, or an empty string."""
    contents = _contents(sector)
    if contents.from_newer_release:
        return "newer_save"
    return "not_a_save" if contents.format is None and contents.is_empty() else ""


def losses(before: bytes, after: bytes) -> dict[int, int]:
    from fuss_firmware.saves.losses import losses

    return losses(_contents(before), _contents(after))


def repaired(sector: bytes) -> bytes:
    from fuss_firmware.saves.rewrite import is_flawless

    return sector if is_flawless(sector) else _sector_of(_contents(sector))


def resuming(sector: bytes, place: bytes, language: int) -> bytes:
    """A save that opens at `place`. That skips the welcome, so a new player gets `language`."""
    contents = _contents(sector)
    if contents.from_newer_release:
        return sector
    if not contents.fact(_SETTINGS):
        contents.apply(_SETTINGS, bytes(FACTS["first_settings"][language]))
    contents.apply(_RESUME, place)
    resumed = _sector_of(contents)
    return resumed if len(resumed) == len(BLANK) else sector


def language_in(sector: bytes) -> int | None:
    settings = _contents(sector).fact(_SETTINGS)
    return int(settings[FACTS["language_byte"]]) if settings else None


def finished_game(sector: bytes) -> Game | None:
    """The saved game, if it has ended and has yet to get its score."""
    from fuss_firmware.assets.boards import Boards
    from fuss_firmware.game.replay import replay, restored

    contents = _contents(sector)
    if not contents.snapshot:
        return None
    try:
        file = Boards().open(contents.snapshot[: FACTS["id_size"]])
        game = restored(contents.snapshot, file.board)
        replay(game, contents.moves)
    except Exception:  # its board is not here, or it is damaged; the firmware deals with both
        return None
    return game if game.is_over() else None
