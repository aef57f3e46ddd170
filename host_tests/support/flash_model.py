"""What a flash sector can hold when the power fails during a write."""

ERASED = 0xFF


def torn(before, after, erased, chance):
    """Every state on the way from `before` to `after`.

    Programming only clears bits. An erase comes first if the write needed one, and sets bits in
    no particular order. A cut leaves a partial erase, a partial byte, or a partial page.
    """
    if erased:
        for share in (0.002, 0.3, 0.9):
            yield bytes(byte | chance.getrandbits(8) * (chance.random() < share) for byte in before)
        before = bytes([ERASED]) * len(before)
    state = bytearray(before)
    changed = [at for at in range(len(after)) if before[at] != after[at]]
    for at in changed:
        assert after[at] & ~before[at] == 0, "a write without an erase cannot set a bit"
        yield bytes(state)
        state[at] = before[at] & (after[at] | chance.getrandbits(8))
        yield bytes(state)
        state[at] = after[at]
    for at in changed:
        state[at] |= before[at] & chance.getrandbits(8) * (chance.random() < 0.3)
    yield bytes(state)
    yield after
