"""The page as a folder for any static host, from which it installs and works offline."""

import json
from pathlib import Path

from PIL import Image

from fuss_tools.art.sprites import as_png, centred, enlarged, saucer
from fuss_tools.web import page

PAGE = "index.html"
_WORKER = "service-worker.js"
_MANIFEST = "manifest.json"  # every host knows this ending's type
_NIGHT = "#0b0c1a"
_ICON_SIZES = (180, 192, 512)  # an iPhone's, and the two that Android asks for
_SAUCER_SHARE = 0.66  # of an icon's width, which leaves it whole under a round mask

NAMES = (PAGE, _MANIFEST, _WORKER, *(f"icon-{size}.png" for size in _ICON_SIZES))

_HEAD_TAGS = f"""\
<link rel="manifest" href="{_MANIFEST}" data-worker="{_WORKER}" />
    <link rel="apple-touch-icon" href="icon-180.png" />"""


def hosted_files() -> dict[str, bytes]:
    """By their `NAMES`."""
    return {
        PAGE: page.build_page(head_tags=_HEAD_TAGS),
        _MANIFEST: json.dumps(_manifest(), indent=2).encode(),
        _WORKER: Path(__file__).with_name(_WORKER).read_bytes(),
        **{f"icon-{size}.png": _icon(size) for size in _ICON_SIZES},
    }


def _manifest() -> dict[str, object]:
    return {
        "name": "FUSS",
        "short_name": "FUSS",
        "start_url": PAGE,
        "scope": "./",
        "display": "standalone",
        "background_color": _NIGHT,
        "theme_color": _NIGHT,
        "icons": [
            {
                "src": f"icon-{size}.png",
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": "any maskable",
            }
            for size in _ICON_SIZES
        ],
    }


def _icon(size: int) -> bytes:
    ship = saucer()
    ship = enlarged(ship, int(_SAUCER_SHARE * size) // ship.width)
    night = Image.new("RGBA", (size, size), _NIGHT)
    return as_png(Image.alpha_composite(night, centred(ship, night.size)).convert("RGB"))
