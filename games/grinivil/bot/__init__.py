"""The computer player. It sees only its view."""
