"""The incident book."""
