"""Paints the level's earth and turf as one picture.

Every pattern repeats after two tiles and reaches only a little way from the surface, so the
picture falls into few distinct tiles, whose edges and corners always meet.
"""

import numpy as np
from PIL import Image

from pixels import COLORS
from platformer.layout import HEIGHT, SURFACES, TILE, WIDTH, sign_at

PERIOD = 2 * TILE
CLODS = (
    (3, 3), (12, 4), (20, 2), (28, 5), (7, 11), (17, 11), (25, 13), (0, 12),
    (3, 20), (12, 19), (20, 21), (28, 21), (8, 27), (16, 28), (24, 28), (31, 28),
)  # fmt: skip
# How far the turf hangs down, along a tile, and how far a cliff is worn back, down one.
FRINGE = np.array((5, 7, 8, 8, 7, 5, 6, 7, 7, 6, 5, 7, 9, 9, 8, 6))
WEAR = np.array((1, 1, 1, 2, 2, 1, 1, 1, 1, 1, 2, 2, 2, 1, 1, 1))


def shifted(array, right, down):
    """The array moved, with its edges drawn out to fill the gap."""
    rows = np.clip(np.arange(array.shape[0]) - down, 0, array.shape[0] - 1)
    columns = np.clip(np.arange(array.shape[1]) - right, 0, array.shape[1] - 1)
    return array[np.ix_(rows, columns)]


def _shrunk(mask):
    sides = [shifted(mask, *step) for step in ((1, 0), (-1, 0), (0, 1), (0, -1))]
    return np.all([mask, *sides], axis=0)


def _solid():
    mask = np.zeros((HEIGHT * TILE, WIDTH * TILE), bool)
    y, x = np.mgrid[:TILE, :TILE] + 0.5
    for row, column in np.ndindex(HEIGHT, WIDTH):
        if sign_at(column, row) not in SURFACES:
            continue
        left, right = SURFACES[sign_at(column, row)]
        cell = y >= left + (right - left) * x / TILE
        for across, down in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
            beside = (sign_at(column + across, row), sign_at(column, row + down))
            if sign_at(column, row) == "#" and not any(sign in SURFACES for sign in beside):
                radius = 3 if down < 0 else 10
                u, v = (x - 8) * across - 8 + radius, (y - 8) * down - 8 + radius
                cell &= (u < 0) | (v < 0) | (np.hypot(u, v) < radius)
        mask[row * TILE : (row + 1) * TILE, column * TILE : (column + 1) * TILE] = cell
    return mask


def _depth(mask):
    """How many solid pixels lie straight above each, counting itself."""
    depth = mask.astype(int)
    for y in range(1, len(depth)):
        depth[y] *= depth[y - 1] + 1
    return depth


def _earth(mask):
    """Clods that are lit near the open air and sink into shade away from it."""
    y, x = np.indices(mask.shape)
    inset, inner = np.zeros(mask.shape, int), mask
    for _ in range(24):
        inset += inner
        inner = _shrunk(inner)

    def towards(centre, place):
        return (centre - place + TILE) % PERIOD - TILE

    across = np.array([towards(left, x) for left, _ in CLODS])
    down = np.array([towards(top, y) for _, top in CLODS])
    clod = np.hypot(across + 0.3, down * 1.15 + 0.2).argmin(axis=0)
    to_x, to_y = (np.take_along_axis(way, clod[None], 0)[0] for way in (across, down))
    clod_inset = inset[(y + to_y).clip(0, y.max()), (x + to_x).clip(0, x.max())]
    crack = (clod != np.roll(clod, -1, 1)) | (clod != np.roll(clod, -1, 0))
    crack |= np.hypot(to_x, to_y) > 5.2
    rim = ~crack & np.roll(crack, 1, 0) & (to_x > -2) & (to_y > 0)

    keys = np.full(mask.shape, "w")
    lit, dim = clod_inset < 15, clod_inset < 23
    keys[dim & rim] = "W"
    keys[~dim & np.isin(clod, (0, 10)) & (abs(to_x) < 2) & (to_y == 0)] = "q"
    keys[~dim & np.isin(clod, (5, 12)) & (abs(to_x - 0.5) < 1) & (to_y == 0)] = "W"
    keys[lit & ~crack] = "W"
    keys[lit & rim] = "x"
    return keys


def paint():
    """The ground of the whole level."""
    solid = _solid()
    y, x = np.indices(solid.shape)
    depth, fringe = _depth(solid), FRINGE[x % TILE]
    turf = solid & (depth <= fringe)
    # Cliffs are worn back, so that the turf overhangs them.
    worn = [shifted(solid, step, 0) | (abs(step) > WEAR[y % TILE]) for step in (-2, -1, 1, 2)]
    mask = turf | solid & np.all(worn, axis=0)

    keys = _earth(solid)
    keys[depth <= fringe + 3] = "w"
    keys[depth <= fringe + 1] = "q"
    keys[~shifted(mask, -2, 0) | ~shifted(mask, 0, -3)] = "w"
    keys[~_shrunk(mask)] = "q"
    keys[turf] = "g"
    keys[depth < fringe] = "G"
    keys[depth < fringe - 3] = "h"
    keys[depth <= 3] = "h"
    keys[(depth == 2) & (x % TILE % 7 != 5)] = "H"
    keys[turf & ~_shrunk(mask)] = "f"
    keys[~mask] = "."

    pixels = np.zeros((*mask.shape, 4), np.uint8)
    for key in np.unique(keys):
        pixels[keys == key] = COLORS[key]
    return Image.fromarray(pixels)
