"""Reports, and what moderators can do about them."""
