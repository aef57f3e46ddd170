import ctypes
import itertools
import math
import os
import random
import re
from collections import Counter
from dataclasses import replace

import pypdfium2 as pdfium
import pytest
import tomli_w
from PIL import ImageOps, ImageStat

from fuss_tools.boards.files import find_board, read_board, shipped_boards
from fuss_tools.boards.plan import build_table, distance_to_segment
from fuss_tools.cli import main
from fuss_tools.errors import FussError
from fuss_tools.files.languages import languages
from fuss_tools.paper import kit, sizes
from fuss_tools.paper.board_layout import lay_out
from fuss_tools.paper.texts import has_glyph

MM = 72 / 25.4
RULES, SOLO, DUO, CARDS, FOLDING = range(5)
OLD_KIT = "%PDF-1.4 /Author (FUSS)"


def printed(folder, *options):
    assert main(["print", *map(str, options), "--out", str(folder / "kit.pdf")]) == 0
    return pdfium.PdfDocument((folder / "kit.pdf").read_bytes())


@pytest.fixture(scope="module")
def english(tmp_path_factory):
    return printed(tmp_path_factory.mktemp("en"))


@pytest.fixture(scope="module")
def hungarian(tmp_path_factory):
    return printed(tmp_path_factory.mktemp("hu"), "--language", "hu", "--paper", "letter")


def text_of(page):
    return " ".join(page.get_textpage().get_text_range().split())


def words_of(page):
    return Counter(text_of(page).split())


def outlines(page, stroked):
    """How many shapes of each size the page has, in millimetres, without their line's width."""
    found = Counter()
    for path in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_PATH], max_depth=1):
        fill, stroke, x, y = ctypes.c_int(), ctypes.c_int(), ctypes.c_float(), ctypes.c_float()
        pdfium.raw.FPDFPath_GetDrawMode(path, fill, stroke)
        points = []
        for index in range(pdfium.raw.FPDFPath_CountSegments(path)):
            pdfium.raw.FPDFPathSegment_GetPoint(
                pdfium.raw.FPDFPath_GetPathSegment(path, index), x, y
            )
            points.append(path.get_matrix().on_point(x.value, y.value))
        if bool(stroke.value) == stroked:
            found[tuple(round((max(v) - min(v)) / MM, 1) for v in zip(*points, strict=True))] += 1
    return found


def grey(page):
    return page.render(scale=MM**-1 * 2, grayscale=True).to_pil().convert("L")  # 2 pixels a mm


def assert_inside_margins(page):
    ink = ImageOps.invert(grey(page))
    left, top, right, bottom = ink.getbbox()
    assert min(left, top, ink.width - right, ink.height - bottom) / 2 >= 9.5


def board_file(folder, points, streets=None, **details):
    names = [f"s{number}" for number in range(len(points))]
    table = {
        "format": 1,
        "name": "Test",
        "players": 1,
        "start": names[-1],
        "entry": names[0],
        "ufo": [-1, 0],
        "red": names[:10],
        "streets": streets or [names],
        "spaces": dict(zip(names, map(list, points), strict=True)),
    }
    path = folder / "board.toml"
    path.write_text(tomli_w.dumps(table | details), encoding="utf-8")
    return path


def assert_playable(plan, layout):
    discs = [*zip(layout.centres, layout.radii, strict=True), (layout.ufo, sizes.UFO_RADIUS)]
    for (a, a_radius), (b, b_radius) in itertools.combinations(discs, 2):
        assert math.dist(a, b) >= a_radius + b_radius + 0.99
    width, height = layout.sheets.size
    for space, ((x, y), radius) in enumerate(discs):
        assert radius < x < width - radius
        assert sizes.BOARD_SKY + radius < y < height - radius
        for a, b in (street for street in plan.streets if space not in street):
            gap = distance_to_segment((x, y), (layout.centres[a], layout.centres[b]))
            assert gap > radius + sizes.STREET_WIDTH / 2


def test_pages_and_papers(english, hungarian):
    def measures(document):
        return [tuple(round(side / MM, 1) for side in page.get_size()) for page in document]

    assert measures(english) == [(210, 297), (297, 210), (297, 210), (210, 297), (210, 297)]
    assert measures(hungarian)[:2] == [(215.9, 279.4), (279.4, 215.9)]
    assert len(hungarian) == 5


def test_every_page_keeps_its_margins_spares_ink_and_gives_credit(english, hungarian):
    for document, credit in ((english, "board game FUSS"), (hungarian, "FUSS társasjáték")):
        for page in document:
            assert_inside_margins(page)
            assert ImageStat.Stat(grey(page)).mean[0] > 0.7 * 255
            assert credit in text_of(page)
            assert not list(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))  # nothing to blur


@pytest.mark.parametrize(("key", "page"), [("solo", SOLO), ("duo", DUO)])
def test_a_board_shows_every_space_at_its_size(english, hungarian, key, page):
    plan = find_board(key)
    for document in (english, hungarian):
        discs = outlines(document[page], stroked=False)
        assert (discs[25, 25], discs[20, 20]) == (10, len(plan.names) - 10)
    words = words_of(english[page])
    assert [words[word] for word in ("START", "ENTRY", "UFO")] == [1, 1, 1]
    assert all(words[f"#{number + 1}"] == 1 for number in range(len(plan.names)))
    assert plan.name in text_of(english[page])
    assert plan.title("hu") != plan.name
    assert plan.title("hu") in text_of(hungarian[page])


