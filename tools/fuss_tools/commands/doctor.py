"""fuss doctor"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from fuss_tools.flashing.checkup import examine
from fuss_tools.flashing.dialogue import counted, say

_MARGIN = " " * 20


def configure(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--drive", type=Path, metavar="DIR", help="the device's drive (default: look for it)")
    add("--port", help="its serial port (default: the one that belongs to the drive)")


def run(arguments: Namespace) -> int:
    failures = 0
    for finding in examine(arguments.drive, None if arguments.port == "auto" else arguments.port):
        failures += finding.verdict == "FAIL"
        text = finding.text + (f"\nFix: {finding.fix}" if finding.fix else "")
        say(f"{finding.verdict:5}{finding.subject:15}" + text.replace("\n", "\n" + _MARGIN))
    say(f"{counted(failures, 'problem')} found." if failures else "All is well.")
    return int(failures > 0)
