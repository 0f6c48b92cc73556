"""The simulated box: wires under the real gpiozero and luma drivers, never in place of them."""

from companion.devices.simulated.wires import Wires

__all__ = ["Wires"]
