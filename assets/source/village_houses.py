"""The shop and the cottage, from outside."""

from math import floor

from pixels import box, canvas, outlined, sprite
from village_iso import Model, painted, pick
from village_joinery import BLOOMS, door, masonry, porthole, shuttered, stonework, timbered, window
from village_plants import foliage

ROOF_TILE = ("rrrrrrrr", "rRRRRRRR", "r*RRRRRR", "r*RRRRRR", "rR**RRRr", "mrRRRRrm")

SIGN = """
xxxxxxxxxxxxxxxxxW
xnnnnnnnnnnnnnnnnw
xnbbbbbbxWbbbbbbbw
xnbbbbbCCCCbbbYbbw
xnbbbbbbCcbbbYlYbw
xnbbbbbbCcbbbbYbbw
xnbbbbbC5ccbbbbbbw
xnbbbbC5ccccbbbbbw
xnbbbCppppRRcbbbbw
xnbbbC5pRRRRcbbbbw
xnbbbCpRRRRrcbbbbw
xnbbbCRRRRrrcbbbbw
xnbbbbCRrrrcbbbbbw
xnbbbbbccccbbbbbbw
xnbbbbbbbbbbbbbbbw
Wwwwwwwwwwwwwwwwww
"""


def roof_tiles(across, down):
    """Scalloped tiles, laid out in screen columns so that each keeps the same pixels."""
    course, v = divmod(floor(down), 6)
    tile, u = divmod(floor(across) + course * 4, 8)
    key = ROOF_TILE[v][u]
    kind = pick("pppRRRRRRr", tile, course)
    if kind == "r" and key in "R*":
        return "R" if key == "*" else "r"
    return kind if key == "*" else key


def chimney(model, x, y, bottom, top):
    def flue(u, v, _):
        return "#" if min(u - x, v - y) > 4 else "1"

    model.block((x, x + 12), (y, y + 12), (bottom, top - 3), "3", stonework)
    model.block((x - 1, x + 13), (y - 1, y + 13), (top - 3, top), "4", "3")
    model.flat((x + 2, x + 10), (y + 2, y + 10), top, flue)


def flower_box(model, x, y, z):
    model.block((x, x + 20), (y, y + 3), (z - 4, z), "q", lambda u, v, w: "x" if w > z - 1 else "W")
    model.front(BLOOMS, x, y + 3, z - 2, shaded=False)


def barge(model, start, end):
    """The board along a roof's edge, hung from the line between two points."""
    for drop, depth, key in ((0, 4, "W"), (0, 2, "x"), (4, 1.5, "q")):
        ends = ((start, drop), (end, drop), (end, drop + depth), (start, drop + depth))
        model.face([(x, y, z - down) for (x, y, z), down in ends], key, casts=False)


def awning(model, left, right, y, z):
    def stripe(x):
        return floor(x - left) // 6 % 2

    def fringe(u, v):
        return "." if v == 3 and u % 6 in (0, 5) else "4b"[stripe(u + left)]

    slope = [(left, y, z), (right, y, z), (right, y + 9, z - 5), (left, y + 9, z - 5)]
    model.face(slope, lambda x, *_: "5B"[stripe(x)], casts=False)
    model.face([(right, y, z), (right, y + 9, z - 5), (right, y, z - 5)], "4", casts=False)
    model.front(painted(right - left, 4, fringe), left, y + 9, z - 9)


def shop_walls(model):
    front = timbered(96, 64, (0, 46, 93), (10, 46), [(50, 49, 62, 62), (89, 49, 77, 62)], plinth=10)
    front.alpha_composite(door(24, 41, "wWx"), (10, 20))
    display = window(35, 22, 4, "oyYl")
    for index, keys in enumerate(("rR", "gG", "vV", "bB")):
        box(display, 4 + index * 8, 16, 4, 4, keys[0])
        box(display, 4 + index * 8, 16, 2, 3, keys[1])
        box(display, 5 + index * 8, 14, 2, 2, "5")
    model.front(front, 0, 72, 0)
    model.front(display, 54, 72, 11, shaded=False)
    model.block((52, 91), (72, 75), (9, 11))
    awning(model, 51, 93, 72, 48)

    braces = [(3, 13, 17, 44), (66, 13, 52, 44), (4, 49, 19, 64), (65, 49, 50, 64)]
    braces += [(20, 76, 33, 89), (49, 76, 36, 89)]
    side = timbered(72, 100, (0, 19, 50, 69), (10, 46, 74), braces, plinth=10)
    box(side, 35, 0, 3, 24, "w")
    side.alpha_composite(window(19, 20), (27, 61))
    side.alpha_composite(window(19, 17), (27, 31))
    corners = [(96, 72, 0), (96, 0, 0), (96, 0, 62), (96, 36, 98), (96, 72, 62)]
    model.face(corners, lambda _, y, z: side.getpixel((72 - y, 100 - z)))
    model.block((96, 98), (25, 47), (17, 19))


