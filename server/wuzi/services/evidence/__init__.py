"""Evidence of engine use, for a person to weigh."""
