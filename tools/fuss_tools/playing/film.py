"""An animated GIF of the simulator's screen and LEDs."""

import io
import itertools

from PIL import Image

from fuss_tools.art.sprites import enlarged
from fuss_tools.outputs.kinds import FILM_MARK
from fuss_tools.playing.faceplate import Faceplate
from fuss_tools.simulator.machine import Machine

_FRAME_MS = 60
_LAST_FRAME_MS = 3000
_ZOOM = 2


class Film:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._faceplate = Faceplate(machine.device, with_keys=False)
        self._frames: list[tuple[float, Image.Image]] = []
        self._due: float = 0
        self._shown: object = None
        machine.watchers.append(self._look)

    def _look(self) -> None:
        machine = self._machine
        state = machine.activity(), machine.chip.leds()
        if machine.chip.now >= self._due and state != self._shown:
            self._due, self._shown = machine.chip.now + _FRAME_MS, state
            frame = self._faceplate.draw(machine.screen(), state[1], set())
            self._frames.append((machine.chip.now, frame))

    def gif(self) -> bytes:
        """One palette for all frames lets the file hold only what changes between them."""
        colours = {colour for _, frame in self._frames for _, colour in frame.getcolors(4096) or ()}
        palette = Image.new("P", (1, 1))
        palette.putpalette(list(itertools.chain(*sorted(colours)[:256])))  # type: ignore[arg-type]
        first, *rest = (
            enlarged(frame.quantize(palette=palette, dither=Image.Dither.NONE), _ZOOM)
            for _, frame in self._frames
        )
        durations = [int(b[0] - a[0]) for a, b in itertools.pairwise(self._frames)]
        out = io.BytesIO()
        first.save(
            out,
            "GIF",
            save_all=True,
            append_images=rest,
            duration=[*durations, _LAST_FRAME_MS],
            loop=0,
            optimize=True,
            comment=FILM_MARK,
        )
        return out.getvalue()
