"""One module for each feature. Every module here is found and run."""
