"""A position as a small map, for the puzzle booklet."""

from fuss_engine.rules import AWAKE_LEVEL, Position
from fuss_tools.art.sprites import ALIENS, piece
from fuss_tools.boards.plan import Plan
from fuss_tools.paper import inks
from fuss_tools.paper.geometry import Spot
from fuss_tools.paper.lettering import space_number
from fuss_tools.paper.pen import Pen

_RADIUS = 4.8
_FAN = 3.6  # between pieces that share a space


def draw_diagram(pen: Pen, plan: Plan, position: Position, size: Spot) -> None:
    centres = _centres(plan, size)
    for a, b in plan.streets:
        pen.line((centres[a], centres[b]), inks.GRASS, 1.8)
    figures = [
        *zip(("p1", "p2"), position.players, strict=False),
        *zip(ALIENS, position.aliens, strict=False),
    ]
    for space, centre in enumerate(centres):
        with pen.at(centre):
            draw_space(pen, position.level(space) if space < plan.reds else None)
            pen.text(space_number(plan, space), (0, 3.8), 6)
            here = [name for name, at in figures if at == space]
            for place, name in enumerate(here):
                pen.sprite(piece(name), ((place - (len(here) - 1) / 2) * _FAN, -1.5), 0.42)
            if space < plan.reds:
                draw_level(pen, position.level(space))


def draw_space(pen: Pen, level: int | None) -> None:
    """At the origin. A house has a level, and one that is still asleep has a heavy ring."""
    if level is None:
        pen.disc((0, 0), _RADIUS, inks.PAPER, inks.BLUE, 0.45)
    elif level < AWAKE_LEVEL:
        pen.disc((0, 0), _RADIUS + 0.5, inks.RED, inks.INK, 1.1)
    else:
        pen.disc((0, 0), _RADIUS, pen.wash(inks.PALE_RED), inks.DARK_RED, 0.45)


def draw_level(pen: Pen, level: int) -> None:
    """A marker die on the shoulder of the space at the origin."""
    fill, ink = (inks.INK, inks.PAPER) if level < AWAKE_LEVEL else (inks.PAPER, inks.INK)
    pen.box((2.6, -6.6), (4.2, 4.2), fill, inks.INK, rounding=0.7)
    pen.text(str(level), (4.7, -3.35), 9, ink, bold=True)


def _centres(plan: Plan, size: Spot) -> list[Spot]:
    """At one scale for both axes, for the right-hand rule goes by the angles."""
    xs, ys = zip(*plan.points, strict=True)
    spans = max(xs) - min(xs), max(ys) - min(ys)
    scale = min((room - 3 * _RADIUS) / max(span, 1) for room, span in zip(size, spans, strict=True))
    left, top = ((room - span * scale) / 2 for room, span in zip(size, spans, strict=True))
    return [(left + (x - min(xs)) * scale, top + (y - min(ys)) * scale) for x, y in plan.points]
