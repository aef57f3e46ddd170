"""The drive down to its flash sectors: the real FatFs, on CircuitPython's way of writing flash.

That way is from ports/raspberrypi/supervisor/internal_flash.c of release 10.2.1. Blocks gather
in a copy of one sector. A write to another sector, any read, a sync or a reset erases that
sector and programs it again, whether or not it has changed.
"""

import errno

import fatfs

BLOCK, SECTOR = 512, 4096
_MODES = {"rb": fatfs.FA_READ, "r+b": fatfs.FA_READ | fatfs.FA_WRITE}


class SectoredDrive(fatfs.RamDisk):
    """`on_rewrite` gets a sector's address and its next content, just before the erase."""

    def __init__(self, image, on_rewrite):
        super().__init__(bytearray(image), BLOCK)
        self._on_rewrite = on_rewrite
        self._cached_at, self._cache = None, bytearray()
        self._partition = None

    def __enter__(self):
        self._partition = fatfs.Partition(self)
        self._partition.mount()
        return self

    def __exit__(self, *_):
        self.ioctl_sync()
        self._partition.unmount()

    def read(self, block, count):
        self.ioctl_sync()
        return super().read(block, count)

    def write(self, block, count, data):
        for offset in range(0, count, BLOCK):
            at = block * BLOCK + offset
            sector, within = at - at % SECTOR, at % SECTOR
            if sector != self._cached_at:
                self.ioctl_sync()
                self._cached_at, self._cache = sector, self.storage[sector : sector + SECTOR]
            self._cache[within : within + BLOCK] = data[offset : offset + BLOCK]

    def ioctl_sync(self):
        if (at := self._cached_at) is not None:
            self._cached_at = None
            self._on_rewrite(at, bytes(self._cache))
            self.storage[at : at + SECTOR] = self._cache

    def open(self, path, mode, is_running):
        handle = fatfs.FIL_Handle()
        _check(fatfs.pyf_open(handle, self._partition.pname + path.encode(), _MODES[mode]))
        return _File(handle, is_running)


class _File:
    """It can only be opened by `with`, so none is left for the end of boot.py to close."""

    def __init__(self, handle, is_running):
        self._handle, self._is_running = handle, is_running

    def __enter__(self):
        return _OpenFile(self._handle)

    def __exit__(self, *_):
        if self._is_running():  # the simulator's reset is an exception, and passes through here
            _check(fatfs.pyf_close(self._handle))


class _OpenFile:
    def __init__(self, handle):
        self._handle = handle

    def read(self, size):
        result, data = fatfs.pyf_read(self._handle, size)
        _check(result)
        return data

    def write(self, data):
        _check(fatfs.pyf_write(self._handle, bytes(data))[0])

    def seek(self, offset):
        _check(fatfs.pyf_lseek(self._handle, offset))

    def flush(self):
        _check(fatfs.pyf_sync(self._handle))


def _check(result):
    if result != fatfs.FR_OK:
        raise OSError(errno.EIO, fatfs.fresult_to_name(result))
