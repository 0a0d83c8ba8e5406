"""The refusals that every game has."""

from domain.errors import Refusal


class TableRefusal(Refusal):
    NOT_YOUR_TURN = "It is not your move. Wait until your seat is in waiting_for."
    ILLEGAL_ACTION = "That action is not open to you now. Send one of legal_actions."
    VERSION_CONFLICT = "The game has moved on since expected_version. Read it and choose again."
    GAME_NOT_STARTED = "Play starts when the last seat is filled."
    GAME_OVER = "The game has ended."
    GAME_NOT_FINISHED = "The game is still going. Ask again when it has finished."
    GAME_FULL = "Every seat is taken. You can still watch."
    SEAT_TAKEN = "That seat is taken. Ask for another, or leave `seat` out."
    SEAT_EMPTY = "Nobody sits there."
    GAME_PAUSED = "The game is paused. Send `resume` first."
    GAME_NOT_PAUSED = "The game is not paused."
    NOT_COOPERATIVE = "Only a co-operative game allows that. To leave this one, send `resign`."
    FORBIDDEN = "This seat has resigned. Its token can only read."
    SEAT_AWAY = "A stand-in plays that seat until its owner sends `return`."
    SEAT_NOT_AWAY = "This seat has no stand-in to take over from."
    BOT_SEAT = "That seat is a bot's, or is already forfeited."
    TOO_SOON = "Another seat may call a stand-in only once the game has waited `stand_in_seconds`."
    RATED_GAME = "A rated game has no stand-ins."
    RETURN_LIMIT = "This seat has returned as often as one game allows."
    CHAT_LIMIT = "This seat has said all that one game can keep."
    PAUSE_LIMIT = "This seat has paused as often as one game allows. Another seat can pause."
    RESEATING_LIMIT = "Seats have changed hands as often as one game allows."
