"""The device test: python -m fuss_tools.emulator --uf2 FILE [--mpy-cross PATH]"""

import argparse
import sys
from pathlib import Path

from fuss_tools.build.release import build_release, size_on_drive
from fuss_tools.build.shrinker import shrink
from fuss_tools.devices import Device, find_device
from fuss_tools.emulator import scenarios
from fuss_tools.emulator.twin import Twin
from fuss_tools.errors import FussError
from fuss_tools.flashing.detection import shipped_device_for
from fuss_tools.flashing.uf2 import board_ids_in, read_uf2

# The figure, its words, its unit, and its targets as .mpy and as .py.
_AT_MOST = (
    ("boot", "Reset to the first screen", "ms", 2000, 3500),
    ("first_pixels", "Press to first changed pixels", "ms", 25, 25),
    ("step", "Press to a menu's row drawn", "ms", 100, 100),
    ("risk", "Press to an aim drawn, usual positions", "ms", 100, 100),
    ("risk_worst", "Press to an aim drawn, five groups", "ms", 300, 300),
    ("menu", "A change of menu", "ms", 200, 400),
    ("play", "Entering play", "ms", 450, 900),
    ("turn_colour", "One turn in the engine, a colour", "ms", 2, 2),
    ("turn_all", "One turn in the engine, `all`", "ms", 6, 6),
    ("coach", "A tip, worst position", "ms", 1000, 1000),
    ("engine_heap", "Engine with one board", "B", 16384, 16384),
    ("drive", "Size on the drive as .py", "KB", 450, 450),
)
_AT_LEAST = (
    ("frames", "Animation, six aliens moving", "fps", 30, 30),
    ("least_heap", "Free heap at the worst moment", "B", 40000, 0),
)
_OWN_TARGETS = {("picopad", "play"): 600}  # it has a third more pixels


def _device_for(uf2: Path, name: str | None) -> Device:
    """On the board that this CircuitPython is for."""
    for board_id in board_ids_in(read_uf2(uf2)):
        device = find_device(name) if name else shipped_device_for(board_id)
        if device and board_id in device.board_ids:
            return device.built_on(board_id)
    raise FussError(f"{uf2} is not CircuitPython for {name or 'any device that the game knows'}")


def _print_table(device: Device, figures: dict[str, list[float]], compiled: bool) -> None:
    print("| What | Worst measured | Median | Target | |\n| --- | --- | --- | --- | --- |")
    for rows, worst_of, sign in ((_AT_MOST, max, 1), (_AT_LEAST, min, -1)):
        for name, words, unit, *targets in rows:
            if values := sorted(figures.get(name, ())):
                worst, target = worst_of(values), targets[not compiled]
                target = max(target, _OWN_TARGETS.get((device.name, name), 0))
                digits = int(0 < worst < 10)
                median = f"{values[len(values) // 2]:,.{digits}f}" if len(values) > 2 else ""
                verdict = "met" if sign * worst <= sign * target else "MISSED"
                print(
                    f"| {words} | {worst:,.{digits}f} {unit} | {median} | {target:,} | {verdict} |"
                )


def _run(arguments: argparse.Namespace) -> None:
    device = _device_for(arguments.uf2, arguments.device)
    drive = build_release(device, mpy_cross=arguments.mpy_cross)
    for probe in Path(__file__).with_name("probes").glob("*_probe.py"):
        source = {probe.name: probe.read_text(encoding="utf-8")}
        drive[probe.name] = shrink(source, public=source)[probe.name].encode()
    if arguments.shots:
        arguments.shots.mkdir(parents=True, exist_ok=True)
    played = scenarios.Scenarios(Twin(arguments.uf2, device, drive, arguments.shots))
    played.figures["drive"].append(size_on_drive(build_release(device)) // 1024)
    try:
        for name in arguments.only or scenarios.NAMES:
            print(f"{device.name}: {name.replace('_', ' ')}", file=sys.stderr, flush=True)
            getattr(played, name)()
    finally:
        _print_table(device, played.figures, bool(arguments.mpy_cross))
        for name, values in played.figures.items() if arguments.every_figure else ():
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
