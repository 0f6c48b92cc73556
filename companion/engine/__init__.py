"""The pure core that every game shares. It knows no clock, device, wording or game."""
