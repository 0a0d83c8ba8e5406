"""Internal helpers for in-process play, shared by `Table`, the simulator and the environments."""
