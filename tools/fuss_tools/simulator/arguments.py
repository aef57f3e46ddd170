"""Argument checks, with CircuitPython's messages. The web page runs this file too."""


def as_int(value: object) -> int:
    if not isinstance(value, (int, bool)):  # in MicroPython a bool is no int
        raise TypeError(f"can't convert {type(value).__name__} to int")
    return int(value)


def in_range(
    value: object, low: int, high: int, name: str, error: type[Exception] = ValueError
) -> int:
    number = as_int(value)
    if not low <= number <= high:
        raise error(f"{name} must be {low}-{high}")
    return number


def refuse_slice(index: object) -> None:
    if isinstance(index, slice):
        raise NotImplementedError("Slices not supported")
