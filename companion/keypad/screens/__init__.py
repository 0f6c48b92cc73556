"""The screens that belong to no one game, and the pieces that games build theirs from."""
