"""The licence notices for other people's work in a release's files."""

import re
from pathlib import Path

from fuss_tools import paper
from fuss_tools.build.release import drive_licences
from fuss_tools.web import page

NOTICES = "LICENCES.txt"

_INTRODUCTION = """\
FUSS's files hold other people's work, under the terms below. Pass this file on with any of them.
The UF2 files, the page and the wheel hold the screen's fonts; the PDFs and the wheel hold the
paper game's. Adafruit's libraries are in the UF2 files and the page."""


def licence_notices(with_page: bool) -> bytes:
    """Each section once, though the page and the handhelds have some in common."""
    paper_fonts = Path(paper.__file__).with_name("fonts") / "LICENSE.txt"
    texts = (
        drive_licences().decode(),
        f"== The paper game's fonts ==\n\n{paper_fonts.read_text(encoding='utf-8')}",
        page.licence_notices() if with_page else "",
        Path(__file__).with_name("circuitpython_licences.txt").read_text(encoding="utf-8"),
    )
    sections = (part.strip() for text in texts for part in re.split(r"(?m)^(?=== .+ ==$)", text))
    return "\n\n".join([_INTRODUCTION, *filter(None, dict.fromkeys(sections))]).encode() + b"\n"