def test_cards_discs_and_tiles(english):
    cuts, words = outlines(english[CARDS], stroked=True), words_of(english[CARDS])
    assert cuts == {(47, 63): 10, (28, 28): 6, (21, 21): 8}
    for name in ("Red", "Yellow", "Green", "Blue", "Black", "White", "All", "None"):
        assert words[name] == 2  # a card and a disc, or two cards
    assert words["PANIC"] == 8


def test_dice_and_figures(english):
    cuts, words = outlines(english[FOLDING], stroked=True), words_of(english[FOLDING])
    assert (cuts[4 * 13 + 4.5, 3 * 13], cuts[4 * 18 + 4.5, 3 * 18], cuts[12, 53]) == (10, 1, 8)
    assert [words[level] for level in "123456"] == [12, 12, 10, 10, 10, 10]  # and Player 1, 2
    names = ("Red", "Yellow", "Green", "Blue", "Black", "White", "All", "None", "Player")
    assert [words[name] for name in names] == [3, 3, 3, 3, 2, 2, 1, 1, 4]


def test_a_net_folds_into_a_cube_with_one_tab_on_each_seam():
    around = [(0, 0), (1, 0), (1, 1), (0, 1), (0, 0)]
    lid_tips = {1: (0, 0), 2: (0, 1)}

    def folded(point):
        column, row = point
        return (*(around[column] if row in (1, 2) else lid_tips[column]), row >= 2)

    seams = {}
    for edge in kit.NET_OUTLINE:
        seams.setdefault(frozenset(map(folded, (edge.start, edge.end))), []).append(edge.has_tab)
    assert [sorted(tabs) for tabs in seams.values()] == [[False, True]] * 7
    corners = [
        {folded((x + across, y + down)) for across, down in around} for x, y in kit.NET_FACES
    ]
    assert [len(corners[face] | corners[5 - face]) for face in range(3)] == [8, 8, 8]


def test_the_pieces_fit_on_the_spaces():
    width, depth, die = sizes.FIGURE_WIDTH, sizes.FIGURE_DEPTH, sizes.MARKER_DIE
    assert math.hypot(die + depth, max(die, width)) <= 2 * sizes.RED_RADIUS
    assert math.hypot(width, 2 * depth) <= 2 * sizes.BLUE_RADIUS
    assert math.hypot(2 * width, 3 * depth) <= 2 * sizes.UFO_RADIUS


def test_the_rules_are_whole_and_end_above_the_credit(english, hungarian):
    for phrase in ("Jump", "fewest aliens", "its own right", "worth 15", "5 panic tiles", "dash"):
        assert phrase in text_of(english[RULES])
    for phrase in ("Riasztás", "Ugrás", "pániklap", "Kék gyűrű", "üldöződ", "15 pontot"):
        assert phrase in text_of(hungarian[RULES])
    for page in (english[RULES], hungarian[RULES]):
        lines = page.get_objects([pdfium.raw.FPDF_PAGEOBJ_TEXT])
        credit, lowest, *_ = sorted((line.get_bounds() for line in lines), key=lambda box: box[1])
        assert lowest[1] > credit[3] + 2 * MM


@pytest.mark.parametrize("language", languages(), ids=lambda language: language.code)
def test_every_text_has_its_glyphs(language):
    assert all(map(has_glyph, "".join(language.paper.values()).replace("\n", "")))


@pytest.mark.parametrize("plan", shipped_boards(), ids=lambda plan: plan.key)
def test_shipped_boards_keep_the_right_hand_rule(plan):
    layout = lay_out(plan)
    assert_playable(plan, layout)
    assert build_table(replace(plan, points=layout.centres)) == plan.table


def test_scattered_boards_are_playable_or_refused(tmp_path):
    chance, outcomes = random.Random(1), Counter()
    for _ in range(40):
        reach = chance.choice([4, 12, 256])
        spots = [divmod(n, reach) for n in chance.sample(range(reach**2), chance.randint(2, 9))]
        try:
            plan = read_board(board_file(tmp_path, sorted(spots)))
            assert_playable(plan, lay_out(plan))
            outcomes["printed"] += 1
        except FussError as error:
            assert re.search("too close|runs through", str(error))
    assert outcomes["printed"] >= 30


@pytest.mark.parametrize("ufo", [[0, 0], [255, 0], [-(10**400), 3]], ids=["entry", "start", "far"])
def test_two_spaces_and_a_ufo_anywhere(tmp_path, ufo):
    plan = read_board(board_file(tmp_path, [(0, 0), (255, 0)], ufo=ufo))
    layout = lay_out(plan)
    assert_playable(plan, layout)
    assert layout.sheets.columns == layout.sheets.rows == 1


