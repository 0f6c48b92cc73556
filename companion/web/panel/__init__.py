"""The virtual panel at `/`: the simulated box, drawn in a browser."""

from companion.web.panel.page import VirtualPanel

__all__ = ["VirtualPanel"]
