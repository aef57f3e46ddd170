"""The device test: python -m fuss_tools.emulator --uf2 FILE [--mpy-cross PATH]"""

import argparse
import contextlib
import sys
from pathlib import Path

from fuss_tools.build.release import build_release, size_on_drive
from fuss_tools.build.slimming import source_of, stripped
from fuss_tools.devices import Device, find_device, shipped_devices
from fuss_tools.emulator import scenarios
from fuss_tools.emulator.twin import Twin
from fuss_tools.errors import FussError
from fuss_tools.flashing.uf2 import check_uf2

# The figure, its words, its unit, and its targets as .mpy and as .py.
_AT_MOST = (
    ("boot", "Reset to a title that takes input", "ms", 2500, 4000),
    ("first_pixels", "Press to first changed pixels", "ms", 25, 25),
    ("risk", "Press to risk drawn, usual positions", "ms", 60, 60),
    ("risk_worst", "Press to risk drawn, five groups", "ms", 300, 300),
    ("menu", "A change of menu", "ms", 300, 600),
    ("play", "Entering play", "ms", 600, 900),
    ("turn_colour", "One turn in the engine, a colour", "ms", 2, 2),
    ("turn_all", "One turn in the engine, `all`", "ms", 6, 6),
    ("coach", "Coach's answer, worst position", "ms", 1000, 1000),
    ("engine_heap", "Engine with one board", "B", 16384, 16384),
    ("heap_growth", "Heap growth from round 2 to round 3", "B", 0, 0),
    ("drive", "Size on the drive as .py", "KB", 400, 400),
)
_AT_LEAST = (
    ("frames", "Animation, six aliens moving", "fps", 30, 30),
    ("title_heap", "Free heap at the title", "B", 68000, 68000),
    ("least_heap", "Free heap at the worst moment", "B", 48000, 48000),
)


def _device_of(uf2: Path) -> Device:
    for device in shipped_devices():
        with contextlib.suppress(FussError):
            check_uf2(uf2.read_bytes(), device.board_id, str(uf2))
            return device
    raise FussError(f"{uf2} is not CircuitPython for any device that comes with the game")


def _print_table(figures: dict[str, list[float]], compiled: bool) -> None:
    print("| What | Worst measured | Median | Target | |\n| --- | --- | --- | --- | --- |")
    for rows, worst_of, sign in ((_AT_MOST, max, 1), (_AT_LEAST, min, -1)):
        for name, words, unit, *targets in rows:
            if values := sorted(figures.get(name, ())):
                worst, target = worst_of(values), targets[not compiled]
                digits = int(0 < worst < 10)
                median = f"{values[len(values) // 2]:,.{digits}f}" if len(values) > 2 else ""
                verdict = "met" if sign * worst <= sign * target else "MISSED"
                print(
                    f"| {words} | {worst:,.{digits}f} {unit} | {median} | {target:,} | {verdict} |"
                )


def _run(arguments: argparse.Namespace) -> None:
    device = find_device(arguments.device) if arguments.device else _device_of(arguments.uf2)
    drive = build_release(device, mpy_cross=arguments.mpy_cross)
    for probe in Path(__file__).with_name("probes").glob("*_probe.py"):
        drive[probe.name] = source_of(stripped(probe.read_text(encoding="utf-8"))).encode()
    if arguments.shots:
        arguments.shots.mkdir(parents=True, exist_ok=True)
    played = scenarios.Scenarios(Twin(arguments.uf2, device, drive, arguments.shots))
    played.figures["drive"].append(size_on_drive(build_release(device)) // 1024)
    try:
        for name in arguments.only or scenarios.NAMES:
            print(f"{device.name}: {name.replace('_', ' ')}", file=sys.stderr, flush=True)
            getattr(played, name)()
    finally:
        _print_table(played.figures, bool(arguments.mpy_cross))
        for name, values in played.figures.items() if arguments.every_figure else ():
            print(name, *(f"{value:.1f}" for value in values))
    print(f"\nScreen, LEDs and nvm matched the simulator at all {played.twin.compared} steps.")
    print("These are emulated lower bounds. No physical device was measured.")


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m fuss_tools.emulator", description=__doc__)
    parser.add_argument("--uf2", type=Path, required=True, help="CircuitPython for the device")
    parser.add_argument("--mpy-cross", type=Path, help="without it, the game runs as .py")
    parser.add_argument("--device", help="by default, the one that the UF2 is for")
    parser.add_argument("--only", action="append", choices=scenarios.NAMES)
    parser.add_argument("--shots", type=Path, metavar="DIR", help="save the screen at every step")
    parser.add_argument("--every-figure", action="store_true", help="list each measurement too")
    try:
        _run(parser.parse_args())
    except (FussError, OSError) as error:
        print(f"device test: {error}", file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
