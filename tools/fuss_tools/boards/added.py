"""Boards that a person added to a simulator or a handheld."""

import hashlib
import re
from pathlib import Path


def stored_name(path: Path) -> str:
    """A name to keep the board's source under, the same for every file of that name."""
    stem = path.stem.lower()
    reserved = re.fullmatch(r"con|prn|aux|nul|com\d|lpt\d", stem)  # by Windows
    if re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,31}", stem) and not reserved:
        return f"{stem}.toml"
    readable = re.sub(r"[^a-z0-9]+", "-", stem)[:24].strip("-") or "board"
    return f"{readable}-{hashlib.sha256(stem.encode(errors='replace')).hexdigest()[:6]}.toml"
