"""The self-test: every key, light and sound, for whoever has just built the box."""
