"""Finished hands: the room's own, and files from elsewhere."""
