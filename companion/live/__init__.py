"""The live table: the night, and all that is under way but not yet a line of its record.

It knows no screen, key or socket. Start with `table`, and then `turn` for what a game brings.
"""
