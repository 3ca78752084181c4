"""The computer players: a game's strategy, the one search, the levels, and the coach."""
