"""Users and guests, their friends and sanctions, and who is online."""

from old_names import importer

importer.install()
