"""A small synthesiser, and the effects and music that are played on it."""
