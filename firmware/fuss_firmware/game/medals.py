"""Where a score stands, in words: among a board's medals, and on its night."""

from fuss_firmware.assets import formats
from fuss_firmware.assets.texts import translate
from fuss_firmware.built import glyphs, text_ids, tile
from fuss_firmware.ui.line import icon


def medal(medals: bytes, best_win: int) -> int:
    """From `formats.UNWON`, for a score of 0, to `formats.GOLD`."""
    if not best_win:
        return formats.UNWON
    return formats.WIN + len([least for least in medals if least <= best_win])


def medal_name(medal: int) -> bytes:
    return translate(text_ids("medal", "unwon win bronze silver gold")[medal])


def medal_icon(medal: int) -> bytes:
    """Two cells wide."""
    if medal < formats.BRONZE:
        return glyphs(" ✓") if medal else b"  "
    return icon(tile("pieces.medal") + medal - formats.BRONZE)


def next_medal(medals: bytes, best_win: int) -> bytes:
    """Nothing after gold."""
    coming = max(medal(medals, best_win) + 1, formats.BRONZE)
    if coming > formats.GOLD:
        return b""
    metal = coming - formats.BRONZE
    return translate(text_ids("medal_needs", "bronze silver gold")[metal]) % medals[metal]


def verdict(medals: bytes, score: int) -> bytes:
    """The medal that a win has earned, if any, and what the next one needs."""
    earned, coming = medal(medals, score), next_medal(medals, score)
    if earned < formats.BRONZE:
        return coming
    return medal_icon(earned) + b" " + (coming or medal_name(earned) + b"!")


def par(pars: bytes, night: int) -> list[bytes]:
    """The hunter's score, if it is known and the hunter won."""
    score = pars[night - 1] if 0 < night <= len(pars) else 0
    return [translate("progress.par") % score] if score else []
