"""What the page needs to know of a save, found out by the firmware's own code.

That code is imported inside functions, because each restart unloads it. The build may inline its
constants, so those come from FACTS.
"""

from __future__ import annotations

from fuss_tools.web.chip import FACTS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.saves.contents import Contents

BLANK: bytes = b"\xff" * FACTS["save_size"]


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


def is_damaged(sector: bytes) -> bool:
    """An older format is whole as it is, and a newer one cannot be judged."""
    from fuss_firmware.saves.rewrite import is_flawless

    is_ours = _contents(sector).format in (None, FACTS["save_format"])
    return is_ours and sector != BLANK and not is_flawless(sector)


def repaired(sector: bytes) -> bytes:
    from fuss_firmware.saves.rewrite import is_flawless

    return sector if is_flawless(sector) else _sector_of(_contents(sector))


def language_and_achievements(sector: bytes) -> tuple[int | None, int]:
    """The language if one has been chosen, and the count of finished games and solved puzzles."""
    from fuss_firmware.saves.progress import games_played

    contents = _contents(sector)
    settings, puzzles = contents.fact(FACTS["settings_tag"]), contents.fact(FACTS["puzzles_tag"])
    solved = sum([bin(bits).count("1") for bits in puzzles])
    return settings[FACTS["language_byte"]] if settings else None, games_played(contents) + solved
