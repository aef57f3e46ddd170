"""The same job on several devices, one after another. One that fails does not stop the rest."""

from collections.abc import Callable, Sequence
from pathlib import Path

from fuss_tools.errors import FussError, counted, say
from fuss_tools.flashing import drives, target
from fuss_tools.flashing.drives import CircuitPythonDrive


def plugged_in() -> list[Path]:
    """With the drives that cannot be recognised, so that they are reported and not passed over."""
    damaged = filter(drives.boot_out_problem, drives.mounted_roots())
    roots = [*(drive.root for drive in drives.find_drives()), *damaged]
    if not roots:
        raise FussError(target.no_drive_advice(None, None))
    return roots


def refuse_repeats(roots: Sequence[Path]) -> None:
    if target.AUTO in roots:
        raise FussError("--drive auto looks for one device; name each drive, or use --all")
    for count, root in enumerate(roots):
        if any(drives.same_folder(root, earlier) for earlier in roots[:count]):
            raise FussError(f"--drive names {root} twice")


def work_on_each(roots: Sequence[Path], job: Callable[[Path], None]) -> int:
    """Returns the exit status."""
    outcomes, failures = [], 0
    for number, root in enumerate(roots, 1):
        say(f"== Device {number} of {len(roots)}: {root}")
        label = _label(root)
        try:
            job(root)
        except (FussError, OSError) as error:
            say(f"Failed: {error}")
            outcomes.append(f"FAIL {label}: {str(error).splitlines()[0]}")
            failures += 1
        else:
            outcomes.append(f"ok   {label}")
        say("")
    say("\n".join(outcomes))
    say(f"{len(roots) - failures} of {counted(len(roots), 'device')} done, {failures} failed.")
    return int(failures > 0)


def _label(root: Path) -> str:
    drive = drives.drive_at(root)
    uid = drive.identity.uid if isinstance(drive, CircuitPythonDrive) else ""
    return f"{root} (UID {uid})" if uid else str(root)
