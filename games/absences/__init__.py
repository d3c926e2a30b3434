"""What the players of an unrated private game can do when somebody has to go."""
