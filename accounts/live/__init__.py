"""What every socket shares: groups, presence, and the guards at the door."""
