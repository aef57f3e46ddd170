from fuss_tools.api import find_board
from support.boards import CASES, KITE

BOARD = (CASES / "boards" / "kite.toml").read_text()


def test_a_boards_identity_follows_its_content_and_not_its_spelling(tmp_path):
    def identity(text):
        (tmp_path / "b.toml").write_text(text)
        return find_board(str(tmp_path / "b.toml")).identity

    respelt = BOARD.replace('["south", "yard"]', '["YARD", "south"], ["south", "yard"]')
    assert identity("win_rate = 5\n" + respelt) == KITE.identity
    assert identity(BOARD.replace('start = "porch"', 'start = "west"')) != KITE.identity
