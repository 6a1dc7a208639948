"""The bunnies of the speed test, and their meadow."""

import math
import random

from PIL import ImageDraw

from palette import color
from pixels import ASSETS, canvas, outlined, recolored, save_sheet, sprite

WIDTH, HEIGHT = 640, 360

BUNNY = sprite("""
    .54...54...
    .5p4..5p4..
    .5p4..5p4..
    .5p4..5p3..
    ..54..543..
    ..5555544..
    .555555544.
    .55#555#44.
    .5p55R55p3.
    ..5555443..
    ...44433...
    ..5555544..
    .545555434.
    .5545543435
    ..555554334
    .554...443.
""")
COATS = ("543", "xWw", "lYy", "432")

FLOWER = sprite("""
    .5.
    5Y5
    .5.
    .g.
""")


def sky(draw):
    for step, top in enumerate((0, 70, 130)):
        shade = color("distance", step)
        draw.rectangle((0, top, WIDTH, HEIGHT), fill=shade)
        draw.point([(x, top - 1 - x % 2 * 2) for x in range(WIDTH)], fill=shade)
    for x, y in ((60, 104), (250, 62), (420, 120), (560, 70)):
        for drop, shade in ((3, color("blue", 4)), (0, color("stone", 4))):
            for along, radius in ((-24, 8), (-10, 14), (8, 17), (26, 10)):
                bounds = (x + along - radius, y - radius, x + along + radius, y + radius)
                draw.pieslice([side + drop for side in bounds], 180, 360, fill=shade)


def hills(draw):
    ridges = (("haze", 3, 196, 20), ("haze", 2, 226, 14), ("green", 2, 264, 10), ("green", 1, 326, 4))
    for phase, (ramp, step, base, height) in enumerate(ridges):
        for x in range(WIDTH):
            top = round(base + height * math.sin(x / 71 + phase * 2) + 3 * math.sin(x / 23 + phase))
            draw.line((x, top, x, HEIGHT), fill=color(ramp, step))
            draw.line((x, top, x, top + 1), fill=color(ramp, step + 1))


def plants(image):
    scatter, draw = random.Random(5), ImageDraw.Draw(image)
    for index in range(150):
        x, y = scatter.randrange(WIDTH - 3), scatter.randrange(282, HEIGHT - 4)
        if index % 4:
            draw.line((x - 2, y - 2, x, y, x + 2, y - 3), fill=color("green", 3 if y < 322 else 2))
        else:
            image.alpha_composite(recolored(FLOWER, "5", "5Zp"[index % 3]), (x, y))


meadow = canvas(WIDTH, HEIGHT)
sky(ImageDraw.Draw(meadow))
hills(ImageDraw.Draw(meadow))
plants(meadow)
save_sheet("bunnymark/bunnies.png", [[outlined(recolored(BUNNY, COATS[0], coat)) for coat in COATS]])
meadow.save(ASSETS / "bunnymark" / "meadow.png", optimize=True)
