"""The ground, and the wall and the pond as autotiles in RPG Maker XP's layout."""

from math import hypot, sin, tau

from pixels import canvas
from tower.drawing import painted

from .drawing import CELL

TUFTS = ((4, 5), (19, 3), (27, 14), (12, 17), (3, 25), (21, 27))
PETALS = {(10, 8): "Z", (11, 8): "Z", (11, 7): "5", (24, 21): "Z", (25, 21): "Z"}
PATCH = ("nswe", "", "+", "nw", "n", "ne", "w", "", "e", "sw", "s", "se")


def grass(x, y):
    for index, (left, top) in enumerate(TUFTS):
        if (x - left, y - top) in ((-2, 0), (-1, 1), (1, -1), (1, 0), (1, 1), (3, 1)):
            return "d" if index % 3 else "E"
    return PETALS.get((x, y), "e")


def paving(x, y):
    u, v = (x + y // 16 * 11) % CELL, y % 16
    u, width = (u, 20) if u < 20 else (u - 20, 12)
    if v == 15 or u == width - 1 or (u in (0, width - 2) and v in (0, 14)):
        return "5"
    if (v == 0 and u < width // 2) or (u == 0 and v < 5):
        return "7"
    return "5" if (x, y) in ((13, 9), (14, 9), (15, 10), (26, 5), (5, 26), (27, 23)) else "6"


def boards(x, y):
    u, v = (x + (3, 19, 9, 27)[y // 8]) % CELL, y % 8
    if v == 7 or (u == 0 and y // 8 % 2):
        return "q"
    return "W" if (v == 0 and 0 < u < 20 and u != 16) or (v == 4 and 23 < u < 28) else "w"


def grounds():
    zones = ((grass, None), (paving, "cellar"), (boards, None))
    return [painted(CELL, CELL, paint, zone) for paint, zone in zones]


def autotile(paint):
    """A sheet from `paint(x, y, sides)`: the open sides out of "nswe", or "+" for inner corners."""
    sheet = canvas(3 * CELL, 4 * CELL)
    for index, sides in enumerate(PATCH):
        tile = painted(CELL, CELL, lambda x, y: paint(x, y, sides))
        sheet.paste(tile, (index % 3 * CELL, index // 3 * CELL))
    return sheet


def plaster(x, y):
    """The wall's face, from the shadow of the eaves down to its footing."""
    if y > 27:
        return "%" if y == 31 else "1" if x % 8 == 7 else "322"[y - 28]
    is_stained = y == 27 or (y == 26 and x % 16 in (2, 3, 4, 9, 10))
    return "3" if y == 16 else "4" if y < 18 + (x % 4 < 2) or is_stained else "5"


def wall(x, y, sides):
    """Roofs that run east fill a cell's top half, and those that run south pass under the eaves."""
    edge, is_junction = min(x, 31 - x), sides in ("", "+")
    if (x == 0 and "w" in sides) or (x == 31 and "e" in sides) or (y == 0 and "n" in sides):
        return "%"
    if y > 15 and ("s" in sides or (sides == "+" and edge < 3)):
        return plaster(x, y)
    runs_east = y < 16 and sides not in ("w", "e")
    if runs_east and y > 11 and not (is_junction and edge > 3):
        return ("32+1", "431+", "32%%", "%%%%")[y - 12][x % 4]
    if 13 <= x <= 18 and not (runs_east and ("n" in sides or y in (3, 4))):
        return "2" if y % 8 == 7 and x == 14 else "%3221%"[x - 13]
    if runs_east and not (is_junction and y > 18 - edge):
        if 2 <= y <= 6:
            return "2" if x % 8 == 7 and y == 3 else "%321%"[y - 2]
        return ("11++" if y in (0, 1, 7) else "221+")[x % 4]
    is_open = sides == "+" or "we"[x > 15] in sides
    if is_open and edge < 4:
        return ("%54%" if x < 16 else "%44%")[edge]
    if is_open and edge < 6:
        return ("332+" if x < 16 else "321%")[y % 4]
    return ("221+" if x < 16 else "211+")[y % 4]


def water(x, y, frame):
    for index, (left, top) in enumerate(((3, 4), (19, 12), (9, 19), (22, 27))):
        dx = x - left - (frame if index % 2 else -frame)
        if (y == top and 1 < dx < 5) or (y == top + 1 and dx in (0, 1, 5, 6)):
            return "C" if dx == 3 and index % 2 == frame else "c"
    return "B"


def pond(frame):
    def paint(x, y, sides):
        u = min(x if "w" in sides else CELL, 31 - x if "e" in sides else CELL)
        v = min(y if "n" in sides else CELL, 31 - y if "s" in sides else CELL)
        depth = 12 - hypot(max(12 - u, 0), max(12 - v, 0))
        if sides == "+":
            v, u = min(x, 31 - x), min(y, 31 - y)
            depth = hypot(u, v)
        along, is_far_bank = (y % 16, x < 16) if u < v else (x % 16, y < 16)
        is_joint = along in (9, 15)
        if depth < 0.5 + is_joint:
            return "e"
        if depth < 6.5 - is_joint:
            if is_joint or not 1.5 < depth < 5.5:
                return "1"
            return "4332"[int(depth - 1.5 if is_far_bank else 5.5 - depth)]
        if depth < 9.5 and is_far_bank:
            return "b"
        is_foam = depth < 7.5 and sin((x + y) * tau / 16 + frame * 2) > -0.2
        return "c" if is_foam else water(x, y, frame)

    return autotile(paint)
