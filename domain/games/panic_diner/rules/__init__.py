"""The rules, a module for each part of the diner. `dispatch` picks the one for an action."""
