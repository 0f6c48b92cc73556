"""The game record: actions as text, and a night played from them."""
