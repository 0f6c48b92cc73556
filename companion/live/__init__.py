"""The live table: the night, and all that is under way in it.

It knows no screen, pin or socket. Start with `asks`, then `game` for what a game brings, and then
`table`.
"""
