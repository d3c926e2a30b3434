"""The site as a whole: settings, addresses, and the servers that run it."""

from old_names import importer

importer.install()
