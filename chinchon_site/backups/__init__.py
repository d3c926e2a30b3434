"""A backup is a SQLite database in both ways to run, so the migrations open an old one."""
