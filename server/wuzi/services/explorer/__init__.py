"""The explorer: finding games by position, keeping its index up, and importing collections."""
