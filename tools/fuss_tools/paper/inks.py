"""The paper game's colours: the handheld's, lightened to save ink."""

from PIL import ImageColor

from fuss_tools.art.font import PIECES
from fuss_tools.art.sprites import PALETTE

PAPER = "#ffffff"
INK = PALETTE["n"]
FAINT = "#585878"
SKY = "#484c88"
GROUND = "#dde1f3"
GRASS = "#b4bddc"
KERB, ROAD, ROAD_PAINT = "#f4f5fc", "#586088", "#dde1f3"
RED, DARK_RED = "#f86450", PALETTE["R"]
PALE_RED = "#fee4e0"
BLUE = "#2860d8"
BEAM, ARROW = "#c4f4fc", "#086878"
LAMPLIGHT = "#fdf6cc"
GLUE = "#e4e4e4"

# White would not show on paper, so the white alien and the white face are framed in silver.
_LETTERS = dict(zip(PIECES, "rygbdsdsmc", strict=True))


def colour_of(piece: str) -> str:
    return PALETTE[_LETTERS[piece]]


def tint_of(piece: str) -> str:
    """The piece's colour, pale enough to write on."""
    channels = ImageColor.getrgb(colour_of(piece))
    return "#" + "".join(f"{255 - (255 - channel) // 5:02x}" for channel in channels)
