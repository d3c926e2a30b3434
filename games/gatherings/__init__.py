"""The people who keep playing together: their link, and the way to their next table."""
