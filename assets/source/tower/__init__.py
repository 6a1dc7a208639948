"""The art of the tower example. `tower.py`, beside this package, writes it all."""
