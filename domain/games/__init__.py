"""One folder for each game. docs/adding-a-game.md describes the layout that they share."""
