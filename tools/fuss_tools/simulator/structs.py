"""CircuitPython's `struct`: a long has 32 bits, and a short buffer is a RuntimeError."""

import struct
from functools import cache
from typing import Any

from fuss_tools.simulator.bitmap import view_of


@cache
def _layout(text: str) -> struct.Struct:
    if set(text) & set("?cnNp"):
        raise ValueError("bad typecode")
    return struct.Struct(text.replace("l", "i").replace("L", "I"))


def calcsize(layout: str, /) -> int:
    return _layout(layout).size


def pack(layout: str, /, *values: Any) -> bytes:
    return _layout(layout).pack(*values)


def pack_into(layout: str, buffer: Any, offset: int, /, *values: Any) -> None:
    _layout(layout).pack_into(_with_room(layout, buffer, offset), offset, *values)


def unpack(layout: str, buffer: Any, /) -> tuple[Any, ...]:
    view = view_of(buffer)
    if view.nbytes != calcsize(layout):
        raise RuntimeError("buffer size must match format")
    return _layout(layout).unpack(view)


def unpack_from(layout: str, /, buffer: Any, offset: int = 0) -> tuple[Any, ...]:
    return _layout(layout).unpack_from(_with_room(layout, buffer, offset), offset)


def _with_room(layout: str, buffer: Any, offset: int) -> memoryview:
    view = view_of(buffer)
    start = offset + view.nbytes if offset < 0 else offset
    if not 0 <= start <= view.nbytes - calcsize(layout):
        raise RuntimeError("buffer too small")
    return view
