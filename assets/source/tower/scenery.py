"""The title and the ending: one view of the tower, under the eclipse and at dawn."""

from dataclasses import dataclass
from random import Random

import numpy as np
from PIL import Image

from palette import color
from pixels import COLORS, outlined, recolored, sprite

WIDTH, HEIGHT = 320, 240
Y, X = np.mgrid[:HEIGHT, :WIDTH]
BAYER = np.array([[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]])
THRESHOLD = (BAYER[Y % 4, X % 4] + 0.5) / 16
AXIS = 256  # The tower's.

# The middle, base and half width of each. They keep to the right, away from the menu.
CLOUDS = ((300, 44, 36), (226, 22, 18), (196, 106, 42), (306, 112, 30), (164, 120, 14))
# From far to near: the row of its foot, and its peaks. The sun rises from the gap at x = 186.
RANGES = (
    (180, ((20, 158), (70, 152), (128, 146), (158, 156), (218, 146), (306, 134))),
    (200, ((-6, 174), (48, 178), (102, 172), (162, 180), (206, 174), (318, 168))),
    (226, ((14, 200), (76, 204), (140, 199), (200, 203))),
)

HERO = """
.....pR.......
...pRRr.......
..Rr.cBb......
....cCBbn...5.
....cBBbn...5.
....YYyyo...5.
....wWwss...4.
...pRRrm3...4.
..pRRrrmb3.Yyo
.pRRrrrmbn3sw.
pRRRrRrmbn..o.
RRrrRrrmwq....
.Rr.rrmmnn....
r...rm1.1+....
.....21.21....
....221.211...
"""


@dataclass
class Mood:
    """Where the sun is, and the colours of each thing from dark to light."""

    sun: tuple
    sky: str
    clouds: str
    ranges: tuple
    rock: str
    grass: str
    roof: str
    is_day: bool


ECLIPSE = Mood((194, 60), "#%nzvrRp", "%zmrR", ("nnv", "%+1", "#%%"), "##%+1", "#%f", "#%zv", False)
DAWN = Mood((186, 146), "nbvVpSl5", "VpSl5", ("vvp", "nzv", "%++"), "%+wWx", "fgG", "mrRp", True)


def ramp(keys):
    return np.array([COLORS[key] for key in keys], np.uint8)


def wash(image, mask, colors, level, blend=1.0):
    """Paints `level`, in steps of `colors`, dithered over the `blend` part of each step."""
    steps = np.floor(level + 0.5 + (THRESHOLD - 0.5) * blend).astype(int)
    image[mask] = colors[np.clip(steps, 0, len(colors) - 1)][mask]


def noise(seed, width, height, octaves=3):
    """Smooth noise about 0, with features of the given size."""
    random, total = Random(seed), np.zeros(X.shape)
    for octave in range(octaves):
        grid = np.array([[random.uniform(-1, 1) for _ in range(64)] for _ in range(64)])
        (u, column), (v, row) = np.modf(X * 2**octave / width), np.modf(Y * 2**octave / height)
        u, v = u * u * (3 - 2 * u), v * v * (3 - 2 * v)
        for right, down in np.ndindex(2, 2):
            corner = grid[(row.astype(int) + down) % 64, (column.astype(int) + right) % 64]
            total += corner * (u if right else 1 - u) * (v if down else 1 - v) / 2**octave
    return total


def sky(image, mood):
    dx, dy = X - mood.sun[0], Y - mood.sun[1]
    reach, angle = np.hypot(dx, dy), np.arctan2(dy, dx)
    everywhere = X >= 0
    if mood.is_day:
        rays = 0.3 * np.clip(np.sin(angle * 13) * 2, -1, 1) * np.exp(-reach / 90)
        glow = Y / 84 + 0.3 + 5.4 * np.exp(-np.hypot(dx * 0.85, dy) / 54) + rays
        wash(image, everywhere, ramp(mood.sky), glow, 0.7)
        image[reach < 21], image[reach < 19] = COLORS["l"], COLORS["5"]
        return reach
    flare = 1 + 0.22 * np.sin(angle * 7 + 1) + 0.16 * np.sin(angle * 17) + 0.1 * np.sin(angle * 3)
    beyond = np.maximum(reach - 24, 0)
    glow = (
        0.3 + (Y / 170) ** 2 * 2.6 + 2.7 * np.exp(-beyond / 48) + 4.4 * np.exp(-beyond / flare / 8)
    )
    wash(image, everywhere, ramp(mood.sky), glow, 0.7)
    random = Random(4)
    for _ in range(120):
        x, y = random.randrange(WIDTH), random.randrange(130)
        if glow[y, x] < 2.2:
            image[y, x] = COLORS[random.choice("1234" if x > 144 else "+1")]
    image[reach < 26.3], image[reach < 25.2], image[reach < 24] = ramp("Y5#")
    bead = np.abs(dx + 17) ** 0.5 + np.abs(dy + 18) ** 0.5
    image[bead < 3.7], image[bead < 3] = ramp("l5")
    return reach


