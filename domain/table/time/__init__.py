"""Game time and wall time: the clock, pace, turn timers, and the scheduler."""
