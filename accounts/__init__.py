"""Users and guests, their friends and sanctions, and who is online."""
