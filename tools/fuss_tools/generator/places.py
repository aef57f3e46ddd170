"""The kinds of place. Each draws its main streets and its scenery on an empty sketch."""

from collections.abc import Callable

from fuss_tools.generator.sketch import Sketch


def ring(sketch: Sketch) -> None:
    """One road round a pond, and a back street or two outside it."""
    left = sketch.rng.randint(1, 2)
    right = max(left + 3, sketch.right - sketch.rng.choice((0, 2)))
    middle = sketch.bottom // 2
    sketch.loop(left, 0, right, sketch.bottom, roundness=1)
    sketch.street((1, middle), (left, middle))
    sketch.cover("water", left + 0.5, 0.5, right - 0.5, sketch.bottom - 0.5)
    if right + 1 < sketch.right:
        ends = (right - 1, 0), (sketch.right, 0), (sketch.right, middle + 1), (right, middle + 1)
        sketch.street(*ends)
    sketch.add_dead_ends(2)


def square(sketch: Sketch) -> None:
    """Four roads meet on a paved square, and back streets join some of them."""
    x, y = (sketch.right + 1) // 2, sketch.bottom // 2
    right, bottom = sketch.right, sketch.bottom
    sketch.cover("paving", x - 1.5, y - 1.5, x + 1.5, y + 1.5)
    sketch.street((x - 1, y), (x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y))
    ends = (1, y), (x, 0), (right, y), (x, bottom)
    for inner, end in zip(((x - 1, y), (x, y - 1), (x + 1, y), (x, y + 1)), ends, strict=True):
        sketch.street(inner, end)
    corners = (1, 0), (right, 0), (right, bottom), (1, bottom)
    for side in sketch.rng.sample(range(4), sketch.rng.randint(2, 4)):
        sketch.street(ends[side], corners[side], ends[(side + 1) % 4])


def bridge(sketch: Sketch) -> None:
    """Two banks with a loop each, and one or two ways across."""
    river, bottom = (sketch.right + 1) // 2, sketch.bottom
    sketch.cover("water", river - 0.5, -1, river + 0.5, bottom + 1)
    sketch.loop(1, 0, river - 1, bottom, roundness=0.3)
    sketch.loop(river + 1, 0, sketch.right, bottom, roundness=0.5)
    for y in sketch.rng.choice(((bottom // 2,), (1, bottom - 1))):
        sketch.street((river - 1, y), (river + 1, y))


def closes(sketch: Sketch) -> None:
    """One narrow loop, with dead ends all along it."""
    sketch.loop(1, 1, sketch.right - 1, max(2, sketch.bottom - 1), roundness=0.4)
    sketch.add_lanes(1, diagonal_share=0)
    sketch.add_dead_ends(sketch.right)


def terraces(sketch: Sketch) -> None:
    """Long rows, joined like the courses of a brick wall."""
    rows = range(0, sketch.bottom + 1, 2)
    for y in rows:
        sketch.street((1, y), (sketch.right, y))
    for y in rows[:-1]:
        first = 1 + y // 2 % 2
        for x in range(first, sketch.right + 1, sketch.rng.choice((2, 3, 3))):
            sketch.street((x, y), (x, y + 2))


def crescents(sketch: Sketch) -> None:
    """A high street, with a bow round a green on either side of it."""
    y, rng = sketch.bottom // 2, sketch.rng
    sketch.street((1, y), (sketch.right, y))
    for edge, side in ((0, -1), (sketch.bottom, 1)):
        left = rng.randint(1, max(1, sketch.right - 5))
        right = rng.randint(left + 4, sketch.right)
        shoulder = edge - side
        bow = (left, shoulder), (left + 1, edge), (right - 1, edge), (right, shoulder)
        sketch.street((left, y), *bow, (right, y))
        top = min(y, edge) + 0.5
        sketch.cover("lawn", left + 1, top, right - 1, top + abs(edge - y) - 1)


def woods(sketch: Sketch) -> None:
    """Loops round two copses, which touch like a figure of eight."""
    waist, bottom, rng = (sketch.right + 1) // 2, sketch.bottom, sketch.rng
    for left, right in ((1, waist), (waist, sketch.right)):
        top = rng.randint(0, bottom - 3)
        low = rng.randint(top + 3, bottom)
        sketch.loop(left, top, right, low, roundness=0.8)
        sketch.cover("woods", left + 0.5, top + 0.5, right - 0.5, low - 0.5)
    sketch.add_dead_ends(2)


def harbour(sketch: Sketch) -> None:
    """A quay with piers, and the town behind it."""
    quay, rng = sketch.bottom - 1, sketch.rng
    sketch.cover("water", -1, quay + 0.5, sketch.right + 1, sketch.bottom + 1)
    sketch.loop(1, 0, sketch.right, quay, roundness=0.4)
    for x in range(rng.randint(2, 3), sketch.right, 2):
        sketch.street((x, quay), (x, sketch.bottom))
    sketch.add_lanes(1)


def railway(sketch: Sketch) -> None:
    """Two neighbourhoods, with level crossings between them."""
    y, right, rng = sketch.bottom // 2, sketch.right, sketch.rng
    sketch.cover("rails", -1, y - 0.5, right + 1, y + 0.5)
    sketch.loop(1, 0, right - rng.randint(0, 2), y - 1)
    sketch.loop(rng.randint(1, 3), y + 1, right, sketch.bottom)
    for x in (rng.randint(2, 3), rng.randint(right - 2, right - 1)):
        sketch.street((x, y - 1), (x, y + 1))


def old_town(sketch: Sketch) -> None:
    """Crooked alleys within a wall, on cobbles."""
    sketch.loop(1, 0, sketch.right, sketch.bottom, roundness=1)
    x, y = sketch.rng.randint(3, sketch.right - 2), sketch.bottom // 2
    sketch.street((x - 1, 0), (x, 1), (x, y), (x + 1, y + 1), (x + 1, sketch.bottom))
    sketch.add_lanes(2, diagonal_share=0.7)
    sketch.cover("paving", 0.5, -0.5, sketch.right + 0.5, sketch.bottom + 0.5)


PLACES: dict[str, Callable[[Sketch], None]] = {
    place.__name__.replace("_", "-"): place
    for place in (
        ring,
        square,
        bridge,
        closes,
        terraces,
        crescents,
        woods,
        harbour,
        railway,
        old_town,
    )
}
