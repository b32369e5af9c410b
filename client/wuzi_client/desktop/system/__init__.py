"""What the window needs from the machine: threads, files, the keyring, sound and a server."""
