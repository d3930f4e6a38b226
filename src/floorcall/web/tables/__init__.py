"""Opening a table, playing at an online one, and the consoles of live ones."""
