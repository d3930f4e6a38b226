"""A tournament's conditions, its director's console, and its public pages."""
