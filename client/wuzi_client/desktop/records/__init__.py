"""Games that are over or in files, rankings, and lessons."""
