"""The village's ground: grass diamonds, and the road and water autotiles."""

from math import cos, hypot, sin, tau

from pixels import COLORS, canvas, frames, recolored, sprite
from village_iso import painted, pick, unproject

TUFT, BLADES, SPRIG = frames("""
..h.. ..... .....
h.h.h g...g .g.g.
.ggg. .g.g. ..g..
""")
DAISY = sprite("""
.5.
5Y5
.5.
.g.
""")
MARGIN = 2.5  # How far inside its tiles a terrain's border runs.


def diamond(width, paint):
    """A diamond coloured by `paint(x, y)`, in ground units from its top corner."""
    half = width // 2

    def pixel(column, row):
        x, y = unproject(column - half, row)
        return paint(x, y) if 0 < x < half and 0 < y < half else "."

    return painted(width, half, pixel)


def flagstone(x, y):
    # Slabs as left, top, right and bottom. The joints show moss.
    for slab in ((0, 0, 14, 11), (14, 0, 24, 14), (0, 11, 14, 24), (14, 14, 24, 24)):
        left, top, right, bottom = slab
        u, v = min(x - left, right - 1 - x), min(y - top, bottom - 1 - y)
        if u > 0 and v > 0 and u + v > 1.2:
            if right - x < 2 or bottom - y < 2:
                return "2"
            return "4" if x - left < 1 or y - top < 1 else "3"
    return "g" if 9 < x < 19 and 6 < y < 18 else "1"


def grass():
    pink, gold = recolored(DAISY, "5Y", "Zl"), recolored(DAISY, "5Y", "Yo")
    tiles = []
    for marks in (
        [(SPRIG, 27, 12)],
        [(BLADES, 13, 9), (SPRIG, 19, 12)],
        [(TUFT, 22, 5), (SPRIG, 29, 9)],
        [(DAISY, 16, 8), (DAISY, 27, 12), (SPRIG, 21, 5), (TUFT, 19, 14)],
        [(pink, 30, 8), (gold, 21, 13), (pink, 22, 4), (SPRIG, 12, 9)],
    ):
        tiles.append(diamond(48, lambda x, y: "G"))
        for mark, x, y in marks:
            tiles[-1].alpha_composite(mark, (x, y))
    return [*tiles, diamond(48, flagstone)]


def shore(column, row, x, y):
    """How far inside the border a point of a cell is, and how much that border faces the eye.

    Both agree along every edge that two cells can share, so whatever is painted from them joins.
    """
    sign_x, sign_y = (-1 if column % 2 else 1), (-1 if row % 2 else 1)
    a, b = (12 - x if column % 2 else x), (12 - y if row % 2 else y)  # From the tile's edges.
    if row < 2 and column >= 4:
        reach = hypot(a, b)
        return reach - MARGIN, (a * sign_x + b * sign_y) / reach
    alone = row < 2 and column < 2
    u = 12 - a if alone or column in (0, 5) else 0
    v = 12 - b if alone or row in (2, 7) else 0
    if u == v == 0:
        return 99, 0
    reach = hypot(u, v)
    return 12 - MARGIN - reach, (u * sign_x + v * sign_y) / reach


def autotile(paint, marks):
    """A sheet from `paint(depth, facing, x, y)`, with x and y measured within the whole tile.

    `marks(column, row)` lists a cell's sprites, which show only on the terrain's plain colour.
    """
    sheet = canvas(144, 96)
    plain = COLORS[paint(99, 0, 0, 0)]
    for row in range(8):
        for column in range(6):
            if row < 2 and column in (2, 3):
                sheet.paste(diamond(24, lambda x, y: "G"), (column * 24, row * 12))
                continue

            def point(x, y):
                return paint(*shore(column, row, x, y), x + column % 2 * 12, y + row % 2 * 12)

            cell = diamond(24, point)
            for mark, left, top in marks(column, row):
                under = cell.crop((left, top, left + mark.width, top + mark.height))
                if [color for _, color in under.getcolors()] == [plain]:
                    cell.alpha_composite(mark, (left, top))
            sheet.paste(cell, (column * 24, row * 12))
    return sheet


def wobble(x, y, waves):
    """Repeats from tile to tile, so that it cannot open a seam."""
    return (sin(x * tau * waves / 24) + cos(y * tau * waves / 24)) / 2


def path():
    def paint(depth, facing, x, y):
        depth += 0.7 + 0.9 * wobble(x, y, 1) + 1.1 * wobble(x, y, 3)
        if depth < 0:
            return "h" if depth > -1 and facing < 0 and wobble(x, y, 3) < 0.1 else "."
        if facing > 0.2 and depth < 2.2:
            return "g" if depth < 0.9 else "W"
        return "x"

    stone, rut, scuff = frames("""
    .Ss. WW.. sss.
    .WWW ..WW ....
    """)

    def marks(column, row):
        mark = {0: rut, 2: stone, 3: scuff}.get((column * 3 + row * 5 + 1) % 7)
        at = pick((7, 10, 13), row, column), pick((4, 5, 6), column + row)
        return [(mark, *at)] if mark else []

    return autotile(paint, marks)


GLINTS = frames("""
....... ..cc... ...cc.. .......
.cc.... cc..c.. .cC..cc ....cc.
""")


def water():
    def sheet(frame):
        def paint(depth, facing, x, y):
            depth += 0.9 * wobble(x, y, 1) + 0.4 * wobble(x, y, 2)
            bank = 5 * min(max(facing, 0), 1.15)
            if depth < 0:
                return "h" if depth > -1.1 else "."
            if depth < 0.9 + (facing > 0) * 0.8 * sin((x - y) * tau / 8):
                return "g"
            if depth < bank:
                wet = bank - 1.7 - 1.1 * sin((x - y) * tau / 12)
                return "w" if depth > wet else "x" if (x - y) % 12 > 9 and depth < 2.4 else "W"
            swell = sin(frame * tau / 4 + (x - y) * tau / 24)
            gap = depth - max(bank, 0.9)
            if gap < 1.1 + 0.6 * swell:
                return "C" if swell > -0.4 else "c"
            if facing > 0.3 and gap < 3 and depth < 9.2:
                return "b"
            return "B"

        def marks(column, row):
            spots = {(0, 0): (frame, 5, 4), (1, 0): (frame + 2, 10, 5)}
            if spot := spots.get((column % 2, row % 2)):
                return [(GLINTS[spot[0] % 4], *spot[1:])]
            return []

        return autotile(paint, marks)

    return [sheet(frame) for frame in range(4)]
