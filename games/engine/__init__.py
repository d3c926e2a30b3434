"""The rules of Chinchón as pure functions over immutable values. Standard library only."""
