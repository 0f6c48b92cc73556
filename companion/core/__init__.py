"""Actions, the seats, the night and its history, records as text, and what every layer shares."""
