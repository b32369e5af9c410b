"""Following, finding players, and whose challenges each user accepts."""
