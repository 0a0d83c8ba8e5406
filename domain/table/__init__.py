"""What all games share: the lobby, seats, chat, resigning and the game clock."""
