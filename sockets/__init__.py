"""What every socket shares: the base consumer, the handshake, the web process, outages."""
