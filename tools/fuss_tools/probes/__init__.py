"""Programs that the laptop sends to a device, real or emulated. They are never on its drive."""

from pathlib import Path

from fuss_tools.boards.files import find_board
from fuss_tools.build.shrinker import shrink
from fuss_tools.devices import Device
from fuss_tools.files.paths import FIRMWARE_ROOT


def probe_source(name: str) -> str:
    """Shrunk, since it shares the heap with the game."""
    path = Path(__file__).with_name(f"{name}_probe.py")
    source = {path.name: path.read_text(encoding="utf-8")}
    return shrink(source, public=source)[path.name]


def engine_probe_files() -> dict[str, bytes]:
    """For the emulator's drive alone. The probe plays on `duo`."""
    source, table = probe_source("engine").encode(), find_board("duo").table
    return {"engine_probe.py": source, "engine_probe.bin": table}


def game_at(screen: str) -> tuple[str, ...]:
    """The programs that start the game on this screen."""
    return _heap_claim(), f"from fuss_firmware.runtime import runner\nrunner.run({screen!r})"


def playing(device: Device, save: bytes, presses: bytes, samples_heap: bool) -> tuple[str, ...]:
    player = f"player = Player({save!r}, {presses!r}, {samples_heap})"
    return _still_screen(device), _heap_claim(), probe_source("game"), player, "player.play()"


def trying_parts(device: Device, call: str) -> tuple[str, ...]:
    return _still_screen(device), probe_source("parts"), call


def _heap_claim() -> str:
    """What code.py does before it imports the game."""
    source = (FIRMWARE_ROOT / "code.py").read_text(encoding="utf-8")
    return shrink({"code.py": source.partition("from fuss_firmware")[0]})["code.py"]


def _still_screen(device: Device) -> str:
    """CircuitPython would redraw its console for each printed line, and miss a press meanwhile."""
    if device.panel_pins:
        return "import displayio\ndisplayio.release_displays()"
    return "import board\nboard.DISPLAY.auto_refresh = False"
