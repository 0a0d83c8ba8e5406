"""Play on a server, with or without `await`. Nothing here loads the rules or the server."""

from shortorder.client.games import AsyncGame, Game
from shortorder.client.seats import AsyncSeat, Seat
from shortorder.client.service import AsyncClient, Client

__all__ = ["AsyncClient", "AsyncGame", "AsyncSeat", "Client", "Game", "Seat"]
