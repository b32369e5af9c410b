"""What operators order, deleting accounts, and cleaning up."""
