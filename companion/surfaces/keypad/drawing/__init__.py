"""From a view to 128×64 pixels."""
