"""What a finished game offers: its record, a replay and a review."""
