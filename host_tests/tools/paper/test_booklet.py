import re

import pypdfium2 as pdfium
import pytest

from fuss_tools.cli import main
from fuss_tools.files.languages import find_language
from fuss_tools.paper.texts import has_glyph
from fuss_tools.puzzles.shipped import shipped_solutions
from fuss_tools.records.record import turn_text

SHIPPED = shipped_solutions()
FIRST_PUZZLE_PAGE = 2
MARGIN = 9.5 * 72 / 25.4  # a J hangs a little into the 10 mm


@pytest.fixture(scope="module", params=["en", "hu --paper letter --low-ink"])
def booklet(request, tmp_path_factory):
    path = tmp_path_factory.mktemp("booklet") / "puzzles.pdf"
    words = request.param.split()
    assert main(["print", "--puzzles", "--out", str(path), "--language", *words]) == 0
    pages = list(pdfium.PdfDocument(path.read_bytes()))
    texts = [" ".join(page.get_textpage().get_text_range().split()) for page in pages]
    return find_language(words[0]), pages, texts


def test_every_puzzle_stands_in_order_and_every_answer_comes_after_them(booklet):
    language, _, texts = booklet
    at_the_back = [language.paper["answers.subtitle"] in text for text in texts]
    assert at_the_back == sorted(at_the_back)
    puzzles = " ".join(texts[FIRST_PUZZLE_PAGE : at_the_back.index(True)])
    task = language.paper["booklet.within"].format(turns=r"(\d+)")
    assert re.findall(rf"(\d+)\. {task}", puzzles) == [
        (str(number), str(answered.puzzle.within)) for number, answered in enumerate(SHIPPED, 1)
    ]


def test_each_answer_opens_with_the_proven_action(booklet):
    language, _, texts = booklet
    back = " ".join(text for text in texts if language.paper["answers.subtitle"] in text).lower()
    for number, answered in enumerate(SHIPPED, 1):
        plan = answered.puzzle.plan
        action, *rest = turn_text(plan, answered.line[0]).split(", ")
        word, _, space = action.partition(" ")
        label = f"#{sorted(plan.names).index(space) + 1}" if space else ""
        said = language.paper[f"booklet.{word}"].format(space=label)
        if len(rest) == 2:
            alien = language.paper[f"names.{rest[0].removeprefix('pass ')}"]
            said = language.paper["booklet.passing"].format(action=said, alien=alien)
        assert f" {number}. {said.lower()}." in back


def test_the_text_keeps_inside_the_margins_and_the_font_has_every_letter(booklet):
    language, pages, _ = booklet
    for page in pages:
        for text in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_TEXT], max_depth=1):
            left, bottom, right, top = text.get_bounds()
            assert min(left, bottom, page.get_width() - right, page.get_height() - top) > MARGIN
    assert all(has_glyph(sign) for text in language.paper.values() for sign in text if sign != "\n")


@pytest.mark.parametrize("option", ["--board solo", "--names"])
def test_an_option_of_the_paper_game_is_refused_by_name(fuss, tmp_path, option):
    status, _, said = fuss("print", "--puzzles", *option.split(), "--out", tmp_path / "p.pdf")
    assert (status, option.split()[0] in said, list(tmp_path.iterdir())) == (1, True, [])