def clouds(image, mood, reach):
    """Flat-bottomed banks of puffs, lit along the edge that faces the sun."""
    random = Random(7)
    for middle, base, span in CLOUDS:
        mask = np.zeros(X.shape, bool)
        for offset in range(-span, span + 1, 7):
            swell = (1.05 - abs(offset) / span) * span / 4.5 * random.uniform(0.45, 1.35) + 1
            lift = Y - base + random.randrange(2)
            across = (X - middle - offset) / (swell * 0.7 + 4)
            mask |= np.hypot(across, lift / np.where(lift > 0, 2, swell)) < 1
        towards = np.roll(mask, -2 if base < mood.sun[1] else 2, 0)
        level = 0.3 + 2.4 * np.exp(-reach / 75) + (base - Y) / 16 + ~towards * 1.1
        wash(image, mask, ramp(mood.clouds), level, 0.5)


def mountains(image, mood):
    """Each peak has a face in the light and one in shade, and its foot in mist."""
    for index, (keys, (foot, peaks)) in enumerate(zip(mood.ranges, RANGES)):
        mist = np.clip((Y - foot + 6) / 16, 0, 1)
        for x, top in peaks:
            fall = Y - top
            mask = fall > np.abs(X - x) * (0.68 - index * 0.16) + noise(x, 9, 999, 2) * 2
            spur = (X - x + noise(top, 30, 6, 2) * fall * 0.25) * np.sign(mood.sun[0] - x)
            lit = (spur > fall * 0.1) * np.clip(2.2 - fall / 9, 1, 2)
            wash(image, mask, ramp(keys), lit * (1 - mist) + mist * 0.8, 0.8)


def masonry_ramp(zone, mood):
    if mood.is_day:
        return np.array(
            [COLORS["%"], *(color(zone, step) for step in (3, 4, 5, 6, 7)), COLORS["l"]]
        )
    return np.array([*ramp("#%"), *(color(zone, step) for step in (2, 4, 5)), COLORS["p"]])


