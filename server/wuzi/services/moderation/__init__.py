"""Reports, what moderators and hosts do about them, and telling the person concerned."""
