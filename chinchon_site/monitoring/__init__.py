"""Finding out which parts of the site work, and saying so."""
