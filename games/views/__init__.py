"""The pages of tables and games."""
