"""Fake drives, and small fake releases and UF2 files to put on them."""

import hashlib
import struct

from fuss_firmware import VERSION

PICO, MACROPAD = "raspberry_pi_pico", "adafruit_macropad_rp2040"
UID = "E6614103E7452D2F"
RP2040 = 0xE48BFF56
THEIR_PROJECT = {
    "code.py": b"import neopixel  # my lamp\n",
    "boot.py": b"import usb_hid\n",
    "code.txt": b"print('mine too')\n",
    "lib/neopixel.mpy": b"C\x06 my neopixel",
    "lib/adafruit_display_text/__init__.mpy": b"C\x06 my text",
    "lib/adafruit_display_text/bitmap_label.mpy": b"C\x06 my label",
    "lib/adafruit_motor.mpy": b"C\x06 motor",
    "adafruit_ticks.py": b"# my own ticks\n",
    "settings.toml": b"WIFI = 'home'\n",
    "notes/todo.txt": b"buy solder\n",
}


def boot_out(board_id=PICO, version="10.2.1", uid=UID):
    chip = "rp2350a" if "pico2" in board_id else "rp2040"
    return (
        f"Adafruit CircuitPython {version} on 2026-05-12; Some Board with {chip}\r\n"
        f"Board ID:{board_id}\r\nUID:{uid}\r\n"
    ).encode()


def put(root, files):
    for path, content in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(content)
    return root


def make_drive(root, **identity):
    (root / "lib").mkdir(parents=True, exist_ok=True)
    return put(root, {"boot_out.txt": boot_out(**identity)})


def make_bootloader(root, model="RPI-RP2"):
    info = f"UF2 Bootloader v3.0\nModel: Raspberry Pi RP2\nBoard-ID: {model}\n"
    return put(root, {"INFO_UF2.TXT": info.encode()})


def files_in(root):
    files = (path for path in root.rglob("*") if path.is_file())
    return {path.relative_to(root).as_posix(): path.read_bytes() for path in files}


def folders_in(root):
    return [path for path in root.rglob("*") if path.is_dir()]


def game_on(root):
    """Everything but what CircuitPython and `fuss flash` keep for themselves."""
    kept = ("boot_out.txt", "fuss_manifest.json", "fuss_boards/")
    return {path: content for path, content in files_in(root).items() if not path.startswith(kept)}


def small_release(device, added=(), mpy_cross=None, edition=1, readable=False):
    modules = {
        "fuss_engine/__init__": "",
        "fuss_engine/rules": f"RULES = {edition}\n",
        "fuss_firmware/__init__": f"VERSION = {edition}\n",
        f"fuss_firmware/only_in_{edition}/__init__": "pass\n",
        "adafruit_display_text/__init__": "# text\n",
        "adafruit_ticks": "# ticks\n",
        "neopixel": f"# neopixel {edition}\n",
    }
    suffix, header = (".mpy", "C\x06") if mpy_cross else (".py", "")
    if readable:
        header = '"""A docstring."""\n'
        modules["fuss_firmware/example"] = "SLEEP_AFTER_MS = 180_000\n"  # other builds inline it
    texts = {f"lib/{name}{suffix}": header + text for name, text in modules.items()} | {
        "code.py": f"from fuss_firmware.main import run  # {edition}\n",
        "boot.py": f"from fuss_firmware.saves import compact_if_due  # {edition}\n",
        "fuss_device.py": device.source,
        "fuss/boards.txt": ",".join(plan.name for plan in added),
    }
    files = {path: text.encode() for path, text in texts.items()}
    files["fuss_save/copy.bin"] = b"\xff" * 64
    checksum = hashlib.sha256(repr(sorted(files.items())).encode()).hexdigest()[:16]
    return files | {"fuss/release.txt": f"FUSS {VERSION}\n{device.name}\n{checksum}\n".encode()}


def make_uf2(board_id=PICO, version="10.2.1", family=RP2040, drive_kb=None):
    # The board id straddles two blocks, as it may in a real file.
    image = bytes(250) + f"{board_id}\0Adafruit CircuitPython {version} on 2026-05-12\0".encode()
    if drive_kb:  # binary_info_block_device_t, as supervisor_flash_init declares it
        image += struct.pack("<H2s4IH", 7, b"CP", 0x10000100, drive_kb << 10, 1 << 19, 0, 3)
    return uf2_with(image.ljust(1024, b"\0"), family)


def uf2_with(image, family=RP2040):
    pages = [image[start : start + 256] for start in range(0, len(image), 256)]
    return b"".join(
        struct.pack(
            "<8I476sI",
            *(0x0A324655, 0x9E5D5157, 0x2000, 0x10000000 + 256 * number, 256),
            *(number, len(pages), family, page, 0x0AB16F30),
        )
        for number, page in enumerate(pages)
    )


def board_source(name="Diamond"):
    return f"""\
format = 1
name = '''{name}'''
players = 1
start = "north"
entry = "south"
ufo = [1, 3]
red = ["west", "east"]
streets = [["south", "west", "north", "east", "south"]]

[spaces]
north = [1, 0]
west = [0, 1]
east = [2, 1]
south = [1, 2]
""".encode()
