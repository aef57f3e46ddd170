"""One file of plain values for each device. `fuss build` ships one as fuss_device.py."""