def drum(image, mood, zone, axis, radius, top, bottom):
    """A round storey of brick under battlements, lit from the left."""
    colors = masonry_ramp(zone, mood).astype(np.uint8)
    peak = len(colors) - 2
    for reach, first, last in ((radius, top, bottom), (radius + 3, top - 8, top)):
        across = np.clip((X - axis + 0.5) / reach, -1, 1)
        # Seen from below, the courses arch upwards.
        row = Y + np.round(np.sqrt(1 - across**2) * reach / 9).astype(int)
        along = np.round(np.arcsin(across) * reach).astype(int) + 64
        mask = (np.abs(X - axis + 0.5) < reach) & (row >= first) & (row <= last)
        brick = along + row // 4 % 2 * 3
        level = 1 + (peak - 1) * np.clip(0.42 - across * 0.62, 0, 1)
        level = level + np.sin(brick // 7 * 12.9 + row // 4 * 78.2) * 0.35
        if reach == radius:
            level -= ((row % 4 == 0) | (brick % 7 == 0)) * 0.7 + np.clip(top + 7 - row, 0, 6) * 0.35
        else:
            mask &= (row > first + 2) | (along % 7 < 4)
            level += (row == first + 3) * 0.8 - (row >= last - 1) * (along % 4 < 2) * 2.5
        level = np.where(X == axis - reach, peak + 1, np.minimum(level, peak))
        wash(image, mask, colors, level, 0.35)


def spire(image, mood, axis, radius, top, bottom):
    reach = radius * np.clip((Y - top) / (bottom - top), 0.001, 1) ** 1.35 + 0.6
    across = (X - axis + 0.5) / reach
    mask = (np.abs(across) < 1) & (Y >= top) & (Y <= bottom)
    wash(image, mask, ramp(mood.roof), 1.3 - across * 1.7 - (Y % 3 == 0) * 0.5, 0.4)
    image[top - 7 : top, axis] = COLORS["y" if mood.is_day else "1"]
    flag = (X > axis) & (np.abs(Y - top + 5.5 - np.sin(X * 0.8) * 0.8) < (axis + 10 - X) / 4.5)
    image[flag] = COLORS["Y" if mood.is_day else "r"]


def arch(image, x, y, width, height, keys):
    """A window or a door, in `keys` from its frame to its brightest glass."""
    for inset, paint in ((-1, "#"), (0, None)):
        reach = width / 2 - inset
        dx, dy = X - x - (width - 1) / 2, np.minimum(Y - y - width / 2 + 0.5, 0)
        mask = (np.hypot(dx, dy) < reach) & (Y < y + height)
        wash(image, mask, ramp(paint or keys), (Y - y) / height * len(keys) - 0.3, 0.5)


def tower(image, mood):
    """Its three zones, from the forge at the top down to the cellar."""
    spire(image, mood, AXIS, 13, 14, 46)
    drum(image, mood, "forge", AXIS, 13, 52, 96)
    spire(image, mood, AXIS + 24, 8, 66, 88)
    drum(image, mood, "frost", AXIS + 24, 5, 93, 140)
    drum(image, mood, "frost", AXIS, 19, 96, 146)
    drum(image, mood, "cellar", AXIS, 26, 143, 200)
    for axis, top in ((AXIS - 29, 162), (AXIS + 30, 156)):
        spire(image, mood, axis, 9, top - 27, top - 5)
        drum(image, mood, "cellar", axis, 6, top, 200)
        arch(image, axis - 1, top + 7, 2, 5, "yY")
    windows = {
        "rRY": ((-3, 59, 5, 11), (-8, 76, 3, 7), (4, 76, 3, 7)),
        "BcC": (
            (-13, 105, 3, 8),
            (-2, 103, 4, 10),
            (10, 105, 3, 8),
            (-8, 121, 3, 8),
            (5, 121, 3, 8),
        ),
        "oyY": ((-16, 153, 3, 7), (-2, 151, 4, 8), (13, 153, 3, 7), (-7, 173, 12, 21)),
    }
    for keys, places in windows.items():
        for x, *shape in places:
            arch(image, AXIS + x, *shape, "yYl" if mood.is_day else keys)


def crag(image, mood):
    """The rock under the tower, and the road that winds up it."""
    outline = np.interp(X, (120, 160, 196, 214, 296, 320), (244, 226, 208, 193, 193, 204))
    depth = Y - outline - np.abs(noise(3, 8, 999, 2)) * 2
    relief = noise(8, 13, 20)
    facing = (np.roll(relief, -2, 1) - relief) * 4
    wash(image, depth > 0, ramp(mood.rock), 2.3 + np.clip(facing, -1, 1.3) - depth / 22, 0.3)
    turf = (depth > 0) & (depth < 4 + noise(6, 5, 9) * 3)
    wash(image, turf, ramp(mood.grass), 2.4 - depth / 2.5, 0.6)
    descent = np.maximum(Y - 194, 0)
    middle = AXIS - 1 - descent * 1.1 + np.sin(descent / 5.5) * (3 + descent * 0.4)
    road = (np.abs(X - middle) < 5 + descent * 0.14) & (Y >= 193)
    steps = 3.4 - descent / 20 - (Y % 3 == 0) * 1.1
    wash(image, road, ramp("wWxSS" if mood.is_day else "%+woy"), steps, 0.5)


def foreground(image, mood):
    """A dark ledge with pines, from which the hero looks on."""
    ground = np.interp(X, (0, 120, 152, 178, 196, 214), (226, 229, 215, 214, 226, 244))
    depth = Y - ground - noise(9, 4, 999, 1)
    wash(image, depth > 0, ramp("#" + mood.grass), 2.6 - depth / 1.8 - (X < 144), 0.8)
    pines = (
        (6, 196),
        (19, 204),
        (33, 210),
        (58, 214),
        (112, 215),
        (124, 210),
        (298, 205),
        (312, 190),
    )
    for x, top in pines:
        fall = Y - top
        reach = fall * 0.2 + fall % 5 * 0.55
        tree = (fall >= 0) & (np.abs(X - x) <= reach)
        is_lit = ((X - x) * np.sign(mood.sun[0] - x) > reach - 2) & (fall < 22)
        wash(image, tree, ramp("#f" if mood.is_day else "#%"), is_lit * 1.0, 0)


def view(mood):
    image = np.zeros((HEIGHT, WIDTH, 4), np.uint8)
    clouds(image, mood, sky(image, mood))
    for paint in (mountains, tower, crag, foreground):
        paint(image, mood)
    picture, hero = Image.fromarray(image), sprite(HERO)
    if not mood.is_day:
        hero = recolored(hero, "pRrCc", "RrmcB")
    picture.alpha_composite(outlined(hero), (158, 198))
    return picture
