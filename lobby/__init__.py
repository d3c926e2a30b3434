"""Everything between games: finding a table, invitations, players' pages and moderation."""

from old_names import importer

importer.install()
