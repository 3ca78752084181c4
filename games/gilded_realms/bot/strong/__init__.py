"""The strong player: the steps that the engine's search tries in a round, and how it judges them."""
