"""Who plays whom in a tournament, and who is ahead. Pure: a player is any id, and a history is its rounds."""
