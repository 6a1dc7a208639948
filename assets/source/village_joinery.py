"""Flat drawings of walls, doors and windows, for the buildings to project."""

from math import floor, hypot

from PIL import ImageDraw

from pixels import COLORS, box, canvas, sprite
from village_iso import painted, pick

BLOOMS = sprite("""
..R....Z5...R....Y..
.RpR.h.ZZh.RpRh.YlY.
hGRGhGhGGhhGRGGhGYGh
GgGGgGGgGGgGGgGGgGGg
.g..gG...g...Gg..g..
""")


def masonry(across, up):
    """The colour of a stone wall at a point."""
    course, v = divmod(floor(up), 5)
    stone, u = divmod(floor(across) + course * 4, 9)
    if v == 0 or u == 0:
        return "2"
    if v == 4 and u < 7:
        return "4"
    return pick("3334", stone, course)


def stonework(x, y, z):
    return masonry(x - y, z)


def timbered(width, height, posts, rails, braces=(), plinth=0):
    """Plaster in a timber frame. Heights count from the ground; a brace joins two points."""
    wall = canvas(width, height, "S")
    draw = ImageDraw.Draw(wall)
    for x0, z0, x1, z1 in braces:
        for step, key in enumerate("Wwws"):
            draw.line((x0 + step, height - z0, x1 + step, height - z1), COLORS[key])
    for x in posts:
        for step, key in enumerate("Wwws"):
            box(wall, x + step, 0, 1, height, key)
    for z in rails:
        box(wall, 0, height - z - 3, width, 3, "w")
        box(wall, 0, height - z - 3, width, 1, "W")
    if plinth:
        stones = painted(width, plinth, lambda x, y: masonry(x, plinth - 1 - y))
        wall.paste(stones, (0, height - plinth))
    return wall


def window(width, height, panes=2, glass="bBcC"):
    deep, middle, light, gleam = glass

    def paint(x, y):
        if x in (0, width - 1) or y in (0, height - 1):
            return "q"
        if x in (1, width - 2) or y in (1, height - 2):
            return "x"
        if (x - 1) % ((width - 3) // panes) == 0 or y == height // 2:
            return "W"
        if y < 4 or x == 2:
            return deep
        if (x + y) % 13 in (9, 10):
            return gleam
        return light if y > height // 2 else middle

    return painted(width, height, paint)


def shuttered(pane, keys):
    """The window between two open shutters, coloured by `keys` from dark to light."""
    image = canvas(pane.width + 10, pane.height, keys[0])
    for left in (1, pane.width + 5):
        box(image, left, 1, 4, pane.height - 2, keys[1])
        for y in range(1, pane.height - 1, 3):
            box(image, left, y, 4, 1, keys[2])
    image.paste(pane, (5, 0))
    return image


def porthole(radius):
    def paint(x, y):
        u, v = x - radius, y - radius
        reach = radius + 0.4 - hypot(u, v)
        if reach < 2:
            return "." if reach < 0 else "q" if reach < 1 else "x"
        return "W" if u == 0 or v == 0 else "b" if u < 0 and v < 0 else "c" if v > 0 else "B"

    return painted(2 * radius + 1, 2 * radius + 1, paint)


def door(width, height, keys):
    """A plank door in a stone arch 3 pixels thick, coloured by `keys` from dark to light."""
    half = width / 2 + 3

    def paint(x, y):
        inset = half - hypot(x + 0.5 - half, max(0, (12 - y) * half / 12.5))
        if inset < 0:
            return "."
        if inset < 3:
            return "2" if (y % 6 == 0 if y > 5 else x % 6 == 2) else "4" if inset < 2 else "3"
        if inset < 4 or y == height + 2:
            return "%"
        if y in (19, 20, height - 6, height - 5) and x < width - 6:
            return "3" if x % 4 == 2 and y in (19, height - 6) else "+"
        if inset < 6 and (x < half or y < 10):
            return keys[0]
        return keys[(0, 2, 1, 1, 1)[x % 5]]

    image = painted(width + 6, height + 3, paint)
    image.alpha_composite(sprite("lY.\nYyo\n.o%"), (width - 3, height - 16))
    image.alpha_composite(porthole(4), (width // 2 - 1, 8))
    return image
