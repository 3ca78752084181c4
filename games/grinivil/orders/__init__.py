"""The orders: for each a dialogue over the view, then an effect."""
