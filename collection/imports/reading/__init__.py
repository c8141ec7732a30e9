"""Turns the bytes of a list into an outcome for each row, without the database. Start at `files.read_list`."""
