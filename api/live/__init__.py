"""The games that this process has in hand: cache, locks, timers and waiters. No FastAPI here."""
