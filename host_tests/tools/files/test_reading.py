import pytest

from fuss_tools.errors import FussError
from fuss_tools.files.reading import read_text

HUNGARIAN = 'name = "Árvíztűrő tükörfúrógép"\n'
TEXTS = {
    "one letter": "a",
    "short": "# ő\n",
    "a line": HUNGARIAN,
    "long": "# x\n" * 50_000 + HUNGARIAN,
}


@pytest.mark.parametrize("length", TEXTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_utf_8_and_16_are_read_with_any_bom_and_line_ends(tmp_path, encoding, length):
    path, text = tmp_path / "typed.toml", TEXTS[length]
    for bom in ("", "\ufeff", "\ufeff\ufeff"):
        for line_end in ("\n", "\r\n", "\r", "\r\r\n"):
            path.write_bytes((bom + text.replace("\n", line_end)).encode(encoding))
            assert read_text(path) == text


@pytest.mark.parametrize(("length", "line"), [("short", 1), ("a line", 1), ("long", 50_001)])
@pytest.mark.parametrize("encoding", ["cp1250", "iso8859-2", "cp852", "mac-latin2"])
def test_a_code_page_is_refused_with_its_line_and_never_guessed(tmp_path, encoding, length, line):
    (path := tmp_path / "typed.toml").write_bytes(TEXTS[length].encode(encoding))
    with pytest.raises(FussError, match=f"line {line} is not UTF-8 or UTF-16; save it as UTF-8"):
        read_text(path)


def test_a_bom_does_not_shift_the_line_of_a_bad_byte(tmp_path):
    (path := tmp_path / "typed.toml").write_bytes("a\n".encode("utf-8-sig") + b"\xf5")
    with pytest.raises(FussError, match="line 2 "):
        read_text(path)
