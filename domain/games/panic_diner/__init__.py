"""Panic Diner: a week of 90-second days, in which every seat acts at once."""
