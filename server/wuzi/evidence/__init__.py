"""Measures of engine use, and their comparison with other players'. Nothing here does I/O."""
