"""A picture of the handheld: its screen, its LEDs, and the keys that work it."""

from PIL import Image, ImageDraw

from fuss_tools.art.font import BUTTON_SYMBOLS, draw_text
from fuss_tools.art.sprites import enlarged
from fuss_tools.boards.keys import DIRECTIONS
from fuss_tools.devices import Device
from fuss_tools.simulator.chip import Colour

Box = tuple[int, int, int, int]

_CASE, _KEY, _KEY_DOWN, _LETTERS, _UNLIT = "#282838", "#484860", "#ffe040", "#f8f8f8", (24, 24, 32)
_MARGIN, _KEY_SIZE, _LED_ROW = 10, 24, 20
_LABELS = {name: BUTTON_SYMBOLS[name] for name in DIRECTIONS} | {"info": "I"}
_KEY_PLACES = {  # in keys, from the middle of the case
    "up": (-3.5, 0),
    "left": (-4.5, 1),
    "down": (-3.5, 1),
    "right": (-2.5, 1),
    "info": (-0.5, 1),
    "x": (2.5, 0),
    "y": (3.5, 0),
    "a": (2.5, 1),
    "b": (3.5, 1),
}


def led_on_screen(led: Colour) -> Colour:
    """Brightened, since an LED at a few percent is easy to see, and such a pixel is not."""
    brightest = max(led)
    if not brightest:
        return _UNLIT
    gain = 255 * min(1, brightest / 30) ** 0.45 / brightest
    red, green, blue = (round(channel * gain) for channel in led)
    return red, green, blue


class Faceplate:
    def __init__(self, device: Device, with_keys: bool) -> None:
        screen = device.screen
        self._zoom = 2 if screen.small else 1
        width = screen.width * self._zoom
        self._led_top = screen.height * self._zoom + _MARGIN
        keys_top = self._led_top + _LED_ROW
        keys_height = 2 * _KEY_SIZE + _MARGIN if with_keys else 0
        self.size = width + 2 * _MARGIN, keys_top + keys_height
        self._screen = screen
        self._key_leds: dict[str, int] = device.values.get("KEY_LEDS", {})
        self.keys: dict[str, Box] = {}
        for button, (across, down) in _KEY_PLACES.items():
            if with_keys and button in device.buttons.values():
                x, y = int(self.size[0] / 2 + across * _KEY_SIZE), keys_top + down * _KEY_SIZE
                self.keys[button] = (x + 1, y + 1, x + _KEY_SIZE - 2, y + _KEY_SIZE - 2)

    def pixel_at(self, x: int, y: int) -> tuple[int, int] | None:
        """Of the screen, if this point of the picture is on it."""
        x, y = (x - _MARGIN) // self._zoom, (y - _MARGIN) // self._zoom
        return (x, y) if 0 <= x < self._screen.width and 0 <= y < self._screen.height else None

    def draw(self, screen: Image.Image, leds: list[Colour], held: set[str]) -> Image.Image:
        image = Image.new("RGB", self.size, _CASE)
        image.paste(enlarged(screen, self._zoom), (_MARGIN, _MARGIN))
        pen = ImageDraw.Draw(image)
        gap = min(16, self.size[0] / (len(leds) + 1))
        for number, led in enumerate(leds):
            x = self.size[0] / 2 + (number - (len(leds) - 1) / 2) * gap
            pen.circle((int(x), self._led_top + _LED_ROW // 2), gap // 3, fill=led_on_screen(led))
        for button, box in self.keys.items():
            glow = led_on_screen(leds[self._key_leds[button]]) if button in self._key_leds else _KEY
            pen.rounded_rectangle(box, 4, _KEY_DOWN if button in held else _KEY, glow, width=2)
            ink = _CASE if button in held else _LETTERS
            draw_text(image, (box[0] + 7, box[1] + 4), _LABELS.get(button, button.upper()), ink)
        return image
