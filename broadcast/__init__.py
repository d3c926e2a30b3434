"""Telling every process that something has changed. Nothing here knows a model."""
