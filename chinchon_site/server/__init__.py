"""What `chinchon serve` is made of."""
