"""Signing in, duties, the staff's home page and the room's settings."""
