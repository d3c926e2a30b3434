"""Why the expert prefers one move to another, in facts that the player could have seen."""
