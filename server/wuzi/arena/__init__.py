"""Internal: offline matches and round robins between players. The `wuzi arena` command is public."""
