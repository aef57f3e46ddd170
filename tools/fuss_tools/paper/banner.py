"""The night sky at the head of every page, and the credit at its foot."""

import random
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from PIL import Image

from fuss_tools.art.scenery import logo, sky, skyline
from fuss_tools.paper import inks
from fuss_tools.paper.pen import LEFT, Pen
from fuss_tools.paper.sizes import LONG_SIDE, SHORT_SIDE, Point
from fuss_tools.paper.texts import Texts, fitted, text_width

PAGE_SKY = 17.0
_DRAWN_HEIGHT = 27.0  # the banner is drawn at this height, and scaled to the one asked for
_TITLE_LEFT = 68.0
_MOON_ROOM = 20.0
_PIXEL = 0.55


@cache
def blocks_of_flats() -> list[Image.Image]:
    """Four asleep, then the same four awake."""
    return skyline(small=False, mono=False).tiles()


class Banner:
    """The logo and two lines of text in a night sky. The text keeps within `page_width`."""

    def __init__(self, title: str, subtitle: str, page_width: float, height: float) -> None:
        self._zoom = height / _DRAWN_HEIGHT
        room = page_width / self._zoom - _TITLE_LEFT - _MOON_ROOM
        self._title, self._title_size = fitted(title, room, largest=26, smallest=10)
        self._subtitle, self._subtitle_size = fitted(subtitle, room, largest=11, smallest=6)

    def draw_sky(self, pen: Pen, width: float) -> None:
        if pen.low_ink:
            with pen.at((0, 0), scale=self._zoom):
                pen.text("FUSS", (33, 19), 44, inks.GRASS, bold=True)
            return
        width /= self._zoom
        text_end = _TITLE_LEFT + max(
            text_width(self._title, self._title_size, bold=True),
            text_width(self._subtitle, self._subtitle_size),
        )
        moon, *stars = sky(small=False, mono=False).tiles()
        rng = random.Random(0)
        with pen.at((0, 0), scale=self._zoom):
            pen.box((0, 0), (width, _DRAWN_HEIGHT), inks.SKY)
            for x in range(3, int(width - _MOON_ROOM), 7):
                y = rng.uniform(1.8, 12 if x > text_end + 2 else 3.5)
                pen.sprite(rng.choice(stars), (x, y), 0.45)
            pen.sprite(moon, (width - 10, 6.5), _PIXEL)
            for count in range(int((width - text_end - 2) / (30 * _PIXEL))):
                block = blocks_of_flats()[(3, 2, 5, 0, 7, 1, 6, 4)[count % 8]]
                centre = width - (count + 0.5) * 30 * _PIXEL, _DRAWN_HEIGHT - 16 * _PIXEL
                pen.sprite(block, centre, _PIXEL)
            pen.sprite(logo(small=False, mono=False), (33, 14.5), 0.36)

    def draw_text(self, pen: Pen) -> None:
        ink, second_ink = (inks.INK, inks.FAINT) if pen.low_ink else (inks.PAPER, inks.LAMPLIGHT)
        with pen.at((0, 0), scale=self._zoom):
            pen.text(self._title, (_TITLE_LEFT, 14.5), self._title_size, ink, True, LEFT)
            pen.text(self._subtitle, (_TITLE_LEFT, 21), self._subtitle_size, second_ink, align=LEFT)


def draw_credit(pen: Pen, texts: Texts, page_height: float) -> None:
    pen.text(texts("page.credit"), (0, page_height - 0.8), 6.5, inks.FAINT, align=LEFT)


def draw_heading(pen: Pen, text: str, baseline: Point) -> None:
    pen.text(text, baseline, 10.5, inks.DARK_RED, bold=True, align=LEFT)


@contextmanager
def titled_page(pen: Pen, texts: Texts, section: str) -> Iterator[None]:
    """An upright page, whose title and subtitle are in that section of the texts."""
    with pen.page():
        banner = Banner(
            texts(f"{section}.title"), texts(f"{section}.subtitle"), SHORT_SIDE, PAGE_SKY
        )
        banner.draw_sky(pen, SHORT_SIDE)
        banner.draw_text(pen)
        yield
        draw_credit(pen, texts, LONG_SIDE)
