"""An animated GIF of the simulator's screen and LEDs."""

import io
import itertools
from collections.abc import Iterator
from contextlib import contextmanager

from PIL import Image

from fuss_tools.art.sprites import enlarged
from fuss_tools.outputs.guard import GIF_COMMENT
from fuss_tools.playing.faceplate import Faceplate
from fuss_tools.simulator.machine import Machine

_FRAME_MS = 40
_ZOOM = 2


class Film:
    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._faceplate = Faceplate(machine.device, with_keys=False)
        self._frames: list[tuple[float, Image.Image]] = []
        self._due: float = 0
        self._cut_ms: float = 0
        self._is_recording = True
        self._shown: object = None
        machine.watchers.append(self._capture)

    @contextmanager
    def cut(self) -> Iterator[None]:
        """What happens meanwhile is left out."""
        began, self._is_recording = self._machine.chip.now, False
        yield
        self._cut_ms += self._machine.chip.now - began
        self._is_recording, self._due, self._shown = True, 0, None

    def _now(self) -> float:
        return round(self._machine.chip.now - self._cut_ms, -1)  # a GIF counts in hundredths

    def _capture(self) -> None:
        machine = self._machine
        if self._is_recording and self._now() >= self._due:
            state = machine.activity(), machine.chip.leds()
            if state != self._shown:
                self._due, self._shown = self._now() + _FRAME_MS, state
                frame = self._faceplate.draw(machine.screen(), state[1], set())
                self._frames.append((self._now(), frame))

    def gif(self, last_frame_ms: int = 3000) -> bytes:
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
            duration=[*durations, int(self._now() - self._frames[-1][0]) + last_frame_ms],
            loop=0,
            optimize=True,
            comment=GIF_COMMENT,
        )
        return out.getvalue()
