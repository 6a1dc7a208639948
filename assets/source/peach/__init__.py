"""The art of the Peach Blossom Tower. `peach.py`, beside this package, writes it all."""
