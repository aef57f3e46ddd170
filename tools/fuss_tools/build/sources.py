"""The engine's and the firmware's modules, as they are in the repository."""

from pathlib import Path

import fuss_engine
import fuss_firmware

FIRMWARE = Path(fuss_firmware.__file__).parent


def own_sources() -> dict[str, Path]:
    """Each module's place under lib/, and its file."""
    sources = {}
    for folder in (Path(fuss_engine.__file__).parent, FIRMWARE):
        for path in sorted(folder.rglob("[!.]*.py")):
            sources[path.relative_to(folder.parent).as_posix()] = path
    return sources


def module_names_in(folder: str) -> list[str]:
    return sorted(path.stem for path in (FIRMWARE / folder).glob("[!._]*.py"))
