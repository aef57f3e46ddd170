"""The puzzle booklet: how to play, the puzzles set by set, and the answers at the back."""

from fuss_engine import rules
from fuss_engine.rules import AWAKE_LEVEL, Position
from fuss_tools.art.sprites import ALIENS, piece
from fuss_tools.boards.plan import Plan
from fuss_tools.paper import inks
from fuss_tools.paper.banner import PAGE_SKY, draw_heading, titled_page
from fuss_tools.paper.pen import LEFT, RIGHT, Pen
from fuss_tools.paper.rules_page import draw_rules_page
from fuss_tools.paper.sizes import SHORT_SIDE, Point
from fuss_tools.paper.texts import Texts, space_number
from fuss_tools.puzzles.puzzle import THEMES, Puzzle
from fuss_tools.puzzles.shipped import Solution, shipped_solutions
from fuss_tools.records.record import ACTION_WORDS, ROLLS, Turn

Numbered = list[tuple[int, Solution]]

_PUZZLES_A_PAGE, _PUZZLE_HEIGHT = 3, 79.0
_ANSWERS_A_PAGE, _ANSWER_HEIGHT = 15, 15.5
_CAPTION_WIDTH = 44.0
_KEY = (("asleep", 1), ("awake", 3), ("street", None))

_SPACE_RADIUS = 4.8
_PIECE_SPACING = 3.6  # between pieces that share a space


def make_booklet(paper: str, language: str, low_ink: bool = False) -> bytes:
    texts = Texts(language)
    pen = Pen(texts, texts("booklet.document"), paper, low_ink)
    everything = list(enumerate(shipped_solutions(), 1))
    sets = {theme: [item for item in everything if item[1].theme == theme] for theme in THEMES}
    _draw_front_page(pen, texts, sets)
    draw_rules_page(pen, texts)
    for theme, numbered in sets.items():
        for page in _pages(numbered, _PUZZLES_A_PAGE):
            with titled_page(pen, texts, f"sets.{theme}"):
                for row, (number, solution) in enumerate(page):
                    with pen.at((0, PAGE_SKY + 1 + row * _PUZZLE_HEIGHT)):
                        _draw_puzzle(pen, texts, number, solution.puzzle)
    for page in _pages(everything, _ANSWERS_A_PAGE):
        with titled_page(pen, texts, "answers"):
            for row, (number, solution) in enumerate(page):
                with pen.at((0, PAGE_SKY + 3 + row * _ANSWER_HEIGHT)):
                    pen.text(f"{number}.", (8, 3.6), 10.5, inks.DARK_RED, True, RIGHT)
                    pen.paragraph(_answer(texts, solution), (11, 0), SHORT_SIDE - 11, 9)
    return pen.pdf()


def _pages(numbered: Numbered, size: int) -> list[Numbered]:
    return [numbered[at : at + size] for at in range(0, len(numbered), size)]


def _draw_front_page(pen: Pen, texts: Texts, sets: dict[str, Numbered]) -> None:
    with titled_page(pen, texts, "booklet"):
        y = PAGE_SKY + 4
        for paragraph in texts("booklet.how").strip().split("\n"):
            y = pen.paragraph(paragraph, (0, y + 2.5), SHORT_SIDE, 11)
        for column, (name, level) in enumerate(_KEY):
            with pen.at((7 + column * SHORT_SIDE / len(_KEY), y + 14)):
                _draw_space(pen, level)
                if level:
                    _draw_level(pen, level)
                pen.paragraph(texts(f"booklet.{name}"), (9, -4), 44, 9)
        y += 24
        for theme, numbered in sets.items():
            span = f"{numbered[0][0]}–{numbered[-1][0]}"
            draw_heading(pen, f"{span}: {texts(f'sets.{theme}.title')}", (0, y + 9))
            y = pen.paragraph(texts(f"sets.{theme}.idea"), (0, y + 10.5), SHORT_SIDE, 11)


def _draw_puzzle(pen: Pen, texts: Texts, number: int, puzzle: Puzzle) -> None:
    plan, start = puzzle.plan, puzzle.start
    pen.text(f"{number}.", (0, 9), 20, inks.DARK_RED, True, LEFT)
    pen.text(texts("booklet.within", turns=puzzle.within), (0, 14.5), 10.5, bold=True, align=LEFT)
    pen.text(plan.title(texts.language), (0, 19), 8.5, inks.FAINT, align=LEFT)
    y = 20.0
    for player, space in enumerate(start.players):
        name = texts(f"names.p{player + 1}") if plan.players == 2 else texts("booklet.you")
        figures = [(f"p{player + 1}", name, space, 0)] + [
            (ALIENS[alien], texts(f"names.{ALIENS[alien]}"), start.aliens[alien], 4)
            for alien in start.chasers(player)
        ]
        for figure, name, at, indent in figures:
            y += 5.5
            pen.sprite(piece(figure), (indent + 2.5, y - 1.1), 0.32)
            pen.text(name, (indent + 6.5, y), 8.5, bold=not indent, align=LEFT)
            pen.text(space_number(plan, at), (34, y), 8.5, align=RIGHT)
    if plan.players == 2:
        note = texts("booklet.pair", first=start.mover + 1, panic=start.panic)
        pen.paragraph(note, (0, y + 3), _CAPTION_WIDTH, 8.5)
    with pen.at((_CAPTION_WIDTH, 1)):
        _draw_diagram(pen, plan, start, (SHORT_SIDE - _CAPTION_WIDTH, _PUZZLE_HEIGHT - 3))
    pen.line([(0, _PUZZLE_HEIGHT - 1), (SHORT_SIDE, _PUZZLE_HEIGHT - 1)], inks.GRASS)


