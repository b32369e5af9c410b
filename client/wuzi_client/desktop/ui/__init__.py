"""The theme, the translations, and the small widgets that pages are made of."""
