"""The device test: python -m fuss_tools.emulator --uf2 FILE [--mpy-cross PATH]"""

import argparse
import sys
from pathlib import Path
from statistics import median

from fuss_tools.build.release import build_release, size_on_drive
from fuss_tools.devices import Device, find_device
from fuss_tools.emulator import scenarios
from fuss_tools.emulator.twin import Twin
from fuss_tools.errors import FussError
from fuss_tools.flashing.detection import shipped_device_for
from fuss_tools.flashing.uf2 import board_ids_in, read_uf2
from fuss_tools.probes import engine_probe_files

# Each figure's words and unit, and whether its worst is its highest or its lowest.
_FIGURES = {
    "boot": ("Reset to the first screen", "ms", max),
    "first_pixels": ("Press to first changed pixels", "ms", max),
    "risk": ("Press to an aim drawn, usual positions", "ms", max),
    "risk_worst": ("Press to an aim drawn, five groups", "ms", max),
    "race_tip": ("A racer's tip, hardest positions", "ms", max),
    "race_review": ("A race's review, from the title to its first page", "ms", max),
    "frames": ("Animation, six aliens moving", "fps", min),
    "turn_colour": ("One turn in the engine, a colour", "ms", max),
    "turn_all": ("One turn in the engine, `all`", "ms", max),
    "engine_heap": ("Engine with one board", "B", max),
    "drive": ("Size on the drive as .py", "KB", max),
}


def _device_for(uf2: Path, name: str | None) -> Device:
    """On the board that this CircuitPython is for."""
    for board_id in board_ids_in(read_uf2(uf2)):
        device = find_device(name) if name else shipped_device_for(board_id)
        if device and board_id in device.board_ids:
            return device.built_on(board_id)
    raise FussError(f"{uf2} is not CircuitPython for {name or 'any device that the game knows'}")


def _print_table(figures: dict[str, list[float]]) -> None:
    print("| What | Worst | Median |\n| --- | --- | --- |")
    for name, (words, unit, worst_of) in _FIGURES.items():
        if values := figures.get(name):
            digits = 1 if worst_of(values) < 10 else 0
            usual = f"{median(values):,.{digits}f}" if len(values) > 2 else ""
            print(f"| {words} | {worst_of(values):,.{digits}f} {unit} | {usual} |")


def _run(arguments: argparse.Namespace) -> None:
    device = _device_for(arguments.uf2, arguments.device)
    drive = build_release(device, mpy_cross=arguments.mpy_cross) | engine_probe_files()
    if arguments.shots:
        arguments.shots.mkdir(parents=True, exist_ok=True)
    played = scenarios.Scenarios(Twin(arguments.uf2, device, drive, arguments.shots))
    played.timings["drive"].append(size_on_drive(build_release(device)) // 1024)
    try:
        for name in arguments.only or scenarios.NAMES:
            print(f"{device.name}: {name.replace('_', ' ')}", file=sys.stderr, flush=True)
            getattr(played, name)()
    finally:
        _print_table(played.timings)
        for name, values in played.timings.items() if arguments.every_figure else ():
            print(name, *(f"{value:.1f}" for value in values))
    print()
    if played.twin.compared:  # a probe runs on the chip alone
        print(f"Screen, LEDs and nvm matched the simulator at all {played.twin.compared} steps.")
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
