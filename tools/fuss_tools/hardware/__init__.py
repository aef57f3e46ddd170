"""The hardware as its makers describe it, for device files, the simulator and the emulator.

Nothing here imports any of those, or the firmware.
"""
