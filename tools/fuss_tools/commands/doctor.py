"""fuss doctor"""

from argparse import ArgumentParser, Namespace

from fuss_tools.commands.options import add_drive
from fuss_tools.errors import counted, say
from fuss_tools.flashing.doctor import examine

_MARGIN = " " * 20


def configure(parser: ArgumentParser) -> None:
    add_drive(parser)
    parser.add_argument(
        "--port", help="its serial port (default: the one that belongs to the drive)"
    )


def run(arguments: Namespace) -> int:
    failures = 0
    for finding in examine(arguments.drive, None if arguments.port == "auto" else arguments.port):
        if finding.verdict == "FAIL":
            failures += 1
        text = finding.text + (f"\nFix: {finding.fix}" if finding.fix else "")
        say(f"{finding.verdict:5}{finding.subject:15}" + text.replace("\n", "\n" + _MARGIN))
    say(f"{counted(failures, 'problem')} found." if failures else "All is well.")
    return 1 if failures else 0
