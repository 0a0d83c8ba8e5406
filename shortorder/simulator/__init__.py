"""Bots against bots, in process, under the stepped clock."""
