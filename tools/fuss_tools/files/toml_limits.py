"""Limits on TOML files, past which the parser or the tools would take minutes or gigabytes."""

import itertools
import re
import unicodedata

MOST_KEY_PARTS = 16
DEEPEST = 32
MOST_DIGITS = 4300  # Python prints no more
MOST_ACCENTS = 100

_TOO_LARGE = 10**MOST_DIGITS
# Each may run to the end of its line or file, so that no stretch of the text is scanned twice.
STRINGS_AND_COMMENTS = re.compile(
    r'"""(?:[^"\\]++|\\.?|"(?!""))*+"*'
    r"|'''(?:[^']++|'(?!''))*+'*"
    r'|"(?:[^"\\\n]++|\\[^\n]?)*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*+",
    re.DOTALL,
)
_LONG_KEY = re.compile(rf"(?:\.[^.=,\n\[\]{{}}]*+){{{MOST_KEY_PARTS}}}")


def text_problem(text: str) -> str | None:
    """Before parsing: `tomllib` needs time and memory by the square of a key's dotted parts."""
    bare = STRINGS_AND_COMMENTS.sub(lambda found: "\n" * found[0].count("\n"), text)
    if found := _LONG_KEY.search(bare):
        line = bare.count("\n", 0, found.start()) + 1
        return f"line {line} has a key of too many dotted parts; the limit is {MOST_KEY_PARTS}"
    return None


def value_problem(value: object, depth: int = 0) -> str | None:
    if isinstance(value, dict | list):
        if depth == DEEPEST:
            return f"its lists and tables are nested too deeply; the limit is {DEEPEST}"
        inside = itertools.chain(value, value.values()) if isinstance(value, dict) else value
        return next(filter(None, (value_problem(item, depth + 1) for item in inside)), None)
    if isinstance(value, int) and abs(value) >= _TOO_LARGE:
        return f"it holds a number of too many digits; the limit is {MOST_DIGITS}"
    if isinstance(value, str) and len(value) > MOST_ACCENTS and not value.isascii():
        # Unicode normalisation sorts the accents of one letter, in time by their square.
        runs = itertools.groupby(value, lambda sign: unicodedata.category(sign)[0] == "M")
        if any(is_accent and len(list(run)) > MOST_ACCENTS for is_accent, run in runs):
            return f"it holds a letter with too many accents; the limit is {MOST_ACCENTS}"
    return None
