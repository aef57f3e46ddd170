"""`pwmio`, on the RP2040's eight slices."""

from fuss_tools.hardware import rp2040
from fuss_tools.simulator.arguments import in_range, whole
from fuss_tools.simulator.pins import HIGH, Peripheral, Pin, free_pin


class PWMOut(Peripheral):
    def __init__(
        self,
        pin: Pin,
        *,
        duty_cycle: int = 0,
        frequency: int = 500,
        variable_frequency: bool = False,
    ) -> None:
        self._frequency, self._variable = _valid(frequency), variable_frequency
        for other in free_pin(pin).bank.values():
            if isinstance(other.owner, PWMOut) and rp2040.share_pwm_slice(pin.place, other.place):
                self._check_sharing(other.owner, rp2040.share_pwm_channel(pin.place, other.place))
        self._claim(pin)
        self.duty_cycle = whole(duty_cycle) & HIGH

    def _check_sharing(self, other: "PWMOut", same_channel: bool) -> None:
        if self._variable and not same_channel:
            raise ValueError("Invalid variable_frequency")
        if same_channel or other._variable:
            raise RuntimeError("Internal resource(s) in use")
        if other._frequency != self._frequency:
            raise ValueError("Invalid frequency")

    @property
    def duty_cycle(self) -> int:
        return self._pin.level

    @duty_cycle.setter
    def duty_cycle(self, value: int) -> None:
        self._pin.level = in_range(value, 0, HIGH, "duty_cycle")

    @property
    def frequency(self) -> int:
        return self._frequency

    @frequency.setter
    def frequency(self, value: int) -> None:
        if not self._variable:
            raise AttributeError("Invalid variable_frequency")
        self._frequency = _valid(value)


def _valid(frequency: int) -> int:
    if not 0 < whole(frequency) <= rp2040.CLOCK_HZ // 2:
        raise ValueError("Invalid frequency")
    return frequency
