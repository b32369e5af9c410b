"""Internal: players in processes of their own, so that a search or a crash touches nothing else."""
