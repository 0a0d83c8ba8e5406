"""What a player can do during a shift, one file to a part of the restaurant."""
