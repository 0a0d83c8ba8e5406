"""The rules, a module for each phase. `dispatch` puts them in order."""
