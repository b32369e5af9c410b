"""What waits for each user: challenges, turns, results, rounds, homework and notices."""
