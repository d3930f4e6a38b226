"""Jackpots and their meters."""
