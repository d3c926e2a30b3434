"""At the table: seats, the log, sockets, chat, clocks and results."""
