"""The keys and the OLED. Start with `keypad`, and then `screen` for how an ask is drawn."""
