"""The training yard: a ring of flagstones in the grass, below a fence and a hedge."""

import random

import numpy as np
from PIL import Image, ImageDraw

from palette import color

WIDTH, HEIGHT = 320, 240
RING_CENTRE = (160, 140)
RING_SQUASH = 0.62
RING_RADII = (92, 106, 120)  # the edges of its two courses of stones
FENCE_FOOT = 37
GATE = (140, 180)

ROWS, COLUMNS = np.mgrid[:HEIGHT, :WIDTH]
RING_X, RING_Y = COLUMNS + 0.5 - RING_CENTRE[0], (ROWS + 0.5 - RING_CENTRE[1]) / RING_SQUASH
RADIUS = np.hypot(RING_X, RING_Y)
TURNS = np.arctan2(RING_Y, RING_X) / (2 * np.pi) % 1

TUFTS = (("d.d", ".d."), ("d...d", ".d.d."), (".l..", ".l.l", "d.d."), ("..l..", "l.l.l", ".d.d."))
FLOWERS = ((".w.", "wyw", ".w.", ".d."), (".p.", "pyp", ".p.", ".d."), ("y", "d"))
SCUFFS = (("ee",), ("eee.", "...e"), ("e",), (".cb", "eee"), ("eeee..", "..eeee"))
LEGEND = {
    "d": color("green", 1),
    "l": color("green", 3),
    "w": color("stone", 4),
    "y": color("gold", 2),
    "p": color("violet", 3),
    "e": color("wood", 2),
    "s": color("stone", 1),
    "b": color("skin", 1),
    "c": color("skin", 2),
}


def draw_ground():
    dice = random.Random(7)
    pixels = np.full((HEIGHT, WIDTH, 4), color("green", 2), np.uint8)
    ragged = _noise(dice, 4) * 3 + _noise(dice, 16) * 4
    path = (abs(RING_X) + ragged < 17) & (RING_Y < 0)
    earth = path | (RADIUS + ragged < RING_RADII[-1] + 2)
    pixels[earth] = color("wood", 3)
    pixels[earth & ~np.roll(earth, 1, 0)] = color("wood", 2)
    pixels[:-1][~earth[:-1] & earth[1:]] = color("green", 1)
    pixels[~earth & np.roll(earth, 1, 0)] = color("green", 3)
    paved = _flagstones(pixels, dice)
    _chalk_circle(pixels, dice)

    lush = _noise(dice, 32) > 0.05
    _scatter(pixels, dice, TUFTS, ~earth & lush, 1500)
    _scatter(pixels, dice, TUFTS[:2], ~earth & ~lush, 160)
    _scatter(pixels, dice, FLOWERS, ~earth & lush & (RADIUS > 140), 130)
    _scatter(pixels, dice, SCUFFS, earth & ~paved, 330)

    image = Image.fromarray(pixels)
    draw = ImageDraw.Draw(image)
    _hedge(draw, dice)
    _fence(draw)
    _gate(draw)
    return image.convert("RGB")


