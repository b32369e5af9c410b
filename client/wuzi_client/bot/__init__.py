"""Internal: `wuzi-bot`, which puts a player online. Its flags are public."""
