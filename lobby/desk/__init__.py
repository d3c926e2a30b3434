"""The moderators' desk, which is the admin's front page."""
