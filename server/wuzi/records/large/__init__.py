"""Trees of millions of nodes, held in NumPy arrays. Only code that meets one imports this."""
