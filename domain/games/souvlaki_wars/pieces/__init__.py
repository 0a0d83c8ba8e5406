"""The cards, and the customers that they become."""
