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
    try:
        return _layout(layout).pack(*values)
    except struct.error as error:
        if "<= number <=" in str(error) or "out of range" in str(error):
            raise OverflowError("value must fit in its bytes") from error
        raise TypeError(str(error)) from error


def pack_into(layout: str, buffer: Any, offset: int, /, *values: Any) -> None:
    view = _with_room(layout, buffer, offset, "Buffer too small")
    struct.pack_into(f"{calcsize(layout)}s", view, offset, pack(layout, *values))


def unpack(layout: str, buffer: Any, /) -> tuple[Any, ...]:
    view = view_of(buffer)
    if view.nbytes != calcsize(layout):
        raise RuntimeError("buffer size must match format")
    return _layout(layout).unpack(view)


def unpack_from(layout: str, /, buffer: Any, offset: int = 0) -> tuple[Any, ...]:
    return _layout(layout).unpack_from(
        _with_room(layout, buffer, offset, "buffer too small"), offset
    )


def _with_room(layout: str, buffer: Any, offset: int, complaint: str) -> memoryview:
    view = view_of(buffer)
    start = offset + view.nbytes if offset < 0 else offset
    if not 0 <= start <= view.nbytes - calcsize(layout):
        raise RuntimeError(complaint)
    return view
