"""The title and the ending: one view of the pagoda, at dusk and in the morning."""

from collections import namedtuple
from random import Random

import numpy as np
from PIL import Image, ImageDraw

from pixels import COLORS, sprite
from tower.scenery import HEIGHT, WIDTH, X, Y, noise, ramp, wash

from .drawing import blossom

AXIS = 190  # The pagoda's.
# The middle, top and girth of each peak.
FAR = ((56, 146, 20), (12, 136, 20), (100, 140, 16), (136, 106, 16), (262, 112, 15), (296, 90, 18))
NEAR = ((30, 182, 20), (-2, 168, 18), (84, 184, 17), (118, 152, 16), (280, 136, 15), (314, 116, 18))
TREES = ((146, 180, 11), (238, 180, 12), (272, 202, 12), (308, 192, 15), (134, 214, 13))
BOUGHS = (
    ((324, 14), (298, 24), (280, 22), (262, 32), (240, 30)),
    ((298, 24), (290, 42), (274, 54)),
    ((280, 22), (266, 10), (250, 8)),
    ((324, 40), (310, 50), (304, 66)),
)
FLOWER = sprite("..Z5Z.. \n ZZ.Z.ZZ \n Z5ZRZ5Z \n .ZRYRZV \n ..ZRZV. \n .Z5VZZ. \n .ZV.ZV.")
CRANE = sprite("+5.....5+ \n .55...55. \n ..55.55.. \n R5.555... \n ..554++++")

# Where the sun is, and the colours of each thing from dark to light.
Mood = namedtuple("Mood", "sun sky disc far near rock turf roof plaster timber window petals")
DUSK = Mood(
    (226, 108), "%nzvrRp", "Yl", "nzv zvV", "%nz nzv", "#%+1", "#fg",
    "#%+1t", "+wts", "qmr", "yYl", "zz vr VV ZR",
)
MORNING = Mood(
    (232, 88), "bBcCS", "l", "uUC cC5", "deE cC5", "+123", "gGh",
    "%+123", "2345", "mrR", "qwW", "rr VR ZZ 5p",
)


def backdrop(image, mood):
    """The sky, and ranges of peaks that each stand in a bank of cloud."""
    dx, dy = X - mood.sun[0], Y - mood.sun[1]
    streaks = noise(2, 70, 6, 2) * 0.4 * np.clip(X / 60 - 1.8, 0, 1)
    glow = Y / 75 + 0.2 + (len(mood.sky) - 1.8) * np.exp(-np.hypot(dx * 0.8, dy - 20) / 66)
    wash(image, X >= 0, ramp(mood.sky), glow + streaks, 0.5)
    wash(image, np.hypot(dx, dy) < 29, ramp(mood.disc), 0.8 - dy / 30, 0.6)
    random = Random(2)
    for keys, foot, peaks in ((mood.far, 178, FAR), (mood.near, 216, NEAR)):
        stone, cloud = map(ramp, keys.split())
        mist = np.clip((Y - foot + 30) / 26, 0, 1)
        for x, top, girth in peaks:
            across = (X - x + noise(top, 20, 9, 2) * 2.2) / girth
            mask = Y - top > np.minimum(np.abs(across) ** 2.3 * 28, np.abs(across) * 44)
            lit = across + noise(x, 4, 22, 2) * 0.5 < -0.25
            wash(image, mask, stone, lit * (1 - mist) + mist * 1.8, 0.7)
        for base in (foot, foot + 13):
            bank = Y > base
            for x in range(0, WIDTH + 9, 13):
                bank |= np.hypot((X - x) / 1.9, Y - base - 3) < random.uniform(4, 11)
            rim = ~np.roll(bank, 2, 0) * (0.5 + X / WIDTH)
            wash(image, bank, cloud, 1.1 + X / 500 - (Y - base + 6) / 20 + rim, 0.6)


