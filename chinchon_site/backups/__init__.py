"""Backups. Each is a SQLite file, so an old one is brought up to date by the usual migrations."""
