"""The games in this process's memory, and the engine that changes them."""
