"""The rules of FUSS, for CPython and CircuitPython alike. No I/O, no clock, no screen.

The public modules are `board`, `rules`, `house_rules`, `odds`, `die` and `coach`. Each is imported
by name, so that the handheld loads only what it uses.
"""