def _noise(dice, cell):
    """Smooth noise between about -1 and 1, with features `cell` pixels across."""
    size = (WIDTH // cell + 1, HEIGHT // cell + 1)
    coarse = Image.frombytes("L", size, dice.randbytes(size[0] * size[1]))
    return np.asarray(coarse.resize((WIDTH, HEIGHT), Image.Resampling.BICUBIC)) / 127.5 - 1


def _flagstones(pixels, dice):
    """Lays the ring, and returns the area that it covers."""
    paved = (RADIUS >= RING_RADII[0]) & (RADIUS < RING_RADII[-1])
    for inner, outer, count in zip(RING_RADII, RING_RADII[1:], (30, 36)):
        joints = [(index + dice.uniform(0.2, 0.8)) / count for index in range(count)]
        stone_numbers = np.digitize(TURNS, joints) % count
        for number in range(count):
            slab = (RADIUS >= inner) & (RADIUS < outer) & (stone_numbers == number)
            pixels[slab] = color("stone", 1)
            face = slab & np.roll(slab, -1, 0) & np.roll(slab, -1, 1)
            pixels[face] = color("stone", 2)
            pixels[face & ~np.roll(face, 1, 0)] = color("stone", 3)
    pixels[~paved & np.roll(paved, 1, 0)] = color("wood", 2)
    moss = paved & (pixels == color("stone", 1)).all(-1) & (_noise(dice, 12) > 0.35)
    pixels[moss] = color("green", 1)
    _scatter(pixels, dice, (("ss.", "..s"), ("s",), ("ss",)), paved, 260)
    return paved


def _chalk_circle(pixels, dice):
    unworn = _noise(dice, 6) > -0.45
    pixels[(abs(RADIUS - 48) < 1.3) & unworn] = color("skin", 1)


def _scatter(pixels, dice, motifs, area, attempts):
    """Drops motifs at random, keeping those that lie wholly in `area` and touch no other."""
    free = area.copy()
    for _ in range(attempts):
        motif = dice.choice(motifs)
        left, top = dice.randrange(1, WIDTH - 7), dice.randrange(FENCE_FOOT, HEIGHT - 5)
        footprint = np.s_[top - 1 : top + len(motif) + 1, left - 1 : left + len(motif[0]) + 1]
        if not free[footprint].all():
            continue
        free[footprint] = False
        for y, row in enumerate(motif, top):
            for x, symbol in enumerate(row, left):
                if symbol != ".":
                    pixels[y, x] = LEGEND[symbol]


def _hedge(draw, dice):
    draw.rectangle((0, 0, WIDTH, FENCE_FOOT - 6), color("green", 0))
    for left, right in ((0, GATE[0]), (GATE[1], WIDTH)):
        for x in range(left, right, 3):
            draw.rectangle((x, FENCE_FOOT - 5, x + 2, FENCE_FOOT + dice.randint(1, 2)), color("green", 1))
    for row in (0, 9, 18):
        for column in range(-row, WIDTH + 16, 17):
            _bush(draw, dice, column + dice.randint(-3, 3), row + dice.randint(-2, 2))


def _bush(draw, dice, x, y):
    """Each lighter tone is a smaller heap of leaves, nearer the top."""
    heaps = ((9, -2, 22, 3), (8, 0, 26, 2), (5, 3, 13, 1), (4, 4, 3, 0))
    for tone, (spread, rise, leaves, size) in enumerate(heaps):
        for _ in range(leaves):
            angle, distance = dice.uniform(0, 2 * np.pi), spread * dice.random() ** 0.5
            leaf_x = x + round(distance * np.cos(angle))
            leaf_y = y - rise + round(0.6 * distance * np.sin(angle))
            leaf = (leaf_x - size, leaf_y - size, leaf_x + size + 1, leaf_y + size)
            draw.ellipse(leaf, color("green", tone))


def _timber(draw, left, top, right, bottom):
    draw.rounded_rectangle((left, top, right, bottom), 1, color("wood", 2), color("wood", 0))
    draw.line((left + 1, bottom - 1, right - 1, bottom - 1), color("wood", 1))
    if bottom - top > right - left:
        draw.line((right - 1, top + 1, right - 1, bottom - 1), color("wood", 1))
    draw.line((left + 1, top + 1, right - 1, top + 1), color("wood", 3))


def _fence(draw):
    for left, right in ((-4, GATE[0]), (GATE[1], WIDTH + 4)):
        for top in (FENCE_FOOT - 15, FENCE_FOOT - 8):
            _timber(draw, left, top, right, top + 4)
    for offset in range(26, WIDTH // 2, 26):
        for x in (GATE[0] - offset - 3, GATE[1] + offset - 3):
            _timber(draw, x, FENCE_FOOT - 19, x + 5, FENCE_FOOT)


def _gate(draw):
    left, right = GATE
    for plank, x in enumerate(range(left, right, 5)):
        arch = min(plank, 7 - plank, 2) * 2
        _timber(draw, x, FENCE_FOOT - 19 - arch, x + 5, FENCE_FOOT - 1)
    for top in (FENCE_FOOT - 15, FENCE_FOOT - 7):
        draw.rectangle((left, top, right, top + 1), color("stone", 0))
        draw.point([(x, top) for x in range(left + 2, right, 5)], color("stone", 3))
    for x in (left - 3, right + 3):
        _timber(draw, x - 4, 3, x + 4, FENCE_FOOT + 1)
        banner = [(x - 6, 8), (x + 6, 8), (x + 6, 28), (x, 24), (x - 6, 28)]
        draw.polygon(banner, color("red", 1), color("ink", 1))
        draw.rectangle((x - 5, 10, x - 1, 23), color("red", 2))
        draw.polygon([(x, 13), (x + 3, 17), (x, 21), (x - 3, 17)], color("gold", 2))
        draw.rectangle((x - 8, 7, x + 8, 9), color("gold", 1), color("ink", 1))
