"""What the site does by itself when time runs out."""
