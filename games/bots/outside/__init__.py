"""Bots that other people write. Each is one function, `choose(view)`."""
