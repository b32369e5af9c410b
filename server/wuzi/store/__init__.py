"""Internal: the tables and every query. docs/architecture.md describes what is stored."""
