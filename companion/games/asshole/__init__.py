"""Asshole: get rid of your cards, and pull rank on those who did not."""
