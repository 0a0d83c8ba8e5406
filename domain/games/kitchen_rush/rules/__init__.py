"""The rules: `stations` during a shift, the rest around it. `dispatch` picks one for an action."""
