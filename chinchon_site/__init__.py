"""The site as a whole: settings, addresses, and the servers that run it."""
