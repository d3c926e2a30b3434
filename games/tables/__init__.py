"""Tables before and around play: who may sit, who sits, who is there, and the lock."""
