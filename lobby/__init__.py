"""Everything between games: finding a table, invitations, players' pages and moderation."""
