"""Kings Cup, and the games that a table makes by giving its cards other meanings."""