def test_64_spaces_are_spread_over_sheets(tmp_path, capsys):
    snake = [(x if y % 2 else 7 - x, y) for y in range(8) for x in range(8)]
    document = printed(tmp_path, "--board", board_file(tmp_path, snake))
    sheets = list(document)[1:-2]
    assert f"takes {len(sheets)} sheets" in capsys.readouterr().out
    assert len(sheets) == 2
    seen = sum(map(words_of, sheets), Counter())
    assert all(seen[f"#{number}"] for number in range(1, 65))
    for sheet in sheets:
        assert_inside_margins(sheet)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ('Ő "ű" <b>a/b</b> &amp; {x} \\) Tj', 'Ő "ű" <b>a/b</b> &amp; {x} \\) Tj'),
        ("a\x00\x1b\u202eb\nc", "ab c"),
        ("Улица Οδός 街🛸", "Улица Οδός ??"),
        ("Wű" * 250, "WűWű"),
        (" ", "board One player"),
    ],
    ids=["markup", "controls", "scripts", "long", "blank"],
)
def test_a_name_is_only_text(tmp_path, name, shown):
    page = printed(tmp_path, "--board", board_file(tmp_path, [(0, 0), (1, 0)], name=name))[1]
    assert shown in text_of(page)
    assert ("…" in text_of(page)) == (len(name) == 500)
    for line in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_TEXT]):
        assert line.get_bounds()[2] < page.get_width() - 10 * MM


@pytest.mark.parametrize(
    ("points", "details", "reason"),
    [
        ([(0, 0), (1, 0)], {"start": "nowhere"}, 'there is no space "nowhere"'),
        ([(0, 0), (1, 0), (255, 255)], {}, '"s0" and "s1" are too close'),
        ([(0, 0), (4, 0), (2, 2), (2, 0)], {}, 'from "s0" to "s1" runs through "s3"'),
    ],
)
def test_a_refused_board_leaves_the_old_file(tmp_path, capsys, points, details, reason):
    out = tmp_path / "kit.pdf"
    out.write_text(OLD_KIT)
    board = board_file(tmp_path, points, **details)
    assert main(["print", "--board", "solo", "--board", str(board), "--out", str(out)]) == 1
    assert reason in capsys.readouterr().err
    assert out.read_text() == OLD_KIT


@pytest.mark.parametrize(
    ("out", "reason"),
    [
        (".", "cannot be written"),
        ("old.pdf/kit.pdf", "not a folder"),
        ("old.pdf", "No space left"),
        ("board.toml", "is read as --board"),
    ],
)
def test_an_unwritable_out_changes_nothing(tmp_path, capsys, monkeypatch, out, reason):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full_disk)
    (tmp_path / "old.pdf").write_text(OLD_KIT)
    board = board_file(tmp_path, [(0, 0), (1, 0)])
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert main(["print", "--board", str(board), "--out", str(tmp_path / out)]) == 1
    assert reason in capsys.readouterr().err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.fixture(scope="module")
def named_in_low_ink(tmp_path_factory):
    return printed(tmp_path_factory.mktemp("low"), "--names", "--low-ink")


def test_each_space_gets_its_name_on_request(english, named_in_low_ink):
    plan, page = find_board("solo"), named_in_low_ink[SOLO]
    assert words_of(page) - words_of(english[SOLO]) == Counter([*plan.names, "FUSS"])
    text = page.get_textpage()

    def place(word):
        index, _ = text.search(word, match_whole_word=True).get_next()
        return text.get_charbox(index)[:2]

    for number, name in enumerate(sorted(plan.names), 1):
        assert math.dist(place(name), place(f"#{number}")) < 2 * sizes.RED_RADIUS * MM


def test_a_name_that_does_not_fit_its_space_is_cut_with_a_warning(tmp_path, capsys):
    name = "the-long-street-behind-the-gasworks"
    details = {"spaces": {"s0": [0, 0], name: [1, 0]}, "start": name, "red": ["s0"]}
    board = board_file(tmp_path, [(0, 0), (1, 0)], [["s0", name]], **details)
    assert re.search("the-long-.*…", text_of(printed(tmp_path, "--names", "--board", board)[1]))
    assert f'the space "{name}" prints as' in capsys.readouterr().err


def test_low_ink_takes_a_third_of_the_ink_for_a_board_and_keeps_every_word(
    english, named_in_low_ink
):
    def ink(page):
        return 255 - ImageStat.Stat(grey(page)).mean[0]

    for number, (usual, low) in enumerate(zip(english, named_in_low_ink, strict=True)):
        assert ink(low) < ink(usual) * (1 / 3 if number in (SOLO, DUO) else 3 / 4)
        assert not words_of(usual) - words_of(low)
        assert_inside_margins(low)


def test_an_estates_sheet_gives_its_turns_and_the_aliens_that_are_up(fuss, tmp_path):
    assert fuss("print", "--board", "estate-1", "--out", tmp_path / "kit.pdf")[0] == 0
    sheet = pdfium.PdfDocument(tmp_path / "kit.pdf")[1]
    assert "Players: 1 · dawn after 22 turns · awake: Red" in text_of(sheet)
