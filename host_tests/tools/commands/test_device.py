import io

import pytest
import tomli_w

from fuss_tools.devices import find_device, shipped_devices
from support.boards import grid


@pytest.fixture
def path(tmp_path):
    return tmp_path / "mine.py"


def test_the_list_has_every_device_and_every_kind_of_pico(fuss):
    status, out, _ = fuss("device", "list")
    assert status == 0
    assert all(f"{device.name}: {device.title}\n" in out for device in shipped_devices())
    assert "raspberry_pi_pico_w (RP2040)\n           raspberry_pi_pico2 (RP2350)" in out
    assert "128x64 mono, SSD1306 on I2C" in out


@pytest.mark.parametrize(
    ("flags", "screen"),
    [
        ("--panel st7789 --buttons 8 --leds 12", "240x240 colour, ST7789 on SPI"),
        ("--panel st7735", "160x128 colour, ST7735 on SPI"),
        ("--panel ili9341", "320x240 colour, ILI9341 on SPI"),
        ("--panel ssd1306", "128x64 mono, SSD1306 on I2C"),
        ("--panel sh1106 --bus spi", "128x64 mono, SH1106 on SPI"),
    ],
)
def test_a_new_file_passes_the_check_even_with_its_optional_lines(fuss, path, flags, screen):
    assert fuss("device", "new", path, "--yes", *flags.split())[0] == 0
    status, out, err = fuss("device", "check", path)
    assert (status, screen in out, err) == (0, True, "")
    assert ("12 NeoPixels" if "leds" in flags else "NeoPixels can go on GP22") in out
    for key in ("NEOPIXEL", "LED_", "SPEAKER"):
        path.write_text(path.read_text().replace(f"# {key}", key))
    assert "a speaker" in fuss("device", "check", path)[1]


def test_only_what_no_flag_says_is_asked(fuss, path, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("sh1106\nwhat?\n2\nyes\n"))
    assert "buttons" not in fuss("device", "new", path, "--buttons", "8")[1]
    device = find_device(str(path))
    found = device.panel.name, device.is_on_i2c, len(device.buttons), device.values["LED_COUNT"]
    assert found == ("sh1106", False, 8, 8)


@pytest.mark.parametrize(
    ("name", "flags", "said"),
    [
        ("a.py", "", "--panel NAME"),
        ("a.py", "--panel st7789 --bus i2c", "has no I2C"),
        ("a.txt", "--panel st7789", "must end in .py"),
    ],
)
def test_a_refusal_writes_nothing(fuss, tmp_path, name, flags, said):
    status, _, err = fuss("device", "new", tmp_path / name, "--yes", *flags.split())
    assert (status, said in err, list(tmp_path.iterdir())) == (1, True, [])


def test_a_files_name_stays_text(fuss, tmp_path):
    path = tmp_path / "Zoë's {pad} #1.py"
    fuss("device", "new", path, "--yes", "--panel", "ssd1306")
    assert find_device(str(path)).title == path.stem


def test_every_problem_is_reported_at_once_and_none_is_made_up(fuss, path):
    path.write_text(
        'BOARD_ID = "raspberry_pi_pico"\n'
        "SCREEN = (128, 32)\n"
        'PANEL = "ssd1306"\n'
        'PANEL_PINS = {"sda": "GP6", "scl": "GP5"}\n'
        'PANEL_OPTIONS = {"rotation": 45, "bgr": True, "speed": 2_000_000}\n'
        'BUTTONS = {"GP5": "up", "GP99": "jump"}\n'
        "NEOPIXEL = board.GP22\n"
        "LED_ORDER = 3\n"
    )
    status, _, err = fuss("device", "check", path)
    expected = [
        "line 7: a device file holds only",
        "LED_ORDER must be a str",
        "SCREEN must be",
        '"bgr" is not one of',
        "rotation must be",
        "speed must be a whole number from 10,000 to 1,000,000",
        '"jump" is not one of',
        "BUTTONS lacks right, down, left, a, b",
        'has no pin "GP99"',
        'pin "GP5" is already used',
        'sda cannot be "GP6"; with scl on "GP5", I2C has it on GPIO 0, 4, 8',
    ]
    assert status == 1
    for wanted, line in zip(expected, err.splitlines(), strict=True):
        assert wanted in line


def test_a_board_too_large_for_a_compact_screen_is_refused_for_that_device_alone(
    fuss, tmp_path, monkeypatch
):
    """A ladder of seven rungs. No mono screen is in the list, since it would refuse it too."""
    devices = [device for device in shipped_devices() if not device.screen.tiny]
    monkeypatch.setattr("fuss_tools.commands.board.shipped_devices", lambda: devices)
    (board := tmp_path / "tall.toml").write_text(tomli_w.dumps(grid(2, 7)))
    status, out, _ = fuss("board", "check", board)
    assert (status, "does not fit sprig" in out, "ready for pico-lcd13" in out) == (0, True, True)
    status, out, _ = fuss("board", "check", board, "--device", "sprig")
    assert (status, "overlap on the 160×128 screen of sprig" in out) == (1, True)
