"""Where a score stands, in words: among a board's medals, and on its night."""

from __future__ import annotations

from fuss_firmware.assets import formats
from fuss_firmware.built import texts

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.assets.texts import Words


def medal(medals: bytes, best_win: int) -> int:
    """From `layout.UNWON`, for a score of 0, to `layout.GOLD`."""
    return (best_win > 0) + len([least for least in medals if least <= best_win])


def medal_name(say: Words, medal: int) -> bytes:
    return say(texts("medal", formats)[medal])


def next_medal(say: Words, medals: bytes, best_win: int) -> bytes:
    """Nothing after gold."""
    coming = max(medal(medals, best_win) + 1, formats.BRONZE)
    if coming > formats.GOLD:
        return b""
    return say(texts("medal_needs", formats)[coming]) % medals[coming - formats.BRONZE]


def verdict(say: Words, medals: bytes, score: int) -> bytes:
    """The medal that a win has earned, if any, and what the next one needs."""
    earned, coming = medal(medals, score), next_medal(say, medals, score)
    return coming if earned < formats.BRONZE else (medal_name(say, earned) + b"! " + coming).strip()


def par(say: Words, pars: bytes, night: int) -> list[bytes]:
    """The hunter's score, if it is known."""
    return [say("progress.par") % pars[night - 1]] if 0 < night <= len(pars) else []