def _answer(texts: Texts, solution: Solution) -> str:
    plan, trap = solution.puzzle.plan, solution.trap
    first = _choice(texts, plan, solution.line[0])
    opening = f"<b>{first[0].upper()}{first[1:]}.</b>"
    if trap:
        action = _choice(texts, plan, trap)
        if trap.roll is None:
            opening += " " + texts("booklet.too_slow", action=action)
        else:
            opening += " " + texts("booklet.refuted", action=action, roll=_roll(texts, trap.roll))
    turns = (
        f"<b>{number}.</b>\u00a0{_choice(texts, plan, turn)}"
        + ("" if turn.roll is None else f" ({_roll(texts, turn.roll, turn.order)})")
        for number, turn in enumerate(solution.line, 1)
    )
    return f"{opening}<br/>{' '.join(turns)}."


def _choice(texts: Texts, plan: Plan, turn: Turn) -> str:
    space = space_number(plan, turn.action & rules.SPACE)
    action = texts(f"booklet.{ACTION_WORDS[turn.action & rules.KIND]}", space=space)
    if turn.passed is None:
        return action
    return texts("booklet.passing", action=action, alien=texts(f"names.{ALIENS[turn.passed]}"))


def _roll(texts: Texts, roll: int, order: tuple[int, ...] = ()) -> str:
    face, *groups = (texts(f"names.{ROLLS[word]}") for word in (roll, *order))
    return f"{face}: {', '.join(groups)}" if groups else face


def _draw_diagram(pen: Pen, plan: Plan, position: Position, size: Point) -> None:
    """A position as a small map."""
    centres = _centres(plan, size)
    for a, b in plan.streets:
        pen.line((centres[a], centres[b]), inks.GRASS, 1.8)
    figures = [
        *zip(("p1", "p2"), position.players, strict=False),
        *zip(ALIENS, position.aliens, strict=False),
    ]
    for space, centre in enumerate(centres):
        with pen.at(centre):
            _draw_space(pen, position.level(space) if space < plan.reds else None)
            pen.text(space_number(plan, space), (0, 3.8), 6)
            here = [name for name, at in figures if at == space]
            for place, name in enumerate(here):
                pen.sprite(
                    piece(name), ((place - (len(here) - 1) / 2) * _PIECE_SPACING, -1.5), 0.42
                )
            if space < plan.reds:
                _draw_level(pen, position.level(space))


def _draw_space(pen: Pen, level: int | None) -> None:
    """At the origin. A house has a level, and one that is still asleep has a heavy ring."""
    if level is None:
        pen.disc((0, 0), _SPACE_RADIUS, inks.PAPER, inks.BLUE, 0.45)
    elif level < AWAKE_LEVEL:
        pen.disc((0, 0), _SPACE_RADIUS + 0.5, inks.RED, inks.INK, 1.1)
    else:
        pen.disc((0, 0), _SPACE_RADIUS, pen.background(inks.PALE_RED), inks.DARK_RED, 0.45)


def _draw_level(pen: Pen, level: int) -> None:
    """A marker die at the upper right of the space at the origin."""
    fill, ink = (inks.INK, inks.PAPER) if level < AWAKE_LEVEL else (inks.PAPER, inks.INK)
    pen.box((2.6, -6.6), (4.2, 4.2), fill, inks.INK, rounding=0.7)
    pen.text(str(level), (4.7, -3.35), 9, ink, bold=True)


def _centres(plan: Plan, size: Point) -> list[Point]:
    """At one scale for both axes, since the right-hand rule depends on the angles."""
    xs, ys = zip(*plan.points, strict=True)
    spans = max(xs) - min(xs), max(ys) - min(ys)
    scale = min(
        (room - 3 * _SPACE_RADIUS) / max(span, 1) for room, span in zip(size, spans, strict=True)
    )
    left, top = ((room - span * scale) / 2 for room, span in zip(size, spans, strict=True))
    return [(left + (x - min(xs)) * scale, top + (y - min(ys)) * scale) for x, y in plan.points]
