"""Phones and the TV as views of the live table, with no server. Start with `registry`."""
