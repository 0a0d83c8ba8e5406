"""What operators run: migrations and pruning."""
