"""The look, the words, and the small widgets that pages are made of."""
