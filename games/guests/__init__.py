"""Guests among people: their names, and getting their seats and games back."""
