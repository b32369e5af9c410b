"""The explorer's index: a row for each position of each game, and counts for popular positions."""
