"""The little theatre behind the smallest example."""

import math
import random
from pathlib import Path

from PIL import Image, ImageDraw

from palette import color

WIDTH, HEIGHT, FLOOR = 320, 180, 132
INK = color("ink", 0)


def backdrop(draw):
    draw.rectangle((0, 0, WIDTH, FLOOR), fill=color("blue", 0))
    scatter = random.Random(3)
    for index in range(60):
        x, y = scatter.randrange(WIDTH), scatter.randrange(24, 100)
        draw.point((x, y), fill=color("blue", 2 + index % 3))
    for ramp, step, base, height, phase in (("violet", 0, 108, 7, 0), ("ink", 2, 120, 5, 2)):
        for x in range(WIDTH):
            top = base + height * math.sin(x / 23 + phase) + 2 * math.sin(x / 7.3 + phase)
            draw.line((x, round(top), x, FLOOR), fill=color(ramp, step))


def boards(draw):
    for row, top in enumerate(range(FLOOR, 164, 8)):
        draw.rectangle((0, top, WIDTH, top + 7), fill=color("wood", 2))
        draw.line((0, top, WIDTH, top), fill=color("wood", 3))
        draw.line((0, top + 7, WIDTH, top + 7), fill=color("wood", 1))
        for x in range(row * 23 % 56, WIDTH, 56):
            draw.line((x, top, x, top + 7), fill=color("wood", 1))
    draw.rectangle((0, 164, WIDTH, HEIGHT), fill=color("wood", 0))
    draw.rectangle((0, 164, WIDTH, 165), fill=color("gold", 1))
    for x in range(32, WIDTH, 32):
        draw.ellipse((x - 4, 157, x + 4, 164), fill=color("gold", 3))
        draw.pieslice((x - 6, 160, x + 6, 172), 180, 360, fill=color("gold", 0), outline=INK)


def fold(share):
    """The shade across one fold of cloth, lit from the left."""
    return color("red", (1, 2, 2, 1, 1, 1, 0, 0)[int(share * 8) % 8])


def drapes(image):
    for y in range(150):
        # Each is gathered by a cord at y = 100.
        width = round(24 + 44 * math.cos(min(y, 100) / 100 * math.pi / 2) + max(y - 100, 0) * 0.24)
        for x in range(width + 1):
            shade = color("gold", 1 + y % 2) if 98 <= y <= 102 else fold(x / width * 4)
            for column in (x, WIDTH - 1 - x):
                image.putpixel((column, y), INK if x == width or y == 149 else shade)
    for x in range(WIDTH):
        sag = 10 * math.sin(x % 64 / 64 * math.pi)
        bottom = round(18 + sag)
        for y in range(bottom + 1):
            hem = INK if y == bottom else color("gold", 1 + x % 2)
            image.putpixel((x, y), hem if y > bottom - 4 else fold(y / bottom * 3))


stage = Image.new("RGBA", (WIDTH, HEIGHT))
backdrop(ImageDraw.Draw(stage))
boards(ImageDraw.Draw(stage))
drapes(stage)
stage.save(Path(__file__).resolve().parent.parent / "hello" / "stage.png", optimize=True)
