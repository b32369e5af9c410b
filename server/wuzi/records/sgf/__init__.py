"""SGF: its syntax, what its properties mean, and writing it."""
