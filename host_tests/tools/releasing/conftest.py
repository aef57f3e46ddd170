"""These tests run on the same fake computer as those of flashing."""

from tools.flashing.conftest import computer, server, small_releases  # noqa: F401
