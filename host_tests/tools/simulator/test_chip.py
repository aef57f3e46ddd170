"""What the panel, the LEDs and the speaker do with the bytes and levels that reach them."""

import pytest

from fuss_tools.devices import find_device

RED, BLUE, CYAN, WHITE, BLACK = (255, 0, 0), (0, 0, 255), (0, 255, 255), (255,) * 3, (0, 0, 0)

# A mark near the top left corner, at (1, 2), which no turn or mirror leaves in place.
MARK = """
    palette = displayio.Palette(1)
    palette[0] = {colour}
    display.root_group = displayio.Group()
    dot = displayio.Bitmap(1, 1, 1)
    display.root_group.append(displayio.TileGrid(dot, pixel_shader=palette, x=1, y=2))
    time.sleep(1)
"""
WAVESHARE = """
    spi = busio.SPI(board.GP10, board.GP11)
    bus = fourwire.FourWire(spi, command=board.GP8, chip_select=board.GP9, reset=board.GP12)
    display = busdisplay.BusDisplay(
        bus, b"\\x36\\1\\xc0\\x3a\\1\\x55\\x21\\0\\x11\\0\\x29\\0", width=240, height=240,
        rowstart=80, rotation=270, backlight_pin=board.GP13
    )
"""


def shown(machine):
    machine.run(100)
    assert machine.serial == ""
    return machine.screen()


@pytest.fixture
def waveshare(program):
    """The picture from the settings in Adafruit's example for this panel, after some changes."""

    def show(*changes):
        code = WAVESHARE + MARK.format(colour=RED)
        for old, new in zip(changes[::2], changes[1::2], strict=True):
            assert old in code
            code = code.replace(old, new)
        return shown(program(code, "pico-lcd13"))

    return show


@pytest.mark.parametrize(
    ("changes", "x", "y"),
    [
        ((), 1, 2),
        ((r"\xc0", r"\x70", "rowstart=80, rotation=270,", ""), 1, 2),  # Waveshare's own demo
        (("rotation=270", "rotation=90"), 238, 237),
        (("rotation=270", "rotation=0"), 237, 1),
        ((r"\xc0", r"\x80"), 1, 237),
    ],
)
def test_which_way_up_the_pico_lcd_13_is(waveshare, changes, x, y):
    picture = waveshare(*changes)
    assert (picture.getbbox(), picture.getpixel((x, y))) == ((x, y, x + 1, y + 1), RED)


@pytest.mark.parametrize(
    ("old", "new", "mark", "ground"),
    [(r"\x21\0", "", CYAN, WHITE), (r"\xc0", r"\xc8", BLUE, BLACK)],
)
def test_inversion_and_colour_order_must_suit_the_panel(waveshare, old, new, mark, ground):
    picture = waveshare(old, new)
    assert (picture.getpixel((1, 2)), picture.getpixel((9, 9))) == (mark, ground)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (r"\x29\0", ""),
        (r"\x11\0", ""),
        (r"\x29\0", r"\x29\0\x01\0"),
        ("backlight_pin=board.GP13", "backlight_pin=board.GP14"),
        ("rotation=270", "rotation=270, brightness=0"),
        ("command=board.GP8", "command=board.GP7"),
        ("reset=board.GP12", "phase=1"),
    ],
)
def test_the_panel_stays_dark(waveshare, old, new):
    assert waveshare(old, new).getbbox() is None


def test_memory_that_was_never_written_shows_as_noise(waveshare):
    shifted = waveshare("rowstart=80", "rowstart=0")
    assert (shifted.getbbox(), shifted.getpixel((81, 2))) == ((0, 0, 82, 240), RED)
    assert waveshare(r"\x3a\1\x55", "").getbbox() == (0, 0, 240, 240)


@pytest.mark.parametrize("device", ["macropad", "picopad", "picosystem"])
def test_a_built_in_display_is_upright(program, device):
    picture = shown(program("    display = board.DISPLAY" + MARK.format(colour=WHITE), device))
    assert (picture.size, picture.getbbox()) == (find_device(device).values["SCREEN"], (1, 2, 2, 3))


@pytest.mark.parametrize(
    ("before", "colour", "lit"),
    [
        ("display.brightness = 0", WHITE, True),
        ("display.bus.send(0xAE, b'')", WHITE, False),
        ("pass", (0, 200, 0), True),
        ("pass", (255, 70, 255), False),
    ],
)
def test_what_lights_an_oled(program, before, colour, lit):
    code = f"    display = board.DISPLAY; {before}" + MARK.format(colour=colour)
    assert bool(shown(program(code, "macropad")).getbbox()) == lit


@pytest.mark.parametrize(("pin", "first"), [("NEOPIXEL", [(2, 1, 3), (5, 4, 6)]), ("LED", [])])
def test_neopixels_take_green_first_and_only_from_their_pin(program, pin, first):
    code = f"neopixel_write.neopixel_write(digitalio.DigitalInOut(board.{pin}), bytes(range(1, 8)))"
    machine = program(code, "macropad")
    machine.run(10)
    assert machine.chip.leds() == first + [BLACK] * (12 - len(first))


@pytest.mark.parametrize(
    ("amplified", "duty", "tone"), [(True, 9000, 440), (False, 9000, 0), (True, 65535, 0)]
)
def test_the_macropads_speaker_needs_a_wave_and_its_amplifier(program, amplified, duty, tone):
    code = f"""
        digitalio.DigitalInOut(board.SPEAKER_ENABLE).switch_to_output({amplified})
        pwmio.PWMOut(board.SPEAKER, frequency=440, duty_cycle={duty})
        time.sleep(1)
    """
    machine = program(code, "macropad")
    machine.run(10)
    assert machine.chip.tone() == tone
