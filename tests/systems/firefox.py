"""Plays the sites that `./dev test-web firefox` has built, in Firefox."""

import unittest

import pages


class Tower(pages.TowerTests, pages.Firefox):
    pass


class Probe(pages.ProbeTests, pages.Firefox):
    pass


if __name__ == "__main__":
    unittest.main()
