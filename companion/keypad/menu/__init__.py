"""What MENU opens."""
