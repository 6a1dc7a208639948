"""The ground of the blocks example: paving, goal marks and the hedge autotile."""

from pixels import COLORS, canvas, centered, layered, recolored, sprite

CELL = 16
HALF = CELL // 2
# The darkest four steps of each jelly's ramp, in LEGEND's characters.
JELLY_KEYS = {"red": "mrRp", "green": "fgGh", "blue": "nbBc"}


def mixed(first, second, share):
    """A tint between two palette colours. Whole steps would make too loud a checker."""
    pairs = zip(COLORS[first], COLORS[second])
    return tuple(round(a + (b - a) * share) for a, b in pairs)


def slab(face, joint, light, specks):
    image = canvas(CELL, CELL)
    image.paste(joint, (0, 0, CELL, CELL))
    image.paste(light, (0, 0, CELL - 1, CELL - 1))
    image.paste(face, (0, 1, CELL - 1, CELL - 1))
    for point in [(0, 0), (14, 0), (0, 14), (14, 14), *specks]:
        image.putpixel(point, joint)
    return image


def floors():
    pale, middle, joint = mixed("S", "5", 0.45), mixed("S", "5", 0.05), mixed("S", "s", 0.25)
    return {
        "floor": [slab(pale, middle, mixed("S", "5", 0.65), [(3, 11), (4, 11), (11, 4)])],
        "floor_dark": [slab(middle, joint, pale, [(10, 10), (11, 10), (4, 5)])],
    }


GOAL_FRAME = """
.rrr..rr..rrr.
rr..........rr
r............r
..............
..............
..............
r............r
r............r
..............
..............
..............
r............r
rr..........rr
.rrr..rr..rrr.
"""

# Each kind has its own emblem, so that goals differ by more than colour.
EMBLEMS = {
    "red": """
        .RR..RR.
        RppRRRRR
        RpRRRRRR
        RRRRRRRr
        .RRRRRr.
        ..RRRr..
        ...rr...
        """,
    "green": """
        ....RRRR
        ..RRppRR
        .RppRrRR
        .RpRrRRR
        .RRrRRR.
        ..rRRR..
        .r......
        """,
    "blue": """
        ...RR...
        ...RR...
        ..RRRR..
        .RpRRRR.
        .RpRRRR.
        .RRRRRr.
        ..Rrrr..
        """,
    "crate": """
        RR....RR
        RRR..RRR
        .RRRRRR.
        ..RRRR..
        ..RRRR..
        .RRRRRR.
        RRR..RRR
        RR....RR
        """,
}


def goals():
    frame = centered(recolored(sprite(GOAL_FRAME), "r", "R"), CELL)
    marks = {kind: layered(frame, centered(sprite(art), CELL)) for kind, art in EMBLEMS.items()}
    keys = JELLY_KEYS | {"crate": "qwWx"}
    return {f"{kind}_goal": [recolored(mark, "mrRp", keys[kind])] for kind, mark in marks.items()}


# Repeats in both directions. Darker than the green jelly, which must stand out beside it.
LEAVES = """
gGGGGggggggggggg
GGhhGGggGGGggggg
GGGGGggGGGGGgggg
gGGgGggGGgGggggg
ggggfggggggggGGg
ggffgggggggggGgg
ggggGGGggggggggg
gggGGGGGgggGGGgg
gggGGgGgggGGhGGg
ggggggggggGGGGGg
gggggggggggGgGgg
gGGGgggggggggggg
GGGGGggGGGgggffg
GGgGggGGhGGggggg
ggggggGGGGGggGGg
gggggggGgGgggggg
"""

BLOSSOM = """
.Z.
ZlZ
.Z.
"""
# Places on the sheet, with the colours of petals and heart. Each lies within one quarter tile.
BLOSSOMS = {
    (4, 20): "Zl",
    (25, 20): "Zl",
    (3, 41): "5Y",
    (42, 33): "5Y",
    (18, 52): "Zl",
    (41, 56): "Yl",
}

# How far the clipped outline is cut back at each pixel along half a side.
SCALLOP = (1, 0, 0, 0, 0, 0, 0, 1)
FRONT_HEIGHT = 5


def hedge_patch(is_hedge, size):
    """Paints the cells for which `is_hedge(column, row)` holds, in a square of `size` cells."""
    leaves = sprite(LEAVES)

    def is_leaf(x, y):
        across, down = SCALLOP[y % HALF], SCALLOP[x % HALF]
        reach = [(0, 0), (across, 0), (-across, 0), (0, down), (0, -down)]
        if not all(is_hedge((x + dx) // CELL, (y + dy) // CELL) for dx, dy in reach):
            return False
        # Outer corners are rounded off.
        to_x, to_y = (-1 if at % CELL < HALF else 1 for at in (x, y))
        column, row = x // CELL, y // CELL
        is_corner = not is_hedge(column + to_x, row) and not is_hedge(column, row + to_y)
        return not is_corner or sum(min(at % CELL, CELL - 1 - at % CELL) for at in (x, y)) > 2

    def gap(x, y, dx, dy):
        """Pixels to the open air in one direction, up to half a cell."""
        return next((n for n in range(1, HALF) if not is_leaf(x + dx * n, y + dy * n)), HALF)

    image = canvas(size * CELL, size * CELL)
    for y in range(image.height):
        for x in range(image.width):
            above, below = gap(x, y, 0, -1), gap(x, y, 0, 1)
            left, right = gap(x, y, -1, 0), gap(x, y, 1, 0)
            step = [COLORS[key] for key in "fgGh"].index(leaves.getpixel((x % CELL, y % CELL)))
            if not is_leaf(x, y):
                # The hedge replaces the floor in its cell, so the gaps show shaded paving.
                pixel = mixed("S", "s", 0.4)
            elif min(above, below, left, right) == 1:
                pixel = COLORS["f"]
            elif below <= FRONT_HEIGHT:
                pixel = COLORS["g" if step >= 2 or below == FRONT_HEIGHT else "f"]
            elif above == 2 or left == 2 or below == FRONT_HEIGHT + 1:
                pixel = COLORS["h" if step >= 2 or above == 2 else "G"]
            else:
                pixel = COLORS["fgGh"[step]]
            image.putpixel((x, y), pixel)
    return image


def hedge():
    """The autotile: a lone bush, a blank, the inner corners, then a patch of three by three."""
    sheet = canvas(3 * CELL, 4 * CELL)
    sheet.paste(hedge_patch(lambda x, y: x == y == 0, 1), (0, 0))
    sheet.paste(hedge_patch(lambda x, y: x == 0 or y == 0, 1), (2 * CELL, 0))
    sheet.paste(hedge_patch(lambda x, y: 0 <= x < 3 and 0 <= y < 3, 3), (0, CELL))
    # Blossom grows only along the edges, which keeps the deep hedge calm.
    for at, keys in BLOSSOMS.items():
        sheet.alpha_composite(recolored(sprite(BLOSSOM), "Zl", keys), at)
    return sheet
