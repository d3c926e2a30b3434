"""At the table: seats, the log, sockets, chat, clocks and results."""

from old_names import importer

importer.install()
