"""Starting the game over the serial port, and learning how that went."""

import re
import time

from fuss_tools.errors import FussError
from fuss_tools.flashing.guard import GUARD
from fuss_tools.flashing.link import Link

START_SECONDS = 30.0
QUIET_SECONDS = 0.5
WRITE_BACK_SECONDS = 60.0

_READY = re.compile(r"FUSS \S+ ready, \d+ bytes free")
# CircuitPython translates a traceback's words, but not its shape or the exception's name.
_TRACEBACK = re.compile(r'^.*: ?\n(  .*".+".*|[A-Z]\w*Error\b.*)$', re.MULTILINE)
_NO_SCREEN = re.compile(r"FUSS has no screen: .*(?=\n)")
_STOPPED = re.compile("Code done running|Press any key to enter the REPL")
_TERMINAL_CODES = re.compile(r"\x1b\].*?\x1b\\|\x1b\[[0-9;]*[A-Za-z]")


def wait_for_last_write(link: Link) -> None:
    """A reset while the computer still holds writes back would damage the drive."""
    deadline = time.monotonic() + WRITE_BACK_SECONDS
    while link.sees(GUARD):
        if time.monotonic() > deadline:
            raise FussError(
                "the computer is still holding the last writes back. Eject the drive, plug the "
                "device in again, and run `fuss doctor`"
            )
        time.sleep(QUIET_SECONDS)


def start_game(link: Link) -> str:
    """The line with which the game reports that it is up."""
    link.start_program()
    deadline = time.monotonic() + START_SECONDS
    heard, text = b"", ""
    while time.monotonic() < deadline:
        heard += (news := link.listen(QUIET_SECONDS))
        text = _TERMINAL_CODES.sub("", heard.decode(errors="replace")).replace("\r", "")
        text = text.rpartition("soft reboot\n")[2]
        if ready := _READY.search(text):
            return ready[0]
        if no_screen := _NO_SCREEN.search(text):
            raise FussError(no_screen[0])
        if _STOPPED.search(text) or (_TRACEBACK.search(text) and not news):
            break
    raise FussError(_failure(_STOPPED.split(text)[0].strip()))


def _failure(text: str) -> str:
    if crash := _TRACEBACK.search(text):
        return f"the game crashed on the device:\n{text[crash.start() :]}"
    if "safe mode" in text:
        return f"the device is in safe mode; unplug it and plug it in again. It said:\n{text}"
    last_words = "\n".join(text.split("\n")[-12:])
    return "the game did not report that it is up. " + (
        f"The device said:\n{last_words}" if text else "Unplug the device and plug it in again"
    )
