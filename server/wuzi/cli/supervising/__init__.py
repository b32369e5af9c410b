"""`wuzi serve --workers N`: a supervisor holds the port and keeps N nodes running behind it."""
