"""The whole box: the parts put together, and what drives and watches it from outside."""
