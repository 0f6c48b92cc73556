"""The keys and the OLED, as a view of the live table. Start with `controller` and `screen`."""
