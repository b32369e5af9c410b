"""A board that knows no game: stones and marks in, chosen points out."""
