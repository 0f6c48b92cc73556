"""Where people meet the live table. Each draws every kind of ask, and knows no game."""