def crag(image, mood):
    """The rock that the pagoda stands on, and the stair up to it."""
    skyline = {96: 244, 128: 222, 140: 194, 150: 186, 236: 186, 248: 202, 280: 214, 320: 204}
    depth = Y - np.interp(X, [*skyline], [*skyline.values()]) - noise(3, 7, 999, 2) * 2
    relief = noise(8, 11, 24)
    facing = np.clip((np.roll(relief, -2, 1) - relief) * 4, -1, 1.2)
    wash(image, depth > 0, ramp(mood.rock), 2 + facing - depth / 36, 0.3)
    turf = (depth > 0) & (depth < 7 + noise(6, 5, 9) * 5)
    wash(image, turf, ramp(mood.turf), 2.4 - depth / 4, 0.5)
    fall = Y - 180
    middle = AXIS - 0.5 - np.sin(fall // 3 / 5) ** 3 * 14
    stair = (fall > 0) & (np.abs(X - middle) < 7 + fall // 3 * 0.4)
    wash(image, stair, ramp(mood.plaster), 2.6 - fall / 50 - (Y % 3 == 0) * 1.6, 0)


def storey(image, mood, top, half, rise):
    """Red pillars, latticed windows and a balcony, under a roof that turns up at its tips."""
    dx, dy = X - AXIS + 0.5, Y - top
    out = np.abs(dx)
    body = (out < half) & (dy >= 0) & (dy < 26)
    light = np.clip(dy / 9, 0, 1)
    wash(image, body, ramp(mood.plaster), light * (2.9 - dx / half * 0.6), 0.3)
    frame = (out > half - 3) | ((out > 6) & (out < 8)) | (dy < 6)
    wash(image, body & frame, ramp(mood.timber), light * 1.4 - np.sign(dx) * 0.4, 0)
    image[body & (dy == 3) & (X % 3 > 0)] = COLORS["o"]
    doorway = np.hypot(out, np.minimum(dy - 13, 0)) < 5
    window = (np.abs(out - half / 2 - 2.5) < half / 2 - 7) & (dy > 8) & (dy < 17)
    wash(image, body & (doorway | window), ramp(mood.window), (dy - 7) / 6, 0)
    image[window & ((out // 1 % 3 == 1) | (dy % 3 == 2))] = COLORS[mood.timber[0]]
    rail = (out < half + 4) & (dy > 19) & (dy < 26) & ((dy == 20) | (dy > 23) | (out // 1 % 3 == 0))
    wash(image, rail & ((top < 150) | (out > 7)), ramp(mood.timber), 2.0 - (dy > 20) - (dy > 24), 0)
    across = out / (half + 15)
    eave = 1 - across**5 * 8
    start = 0.05 if rise > 14 else 0.4
    slope = -rise * np.clip((1 - across) / (1 - start), 0, 1) ** 1.7 - across**5 * 8 - 2
    roof = (across < 1) & (dy >= slope) & (dy <= eave)
    rolls = (dx / (1 + np.minimum(dy, 0) / (rise * 2.6) + 1e-6)) % 4 < 2
    wash(image, roof, ramp(mood.roof), 1.4 + rolls - dx / half * 0.5 + (dy < slope + 1.5) * 1.6, 0)
    wash(image, roof & (dy > eave - 2), ramp("%oY"), (dy < eave - 1) * (1 + (dx < 0)), 0)
    lamp = np.hypot(out - half - 10, (dy - 5) * 0.8)
    image[(np.abs(out - half - 10.5) < 0.6) & (dy > -2) & (dy < 11)] = COLORS["o"]
    wash(image, lamp < 2.8, ramp("rRY"), 2.7 - lamp * 0.8, 0)


def pagoda(image, mood):
    out = np.abs(X - AXIS + 0.5)
    terrace = (out < 33 + (Y > 183) * 3) & (out > 8) & (Y > 179) & (Y < 188)
    wash(image, terrace, ramp(mood.plaster), 2.0 - (Y % 4 > 0) - (Y % 4 == 3), 0)
    for top, half, rise in ((155, 24, 12), (118, 21, 12), (81, 18, 24)):
        storey(image, mood, top, half, rise)
    finial = (Y > 37) & (Y < 58) & (out < np.where(Y % 4 < 2, (Y - 35) / 5, 1))
    wash(image, finial, ramp("oyY"), 1 - (X - AXIS + 0.5) / 2, 0)


def view(mood):
    image = np.zeros((HEIGHT, WIDTH, 4), np.uint8)
    for paint in (backdrop, crag, pagoda):
        paint(image, mood)
    picture, random = Image.fromarray(image), Random(5)
    draw = ImageDraw.Draw(picture)
    for x, y, size in TREES:
        draw.line((x + 2, y + size + 4, x - 1, y + size - 3, x, y), COLORS["q"], 3)
        for dx, dy in ((0.1, -0.5), (-0.7, 0), (0.7, 0.15)):
            draw.line((x - 1, y + size - 3, x + dx * size, y + dy * size), COLORS["q"], 2)
            blossom(picture, random, x + dx * size, y + dy * size, size * 0.75, mood.petals)
    for bough in BOUGHS:
        draw.line(bough, COLORS["q"], 4 if len(bough) > 3 else 2)
    for x, y in (point for bough in BOUGHS for point in bough[1:]):
        for _ in range(4):
            at = (x + random.randint(-8, 7), y + random.randint(-8, 2))
            picture.alpha_composite(FLOWER, at)
    for _ in range(36):
        x, y = random.randrange(134, WIDTH), random.randrange(20, 220)
        draw.line((x, y, x + 1, y - random.randrange(2)), COLORS["Z"])
    for at in ((140, 70), (152, 58)) if mood is MORNING else ():
        picture.alpha_composite(CRANE, at)
    return picture
