"""What every feature on one server process shares: sockets, presence, limits, time and the bus."""
