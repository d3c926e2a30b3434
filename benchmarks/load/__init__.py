"""Real games through real sockets, beside a consumer that only relays."""
