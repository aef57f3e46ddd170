"""The puzzle booklet: how to play, the puzzles set by set, and the answers at the back."""

import io

from fuss_engine import rules
from fuss_tools.art.sprites import ALIENS, piece
from fuss_tools.boards.plan import Plan
from fuss_tools.paper import inks
from fuss_tools.paper.banner import PAGE_SKY, draw_heading, titled_page
from fuss_tools.paper.diagram import draw_diagram, draw_level, draw_space
from fuss_tools.paper.kit import document
from fuss_tools.paper.lettering import space_number
from fuss_tools.paper.pen import LEFT, RIGHT, Pen
from fuss_tools.paper.rules_page import draw_rules_page
from fuss_tools.paper.sizes import SHORT_SIDE
from fuss_tools.paper.texts import Texts
from fuss_tools.puzzles.answers import Answered, answered_puzzles
from fuss_tools.puzzles.puzzle import Puzzle
from fuss_tools.puzzles.themes import THEMES
from fuss_tools.records.record import ACTION_WORDS, ROLLS, Turn

Numbered = list[tuple[int, Answered]]

_PUZZLES_A_PAGE, _PUZZLE_HEIGHT = 3, 79.0
_ANSWERS_A_PAGE, _ANSWER_HEIGHT = 15, 15.5
_CAPTION_WIDTH = 44.0
_KEY = (("asleep", 1), ("awake", 3), ("street", None))


def make_booklet(paper: str, language: str, low_ink: bool = False) -> bytes:
    texts, file = Texts(language), io.BytesIO()
    with document(file, texts, texts("booklet.document"), paper, low_ink) as pen:
        _draw_booklet(pen, texts)
    return file.getvalue()


def _draw_booklet(pen: Pen, texts: Texts) -> None:
    everything = list(enumerate(answered_puzzles(), 1))
    sets = {theme: [item for item in everything if item[1].theme == theme] for theme in THEMES}
    _draw_front_page(pen, texts, sets)
    draw_rules_page(pen, texts)
    for theme, numbered in sets.items():
        for part in _parts(numbered, _PUZZLES_A_PAGE):
            with titled_page(pen, texts, f"sets.{theme}"):
                for row, (number, answered) in enumerate(part):
                    with pen.at((0, PAGE_SKY + 1 + row * _PUZZLE_HEIGHT)):
                        _draw_puzzle(pen, texts, number, answered.puzzle)
    for part in _parts(everything, _ANSWERS_A_PAGE):
        with titled_page(pen, texts, "answers"):
            for row, (number, answered) in enumerate(part):
                with pen.at((0, PAGE_SKY + 3 + row * _ANSWER_HEIGHT)):
                    pen.text(f"{number}.", (8, 3.6), 10.5, inks.DARK_RED, True, RIGHT)
                    pen.paragraph(_answer(texts, answered), (11, 0), SHORT_SIDE - 11, 9)


def _parts(numbered: Numbered, size: int) -> list[Numbered]:
    return [numbered[at : at + size] for at in range(0, len(numbered), size)]


def _draw_front_page(pen: Pen, texts: Texts, sets: dict[str, Numbered]) -> None:
    with titled_page(pen, texts, "booklet"):
        y = PAGE_SKY + 4
        for paragraph in texts("booklet.how").strip().split("\n"):
            y = pen.paragraph(paragraph, (0, y + 2.5), SHORT_SIDE, 11)
        for column, (name, level) in enumerate(_KEY):
            with pen.at((7 + column * SHORT_SIDE / len(_KEY), y + 14)):
                draw_space(pen, level)
                if level:
                    draw_level(pen, level)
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
        cast = [(f"p{player + 1}", name, space, 0)] + [
            (ALIENS[alien], texts(f"names.{ALIENS[alien]}"), start.aliens[alien], 4)
            for alien in start.chasers(player)
        ]
        for figure, name, at, indent in cast:
            y += 5.5
            pen.sprite(piece(figure), (indent + 2.5, y - 1.1), 0.32)
            pen.text(name, (indent + 6.5, y), 8.5, bold=not indent, align=LEFT)
            pen.text(space_number(plan, at), (34, y), 8.5, align=RIGHT)
    if plan.players == 2:
        note = texts("booklet.pair", first=start.mover + 1, panic=start.panic)
        pen.paragraph(note, (0, y + 3), _CAPTION_WIDTH, 8.5)
    with pen.at((_CAPTION_WIDTH, 1)):
        draw_diagram(pen, plan, start, (SHORT_SIDE - _CAPTION_WIDTH, _PUZZLE_HEIGHT - 3))
    pen.line([(0, _PUZZLE_HEIGHT - 1), (SHORT_SIDE, _PUZZLE_HEIGHT - 1)], inks.GRASS)


def _answer(texts: Texts, answered: Answered) -> str:
    plan, trap = answered.puzzle.plan, answered.trap
    first = _choice(texts, plan, answered.line[0])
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
        for number, turn in enumerate(answered.line, 1)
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
