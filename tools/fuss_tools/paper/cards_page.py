"""The page of flat pieces: movement cards, panic tiles and portrait discs."""

from fuss_tools.art.sprites import ALIENS, piece
from fuss_tools.paper import inks
from fuss_tools.paper.banner import draw_heading, titled_page
from fuss_tools.paper.pen import CENTRE, Pen
from fuss_tools.paper.sizes import CARD_HEIGHT, CARD_WIDTH, PANIC_TILE, PORTRAIT
from fuss_tools.paper.texts import Texts

_CARDS = (*ALIENS, "all", "all", "none", "none")
_PANIC_TILES = 8
_LEFT, _TOP = 0.5, 26.0


def draw_cards_page(pen: Pen, texts: Texts) -> None:
    with titled_page(pen, texts, "cards"):
        draw_heading(pen, texts("cards.cards"), (0, _TOP - 3))
        for number, name in enumerate(_CARDS):  # edge to edge, so that one cut serves two
            row, column = divmod(number, 4)
            with pen.at((_LEFT + column * CARD_WIDTH, _TOP + row * CARD_HEIGHT)):
                _draw_card(pen, texts, name)
        left, top = _LEFT + 4 * (CARD_WIDTH - PANIC_TILE), _TOP + 2 * CARD_HEIGHT + 14
        draw_heading(pen, texts("cards.panic_tiles"), (left, top - 3))
        for number in range(_PANIC_TILES):
            row, column = divmod(number, 4)
            with pen.at((left + column * PANIC_TILE, top + row * PANIC_TILE)):
                _draw_panic_tile(pen, texts)
        draw_heading(pen, texts("cards.portraits"), (0, 221.5))
        for number, name in enumerate(ALIENS):
            with pen.at((_LEFT + PORTRAIT / 2 + number * (PORTRAIT + 4), 224.5 + PORTRAIT / 2)):
                _draw_portrait(pen, texts, name)


def _draw_card(pen: Pen, texts: Texts, name: str) -> None:
    middle = CARD_WIDTH / 2
    pen.box((0, 0), (CARD_WIDTH, CARD_HEIGHT), edge=inks.INK)
    pen.box((2.5, 2.5), (CARD_WIDTH - 5, CARD_HEIGHT - 5), inks.colour_of(name), rounding=3)
    pen.box((4, 4), (CARD_WIDTH - 8, CARD_HEIGHT - 8), pen.wash(inks.tint_of(name)), rounding=1.8)
    pen.text(texts(f"names.{name}"), (middle, 12.5), 15, bold=True)
    pen.sprite(piece(name), (middle, 30.5), 1.75)
    meaning = texts(f"cards.{'one' if name in ALIENS else name}")
    pen.paragraph(meaning, (5.5, 48), CARD_WIDTH - 11, 8, CENTRE)


def _draw_panic_tile(pen: Pen, texts: Texts) -> None:
    """The diamond is the handheld's sign for panic."""
    middle = PANIC_TILE / 2
    pen.box((0, 0), (PANIC_TILE, PANIC_TILE), pen.wash(inks.LAMPLIGHT), inks.INK)
    pen.shape([(middle, 2), (middle + 6, 8), (middle, 14), (middle - 6, 8)], inks.DARK_RED)
    pen.text("!", (middle, 10.4), 18, inks.PAPER, bold=True)
    pen.text(texts("cards.panic"), (middle, 18.4), 9, bold=True)


def _draw_portrait(pen: Pen, texts: Texts, name: str) -> None:
    pen.disc((0, 0), PORTRAIT / 2, inks.colour_of(name), inks.INK)
    pen.disc((0, 0), PORTRAIT / 2 - 1.5, pen.wash(inks.tint_of(name)))
    pen.sprite(piece(name), (0, -2.3), 0.9)
    pen.text(texts(f"names.{name}"), (0, 8.6), 8.5, bold=True)
