"""The box as players meet it: keys to actions, the night to a view, and a view to pixels."""
