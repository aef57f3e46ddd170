"""Device files, as the laptop sees them. They are read as data and never run."""

from fuss_tools.devices.device import Device, Screen
from fuss_tools.devices.reading import DEFAULT_DEVICE, find_device, parse_device, shipped_devices

__all__ = ["DEFAULT_DEVICE", "Device", "Screen", "find_device", "parse_device", "shipped_devices"]