def shop_roof(model):
    def ridge(x, y, z):
        return "r" if x % 8 < 1 else "p" if z > 102 else "R" if z > 101 else "m"

    def tiles(x, y, z):
        if 68 < x < 86 and y < 45.5:  # Seats the chimney.
            return "m"
        return "." if y > 74 and 0 < x < 49 else roof_tiles(x - y, y - z + 4)  # Clear of the bay.

    model.face([(-4, 36, 102), (100, 36, 102), (100, 76, 62), (-4, 76, 62)], tiles, casts=False)
    model.block((-4, 100), (35, 38), (100, 103), ridge, ridge, casts=False)
    barge(model, (100, 36, 102), (100, 76, 62))
    barge(model, (100, 36, 102), (100, -4, 62))
    model.block((50, 100), (75, 76), (60, 62), "r", "w")
    chimney(model, 70, 32, 90, 118)

    # The gabled bay that juts out over the door.
    bay = timbered(48, 48, (0, 45), (0, 26), [(3, 3, 9, 26), (42, 3, 36, 26)])
    box(bay, 23, 0, 3, 20, "w")
    bay.alpha_composite(shuttered(window(15, 17), "fgG"), (12, 23))
    corners = [(1, 75, 47), (49, 75, 47), (49, 75, 70), (25, 75, 94), (1, 75, 70)]
    model.face(corners, lambda x, _, z: bay.getpixel((x - 1, 95 - z)))
    model.face([(49, 75, 47), (49, 60, 47), (49, 60, 70), (49, 75, 70)], "W")
    model.block((0, 50), (72, 76), (45, 48), "x", lambda x, y, z: "q" if z < 46 else "W", False)
    flower_box(model, 15, 75, 56)
    slope = [(25, 78, 97), (25, 36, 97), (53, 36, 69), (53, 78, 69)]
    model.face(slope, lambda x, y, z: roof_tiles(y - x, x - z + 4), casts=False)
    model.block((24, 27), (40, 78), (96, 98), lambda x, y, z: "r" if y % 8 < 1 else "p", "R", False)
    barge(model, (25, 78, 97), (53, 78, 69))
    barge(model, (25, 78, 97), (-3, 78, 69))


def shop():
    model = Model(208, 188, (100, 94))
    shop_walls(model)
    shop_roof(model)
    model.block((12, 38), (72, 76), (0, 1), "4", "2")
    model.block((-23, 1), (70, 72), (52, 54), "W", "w", casts=False)
    for x in (-19, -8):
        model.front(canvas(1, 4, "4"), x, 72, 48)
    model.front(sprite(SIGN), -22, 72, 32, shaded=False)
    return model.over_shadow((0, 105), (0, 75))


# The thatch's section from the ridge to the right eave, as x and z. It bellies like a cushion.
THATCH = ((36, 82), (42, 80), (52, 71), (66, 54), (78, 37))


def thatch(x, y, z):
    if 40 < x < 57 and 19 < y < 36:  # Seats the chimney.
        return "w"
    strand = floor(x - y)
    down = x - z + 46
    if down < 15 + abs(strand % 10 - 5):  # The ridge's cap, pinned with crossed rods.
        light = "l" if down < 0 and floor(y) % 5 < 3 else "Y"
        crossed = 4 < down < 12 and floor(down) % 8 in (strand % 8, -strand % 8)
        return "W" if down > 13 + abs(strand % 10 - 5) else "o" if crossed else light
    straw, u = divmod(floor(y), 3)
    course, v = divmod(down + pick((0, 1, 1, 2, 4), straw), 22)
    if v < 3 or u == 0 and v < pick((0, 0, 6, 9, 13), straw, course):
        return "o"
    return "Y" if v > 20 or u and v > pick((9, 14, 17, 22, 22), course, straw) else "y"


def limewash(width, height):
    """A white wall with a stone footing and cornerstones."""

    def paint(x, y):
        up = height - 1 - y
        corner = 5 + up // 5 % 2 * 3
        if up < 10 + 5 * pick((0, 0, 1), (x + 8) // 9):
            return masonry(x, up)
        edge = min(x, width - 1 - x)
        if edge < corner:
            return "2" if up % 5 == 0 or edge == corner - 1 else "4" if up % 5 == 4 else "3"
        return "5"

    return painted(width, height, paint)


def cottage():
    model = Model(168, 150, (82, 70))
    front = limewash(72, 78)
    box(front, 0, 28, 72, 3, "w")
    box(front, 0, 28, 72, 1, "W")
    front.alpha_composite(door(20, 38, "bBc"), (12, 37))
    front.alpha_composite(window(17, 17), (44, 44))
    front.alpha_composite(porthole(6), (30, 13))
    corners = [(0, 72, 0), (72, 72, 0), (72, 72, 42), (48, 72, 72), (24, 72, 72), (0, 72, 42)]
    model.face(corners, lambda x, _, z: front.getpixel((x, 78 - z)))
    flower_box(model, 43, 72, 16)
    side = limewash(72, 40)
    side.alpha_composite(shuttered(window(15, 14), "nBc"), (24, 16))
    model.side(side, 72, 72, 0)

    for (x0, z0), (x1, z1) in zip(THATCH, THATCH[1:]):
        model.face([(x0, -3, z0), (x1, -3, z1), (x1, 75, z1), (x0, 75, z0)], thatch, False, False)
        far = [(72 - x0, -3, z0), (72 - x1, -3, z1), (72 - x1, 75, z1), (72 - x0, 75, z0)]
        model.face(far, "Y", shaded=False)
        for a, b in ((x0, x1), (72 - x0, 72 - x1)):

            def verge(x, _, z):
                below = z0 + (z1 - z0) * (x - a) / (b - a) - z
                if below > pick((6, 7, 8), x // 2):
                    return "o"
                return "l" if below < 2.5 else "y" if below > pick((3, 5, 6), x // 2) else "Y"

            end = [(a, 75, z0), (b, 75, z1), (b, 75, z1 - 9), (a, 75, z0 - 9)]
            model.face(end, verge, shaded=False)
    eave = painted(78, 7, lambda u, v: "." if v > pick((4, 5, 6), u // 2) else "wooo"[u % 4])
    model.side(eave, 78, 75, 30, shaded=False)
    chimney(model, 42, 22, 60, 94)

    picture = model.over_shadow((0, 80), (0, 75))
    shrub = foliage(26, 20, [(13, 7, 7), (7, 12, 6), (18, 13, 7)])
    model.stand(picture, outlined(shrub, "f"), 77, 15)
    return picture
