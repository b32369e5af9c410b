"""Internal: the Gomocup protocol. The `pbrain-wuzi` command is public."""
