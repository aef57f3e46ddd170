from dataclasses import replace

from fuss_tools.api import find_board
from fuss_tools.files.languages import languages
from support.boards import CASES

BOARD = (CASES / "boards" / "kite.toml").read_text()


def test_a_new_language_names_shipped_boards_in_its_file_and_others_in_theirs(
    tmp_path, monkeypatch, capsys
):
    english = languages()[0]
    german = replace(english, code="de", boards={"solo": "Akazienhof"})
    monkeypatch.setattr("fuss_tools.boards.files.languages", lambda: (*languages(), german))
    (tmp_path / "solo.toml").write_text(BOARD)
    (tmp_path / "named.toml").write_text('name_de = "Drachen"\n' + BOARD)
    names = ("solo", "duo", str(tmp_path / "solo.toml"), str(tmp_path / "named.toml"))
    titles = [find_board(name).title("de") for name in names]
    assert titles == ["Akazienhof", "Market Square", "Kite", "Drachen"]
    assert capsys.readouterr().err == ""
