"""The rules, a module for each phase. `rounds` puts them in order."""
