"""The built-in module `browser`, through which `fuss_firmware.web` reaches the page."""

from __future__ import annotations

from fuss_tools.web.chip import FACTS, shell
from fuss_tools.web.chip.sharing import result_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from fuss_firmware.runtime.routes import Route
    from fuss_firmware.web.results import SharedResult


class Browser:
    """It outlives a restart of the firmware."""

    def __init__(self) -> None:
        self._link: Route | None = None
        self._result: SharedResult | None = None

    def link(self) -> Route | None:
        return self._link

    def hold_link(self, link: Route | None) -> None:
        self._link = link

    def set_link_waits(self, waits: bool) -> None:
        shell.set_link_waits(waits)

    def drop_link(self) -> None:
        self._link = None
        shell.drop_link()

    def today(self) -> tuple[int, ...]:
        """The year, the month and the day, where the player is."""
        return tuple(map(int, shell.today().split("-")))

    def first_settings(self) -> bytes:
        """In the browser's language, and without animation if it asks for less motion."""
        return bytes(FACTS["first_settings"][shell.language()][int(shell.wants_less_motion())])

    def remember(self, name: str, value: bytes) -> None:
        shell.remember(name, value.hex())

    def recall(self, name: str) -> bytes:
        return bytes.fromhex(shell.recall(name))

    def set_result(self, result: SharedResult | None) -> None:
        """What the share button is to send, if anything."""
        self._result = result
        shell.set_can_share(result is not None)

    def share(self) -> None:
        if self._result:
            shell.share(result_text(self._result))
