"""The sky, the mountains and the wooded hills. Each repeats sideways.

They are a tile taller than the level, so that a shaking camera finds no edge.
"""

from random import Random

import numpy as np
from PIL import Image

from palette import color
from pixels import COLORS

WIDTH, HEIGHT = 512, 288
Y, X = np.mgrid[:HEIGHT, :WIDTH]
HAZE = [color("haze", step) for step in range(5)]
DISTANCE = [color("distance", step) for step in range(3)]


def _blank():
    return np.zeros((HEIGHT, WIDTH, 4), np.uint8)


def _from(x):
    """Each pixel's distance to the right of `x`, the shorter way round."""
    return (X - x + WIDTH // 2) % WIDTH - WIDTH // 2


def _disc(x, y, radius, squash=1.0):
    return np.hypot(_from(x), (Y - y) * squash) < radius


def _waves(*waves):
    """A sum of sines, each as turns across the picture, height and phase."""
    return sum(size * np.sin(X * turns * 2 * np.pi / WIDTH + phase) for turns, size, phase in waves)


def _below(y):
    """All that is under a level, which it reaches by ever wider stripes."""
    return (Y >= y) | np.isin(Y - y, (-2, -3, -6, -11))


def _cloud(pixels, x, base, puffs):
    body, lit = np.zeros((2, HEIGHT, WIDTH), bool)
    for across, radius in puffs:
        y = base - radius * 0.45
        body |= _disc(x + across, y, radius, 1.15)
        lit |= _disc(x + across - 1, y - radius * 0.3, radius * 0.92, 1.4)
    body &= Y <= base
    pixels[body] = COLORS["C"]
    pixels[body & lit & (Y < base - 1)] = COLORS["5"]


def sky():
    pixels = _blank()
    pixels[:] = COLORS["c"]
    pixels[_below(146)] = DISTANCE[2]
    pixels[_below(172)] = COLORS["C"]
    large = ((-30, 6.5), (-19, 11.5), (-2, 17.5), (16, 12.5), (29, 8.5), (38, 4.5))
    middling = ((-17, 5.5), (-7, 10.5), (7, 8.5), (17, 5.5))
    small = ((-8, 4.5), (0, 6.5), (8, 3.5))
    for x, base, puffs in (
        (70, 128, large), (178, 108, small), (246, 134, middling), (352, 116, large),
        (452, 138, small), (488, 106, middling), (150, 66, middling), (400, 50, large),
    ):  # fmt: skip
        _cloud(pixels, x, base, puffs)
    return Image.fromarray(pixels)


def _peak(pixels, x, top, rng, colors, snow_depth):
    def crags(size, step):
        knots = np.arange(0, HEIGHT + step, step)
        offsets = np.interp(Y, knots, [rng.uniform(-size, size) for _ in knots])
        return offsets * np.clip((Y - top) / 14, 0, 1)

    across, down = _from(x), Y - top
    spread = down * 1.05 + down**2 / 260 + 1
    body = (down >= 0) & (across > crags(3, 6) - spread) & (across < crags(3, 6) + spread)
    shaded = across > crags(5, 6) + down * 0.18
    # Gullies run down the lit face, and spurs catch the light on the other.
    for slant, start in ((-0.55, 24), (0.7, 30)):
        width = np.clip((down - start) * 0.3, 0, 9)
        shaded ^= abs(across - down * slant - crags(3, 5)) < width / 2
    snow = down < snow_depth + abs((across + 3) % 12 - 6) * 1.2 - abs(across % 29 - 14) * 0.5
    for where, ink in zip((body, shaded, snow, snow & shaded), colors, strict=True):
        pixels[body & where] = ink


def mountains():
    pixels, rng = _blank(), Random(4)
    pixels[Y > 182 + _waves((7, 4, 1), (17, 2, 0))] = DISTANCE[1]
    colors = (DISTANCE[1], DISTANCE[0], COLORS["5"], COLORS["4"])
    for x, top in ((190, 132), (440, 140), (64, 146), (312, 152), (232, 164), (490, 168)):
        _peak(pixels, x, top, rng, colors, (166 - top) * 0.6)
    return Image.fromarray(pixels)


def _round_tree(pixels, x, y, radius, shade, light):
    lobes = ((0, 0, 1), (-0.7, 0.5, 0.7), (0.7, 0.55, 0.7))
    for across, down, size in lobes:
        pixels[_disc(x + across * radius, y + down * radius, radius * size)] = shade
    for across, down, size in lobes[:2]:
        at = (x + (across - 0.15) * radius, y + (down - 0.2) * radius)
        leafy = _disc(*at, radius * size * 0.74) & ((Y < at[1] + 1) | ((X + Y // 2 * 2) % 4 < 2))
        pixels[leafy] = light


def _fir(pixels, x, top, height, shade, light):
    down = Y - top
    body = (down >= 0) & (down < height) & (abs(_from(x)) <= down * 0.24 + down % 5 * 0.5)
    pixels[body] = shade
    pixels[body & (_from(x) < 0) & (down % 5 > 1)] = light


def hills():
    pixels, rng = _blank(), Random(7)
    far = 190 + _waves((2, 7, 0.5), (5, 4, 2))
    for x in (30, 38, 47, 150, 158, 262, 271, 279, 390, 398, 455):
        height = rng.randint(10, 15)
        _fir(pixels, x, round(far[0, x]) - height + 3, height, HAZE[3], HAZE[3])
    pixels[Y > far] = HAZE[4]
    pixels[Y > far + 4 + _waves((2, 3, 2), (5, 2, 3.6))] = HAZE[3]

    near = 208 + _waves((3, 7, 4), (4, 3, 1))
    for grove in (20, 110, 205, 300, 365, 450):
        for x in range(grove, grove + rng.randint(25, 50), 11):
            base = round(near[0, x])
            if rng.random() < 0.45:
                height = rng.choice((20, 25, 30))
                _fir(pixels, x, base - height + 4, height, HAZE[2], HAZE[3])
            else:
                _round_tree(pixels, x, base - rng.randint(3, 8), rng.uniform(7, 10), *HAZE[2:4])
    pixels[Y > near] = HAZE[2]

    # The wood darkens downwards, so that a pit looks deep.
    for level, shade, light in ((232, HAZE[1], HAZE[2]), (254, HAZE[0], HAZE[1])):
        for x in range(0, WIDTH, 16):
            y = level + rng.randint(-5, 4)
            if rng.random() < 0.3:
                _fir(pixels, x, y - 17, 35, shade, light)
            else:
                _round_tree(pixels, x, y, rng.uniform(9, 12), shade, light)
        pixels[Y > level + 7 + _waves((32, 2, 0))] = shade
    return Image.fromarray(pixels)


# From back to front: the name, the painter and the parallax along each axis.
LAYERS = (
    ("sky", sky, (0.1, 0.1)),
    ("mountains", mountains, (0.25, 0.2)),
    ("hills", hills, (0.5, 0.4)),
)
