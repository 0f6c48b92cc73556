"""Hot Potato, a toy game."""
