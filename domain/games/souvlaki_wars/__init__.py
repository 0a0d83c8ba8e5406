"""Souvlaki Wars: rival grill houses race to 25 money and 25 reputation."""
