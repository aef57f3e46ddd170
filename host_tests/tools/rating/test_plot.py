import io
from collections import Counter

from PIL import Image

from fuss_tools.boards.files import find_board
from fuss_tools.rating.games import Tally
from fuss_tools.rating.plot import plot_png


def test_the_plot_marks_captures_where_they_happen():
    def marked_columns(name):
        tally = Tally([], [3], [5], Counter([plan.names.index(name)]))
        picture = Image.open(io.BytesIO(plot_png(plan, "coach", tally)))
        return [x for x in range(600, 1280) if picture.getpixel((x, 355)) == (240, 168, 48)]

    plan = find_board("duo")
    assert max(marked_columns("west-5")) < 700
    assert min(marked_columns("east-5")) > 1150
