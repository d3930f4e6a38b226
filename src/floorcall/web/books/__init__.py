"""A night's books, and the inspector's export."""
