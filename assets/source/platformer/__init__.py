"""The art and the level of the platformer example."""
