"""The keys, lights, buzzer and display, driven through gpiozero, luma.oled and evdev."""

from companion.devices.devices import Devices

__all__ = ["Devices"]
