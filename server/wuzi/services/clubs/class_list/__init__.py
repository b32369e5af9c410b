"""Reading a class list, as it is pasted or as a spreadsheet saves it. Nothing here does I/O."""
