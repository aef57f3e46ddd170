"""How CircuitPython's C modules check what they are given, in their words."""


def whole(value: object) -> int:
    if not isinstance(value, int):
        raise TypeError(f"can't convert {type(value).__name__} to int")
    return value


def in_range(
    value: object, low: int, high: int, name: str, error: type[Exception] = ValueError
) -> int:
    number = whole(value)
    if not low <= number <= high:
        raise error(f"{name} must be {low}-{high}")
    return number
