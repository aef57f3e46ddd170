"""The simulator refuses what the chip would refuse, in the words of CircuitPython's C source."""

import pytest

from fuss_tools.simulator.flash import Nvm

BUS = "spi = busio.SPI(board.GP10, board.GP11); bus = fourwire.FourWire(spi, command=board.GP8); "
OPEN = "busdisplay.BusDisplay(bus, b'', width=240, height=240"
DISPLAY = f"{BUS}display = {OPEN}); "
PWM = "pwm = pwmio.PWMOut(board.GP0); "
SHADES = "bitmap = displayio.Bitmap(8, 4, 4); palette = displayio.Palette(4); "
GRID = f"{SHADES}grid = displayio.TileGrid(bitmap, pixel_shader=palette, tile_width=4, width=3); "
KEYS = "keypad.Keys([board.GP2, board.GP{}], value_when_pressed=False, debounce_threshold={})"

REFUSALS = {
    "import typing": "no module named 'typing'",
    "from displayio import FourWire": "ImportError",
    "board.DISPLAY": "AttributeError",
    "time.sleep(-1)": "seconds must be >= 0",
    "import json; json.loads('{')": "ValueError: syntax error in JSON",
    "import json; json.loads('1', parse_int=str)": "TypeError",
    "struct.unpack('<H', b'abc')": "RuntimeError: buffer size must match format",
    "struct.unpack_from('<H', bytearray(2), 1)": "RuntimeError: buffer too small",
    "struct.pack('<B', 256)": "OverflowError",
    "struct.calcsize('?')": "bad typecode",
    "storage.remount('/')": "Cannot remount path when visible via USB",
    "storage.remount('/lib')": "Errno 22",
    "open('code.py', 'r+b')": "Errno 30",
    "open('code.py', 'rb').write(b'x')": "Errno 13",
    "os.listdir('absent')": "Errno 2]",
    "microcontroller.nvm[4095:4097] = b'ab'": "different lengths",
    "microcontroller.nvm[0:2] = [1, 2]": "array/bytes required",
    "microcontroller.nvm[::2]": "only slices with step=1",
    "digitalio.DigitalInOut(board.GP0).value = True": "Cannot set value when direction is input",
    "digitalio.DigitalInOut('GP0')": "pin must be of type Pin",
    KEYS.format(2, 1): "duplicate pins",
    KEYS.format(3, 0): "debounce_threshold must be 1-127",
    "rotaryio.IncrementalEncoder(board.GP4, board.GP6)": "Pins must be sequential",
    "pwmio.PWMOut(board.GP26); pwmio.PWMOut(board.A0)": "in use",
    PWM + "pwmio.PWMOut(board.GP16)": "Internal resource(s) in use",
    PWM + "pwmio.PWMOut(board.GP1, frequency=440)": "Invalid frequency",
    PWM + "pwmio.PWMOut(board.GP17, variable_frequency=True)": "Invalid variable_frequency",
    PWM + "pwm.frequency = 440": "AttributeError: Invalid variable_frequency",
    PWM + "pwm.duty_cycle = 65536": "duty_cycle must be 0-65535",
    PWM + "pwm.deinit(); pwm.duty_cycle = 1": "deinitialized",
    "pwmio.PWMOut(board.GP0, variable_frequency=True); pwmio.PWMOut(board.GP1)": "resource(s)",
    "busio.SPI(board.GP11, board.GP10)": "Invalid pins",
    "busio.SPI(board.GP10, board.GP7)": "Invalid pins",
    "busio.SPI(board.GP10)": "Must provide MISO or MOSI pin",
    BUS + "busio.SPI(board.GP14, board.GP15)": "SPI peripheral in use",
    BUS + "fourwire.FourWire(spi)": "Too many display busses",
    BUS + OPEN + ", rotation=45)": "90 degree increments",
    DISPLAY + OPEN + ")": "Too many displays",
    DISPLAY + "supervisor.reload()": "GP10 in use",
    DISPLAY + "displayio.release_displays(); busio.SPI(board.GP10)": "GP10 in use",
    DISPLAY + "display.brightness = 1": "Brightness not adjustable",
    DISPLAY + "display.brightness = 2": "brightness must be 0-1",
    "displayio.Palette(0)": "color_count must be 1-32767",
    SHADES + "palette[0] = (256, 0, 0)": "ValueError",
    SHADES + "palette[0] = b'ab'": "must be 3 bytes",
    SHADES + "palette.make_transparent(-1)": "palette_index must be 0-3",
    SHADES + "bitmap[8, 0] = 1": "IndexError: x must be 0-7",
    SHADES + "bitmap[0] = 4": "value must be 0-3",
    SHADES + "displayio.TileGrid(bitmap, pixel_shader=palette, x=1.5)": "can't convert float",
    GRID + "grid[0] = 2": "tile must be 0-1",
    GRID + "grid.flip_x = True": "AttributeError",
    GRID + "grid[-1]": "IndexError: Tile index out of bounds",
    GRID + "displayio.Group().insert(1, grid)": "IndexError",
    GRID + "displayio.Group().append(grid); displayio.Group().append(grid)": "already in a group",
    "displayio.Bitmap(1, 1, 257)": "NotImplementedError: a simulated bitmap has at most 256",
    "displayio.Bitmap(width=1, height=1, value_count=1)": "TypeError",
    SHADES + "len(bitmap)": "has no len()",
    SHADES + "bitmap.width = 1": "AttributeError",
    SHADES + "displayio.TileGrid(bitmap, pixel_shader=palette, tile_width=3)": "exactly divide",
    GRID + "grid.pixel_shader = None": "unsupported pixel_shader type",
    GRID + "grid.y = 0.5": "can't convert float",
    SHADES + "displayio.Group().append(bitmap)": "must be a Group or TileGrid",
    "displayio.Group().scale = 0": "scale must be",
    DISPLAY + "g = displayio.Group(); displayio.Group().append(g); display.root_group = g": "used",
    "displayio.Group()[:]": "Slices not supported",
}


@pytest.mark.parametrize(("code", "error"), REFUSALS.items())
def test_it_refuses(printed, code, error):
    assert error in printed(code, "pico-lcd13").rpartition("\n")[2]


def test_a_built_in_display_holds_its_pins_and_its_backlights_slice(printed):
    assert printed("digitalio.DigitalInOut(board.LCD_DC)").endswith("LCD_DC in use")
    assert printed("pwmio.PWMOut(board.LED_G)").endswith("Invalid frequency")
    anew = "displayio.release_displays(); busio.SPI(board.LCD_SCLK, board.LCD_MOSI); print(1)"
    assert printed(anew) == "1"


def test_only_a_write_onto_used_bytes_erases_the_sector():
    nvm = Nvm(b"\xff" * 4096)
    nvm[0:2], nvm[2:3] = b"ab", b"c"
    assert nvm.erases == 0
    nvm[2:4] = b"de"
    assert (nvm.erases, nvm[0:5], nvm[-1:]) == (1, b"abde\xff", b"\xff")
