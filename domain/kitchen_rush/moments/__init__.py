"""What happens around the shifts, from the set-up to the final score."""
