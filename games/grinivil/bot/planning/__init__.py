"""The `strong` and `easy` players: what they tell the engine's search."""
