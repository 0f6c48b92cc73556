"""What every layer shares: errors, text, time, keys and the shapes of the parts."""
