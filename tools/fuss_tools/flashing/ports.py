"""Serial ports as the system lists them. None is opened here."""

import contextlib
import errno
import sys
from pathlib import Path

from adafruit_board_toolkit import circuitpython_serial
from serial.tools import list_ports

from fuss_tools.errors import FussError

_MICROPYTHON_USB_ID = (0x2E8A, 0x0005)


def circuitpython_ports() -> dict[str, str]:
    """The UID behind each CircuitPython console: USB gives it as the serial number."""
    consoles = circuitpython_serial.repl_comports()
    return {port.device: (port.serial_number or "").upper() for port in consoles}


def port_of(uid: str) -> str | None:
    """Some clones share one UID, and then there is no telling which port is whose."""
    ports = [port for port, owner in circuitpython_ports().items() if uid and owner == uid]
    return ports[0] if len(ports) == 1 else None


def only_port() -> str:
    ports = sorted(circuitpython_ports())
    if not ports:
        raise FussError("no CircuitPython device is plugged in; `fuss doctor` can say why")
    if len(ports) > 1:
        raise FussError(f"several devices are plugged in; choose --port {' or '.join(ports)}")
    return ports[0]


def micropython_ports() -> list[str]:
    return [
        port.device
        for port in list_ports.comports()
        if port.manufacturer == "MicroPython" or (port.vid, port.pid) == _MICROPYTHON_USB_ID
    ]


def opening_advice(port: str, error: Exception) -> str:
    """Why a port would not open, and what to do about it."""
    code = getattr(error, "errno", None)
    # On Windows, pyserial passes on only the text, and "access is denied" means "in use".
    if code in (errno.EBUSY, errno.EAGAIN) or "PermissionError(" in str(error):
        return (
            f"{port} is held by another program. Close the editor or terminal that uses it "
            "(Thonny, Mu, screen) and try again"
        )
    if code in (errno.EACCES, errno.EPERM):
        return (
            f"permission to use {port} is denied. Run `sudo usermod -aG {_group_of(port)} $USER`, "
            "then log out and in again"
        )
    if code == errno.ENOENT or "FileNotFoundError(" in str(error):
        known = ", ".join(circuitpython_ports())
        hint = f"CircuitPython is on {known}" if known else "Is the device plugged in?"
        return f"there is no port {port}. {hint}"
    return f"{port} cannot be opened as a serial port: {error}"


def _group_of(port: str) -> str:
    group = "root"
    if sys.platform == "linux":
        with contextlib.suppress(OSError, KeyError):
            group = Path(port).group()
    return "dialout" if group == "root" else group
