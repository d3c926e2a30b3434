"""Rounds in arrays, compiled with Numba, because the engine plays too few to learn from.

It knows the rules and a casual player. All that the expert sees comes from the site's own
`games.bots.expert.features`.
"""
