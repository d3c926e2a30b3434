"""Registering, logging in and logging out, through allauth."""
