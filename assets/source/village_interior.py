"""The inside of the shop, as one cutaway painting."""

from math import floor, hypot

from pixels import box, canvas, frames, layered, outlined, recolored, sprite
from village_iso import Model, painted, pick
from village_joinery import stonework, timbered, window
from village_plants import potted
from village_props import barrel

ORIGIN = (228, 73)
WIDTH, DEPTH, HEIGHT = 192, 168, 64
COUNTER = ((48, 144), (54, 70), (0, 20))
DOORWAY = (82, 122)

# Blue here; `wares` swaps the ramp.
WARES = """
..xW... ....... ..xW... ....... .......
..C4... .xxWWw. ..C4... ....... cB...Bb
..C4... .C4443. ..cb... ..Yy... cBRYyBb
.C5c43. cBBBBbn ..cb... .cBBb.. YyRoocb
cCBBBbn cSSSsbn .cCBb.. cCBBbn. cBrYyBb
cBBBBbn cSwwsbn .cBBb.. cYYyon. cBRYyBb
BBBBbbn BBBBbbn .SSSs.. BBBbbn. YyRooBb
.bbbnn. .bbbnn. .Bbbn.. .bbnn.. Bbryobn
"""

SACK = """
....sS.Ss.....
.....sSst.....
.....wWwq.....
...sSSssst....
..sSSSssstt...
.sSSSsssssttt.
.sSSssggssttt.
sSSssgGGgssttW
sSsssgGggstttW
ssssssggsstttW
tssssssssttttW
.ttssstttttWW.
...ttttWWWW...
"""

SWORD = """
...Y...
...w...
...W...
...w...
YlYYyyo
..543..
..543..
..543..
..543..
..543..
..543..
..543..
..543..
..543..
..543..
..543..
...4...
"""

SHIELD = """
5444444444332
4RRRRRRrrrrr2
4RRRRRYrrrrr2
4RRRRYlyrrrr2
4RRRYlYyyrrr2
4RRRRYYyrrrr2
4RRRRRyrrrrr2
.4RRRRRrrrr2.
.3RRRRRrrrr2.
..3RRRRrrr2..
...33RRr22...
.....332.....
"""

CHART = """
qqqqqqqqqqqqqqqq
qYYYYYYYYYYYYYoq
qYcccccchhGcccoq
qYcCcchhh5GGccoq
qYccchhG543Gccoq
qYchhhGGGGGgccoq
qYchGRGRGGgccCoq
qYchGGRGGgccccoq
qYccGRGRgcchGcoq
qYcccgggcccggcoq
qYCcccccCcccccoq
qooooooooooooooq
qqqqqqqqqqqqqqqq
"""

FIRE = """
......R.......
.....RR...R...
..R..RyR..RR..
..RRRyYyRRyR..
.RRyyYlYyyyRR.
.RyYYlllYYYyR.
.RyYll55llYyR.
wWWxYYllYYxWWw
qwwWWwqqwWWwwq
"""


def boards(x, y, z):
    plank, v = divmod(floor(y), 8)
    length, u = divmod(floor(x) + plank * 23, 64)
    if v == 0 or u == 0:
        return "w"
    # The windows in the left wall throw their four panes on the floor.
    if 16 < x < 50 and not 32 < x < 34 and any(1 < abs(y - at) < 12 for at in (48, 144)):
        return "x"
    grain = pick((1, 1, 25, 99, 99, 99), plank, length)
    if v == 1 and grain < u < grain + 14:
        return "x"
    return "W"


def rug(x, y, z):
    u, v = abs(x - 102), abs(y - 110)
    inset = min(42 - u, 25 - v)
    if inset < 0:
        return "S" if y % 3 < 1.5 else "."
    if inset < 8:
        if 2 < inset < 7 and abs(u % 8 - 4) + abs(inset - 4.5) < 2 and 25 - v < 42 - u:
            return "c"
        if 2 < inset < 7 and abs(v % 8 - 4) + abs(inset - 4.5) < 2 and 25 - v > 42 - u:
            return "c"
        return "n" if inset < 1 else "y" if inset < 2 or inset > 7 else "b"
    medallion = hypot(u, v) + (1.2 if min(u, v, abs(u - v)) > 2 else 0)
    if medallion < 14:
        return "llYYyynnbbbyym"[floor(medallion)]
    rosette = hypot(u - 24, v - 8)
    return "Y" if rosette < 1.6 else "m" if rosette < 3 else "R" if rosette < 4.4 else "r"


def doorstep(x, y, z):
    return "2" if (x - DOORWAY[0]) % 14 > 13 else "4" if y > DEPTH + 11.5 else "3"


def doormat(x, y, z):
    inset = min(x - DOORWAY[0] - 2, DOORWAY[1] - 2 - x, y - 150, 168 - y)
    if inset < 3:
        return "f" if inset < 1 else "g"
    return "o" if abs(y - 159) + abs((x - 98) % 8 - 4) < 4 else "y"


def wall(width, posts, braces):
    def wainscot(x, y):
        return "q" if y in (0, 17) or x % 8 == 0 else "w" if y > 13 else "W"

    image = timbered(width, HEIGHT, posts, (18, HEIGHT - 4), braces)
    image.paste(painted(width, 18, wainscot), (0, HEIGHT - 18))
    return image


def shell(model):
    model.block((-5, WIDTH + 5), (-5, DEPTH + 5), (-7, 0), boards, stonework, casts=False)
    model.flat((57, 147), (85, 135), 0, rug)
    model.block(DOORWAY, (DEPTH, DEPTH + 13), (-7, 0), doorstep, stonework, False)
    model.flat((DOORWAY[0] + 2, DOORWAY[1] - 2), (150, 168), 0, doormat)

    back = wall(WIDTH, (0, 26, 134, 189), [(186, 46, 172, 60)])
    for x in (141, 167):
        back.alpha_composite(outlined(sprite(SWORD), "q"), (x, 17))
    back.alpha_composite(outlined(sprite(SHIELD), "q"), (151, 19))
    back.alpha_composite(sprite(CHART), (8, 20))
    model.front(back, 0, 0, 0)
    model.side(wall(DEPTH, (0, 45, 96, 142, 165), [(162, 44, 146, 60)]), 0, DEPTH, 0)
    for y in (48, 144):
        model.side(curtained(), 0, y + 18, 24, shaded=False)
        model.block((0, 3), (y - 15, y + 15), (22, 24), casts=False)

    # The back walls end in sawn beams and the front ones are cut down to a kerb.
    model.block((-5, WIDTH + 5), (-5, 0), (HEIGHT - 2, HEIGHT), "x", "W", False)
    model.block((-5, 0), (0, DEPTH + 5), (HEIGHT - 2, HEIGHT), "x", "W", False)
    model.block((WIDTH, WIDTH + 5), (-5, 0), (0, HEIGHT), casts=False)
    model.block((-5, 0), (DEPTH, DEPTH + 5), (0, HEIGHT), casts=False)
    model.block((WIDTH, WIDTH + 5), (0, DEPTH + 5), (0, 3), casts=False)
    for xs in ((0, DOORWAY[0]), (DOORWAY[1], WIDTH + 5)):
        model.block(xs, (DEPTH, DEPTH + 5), (0, 3))


def curtained():
    def drape(x, y):
        edge = min(x, 35 - x)
        if y < 2:
            return "Wq"[y]
        reach = 9 - y * y // 64 if y < 19 else 3 + (y - 19) // 4
        if edge > reach:
            return "."
        return "y" if y == 19 else "m" if edge == reach else "rRr"[edge % 3]

    glass = layered(canvas(36, 30), window(27, 27, 2, "BcC5"), (4, 3))
    return layered(glass, painted(36, 30, drape))


def hearth(model):
    def opening(x, y):
        inset = 12 - hypot(x - 11.5, max(0, 8 - y) * 1.4)
        if inset < 0:
            return "."
        glow = hypot(x - 11.5, y - 20)
        return "3" if inset < 1.5 else "r" if glow < 9 else "m" if glow < 13 else "#"

    model.block((0, 16), (77, 115), (0, 2), "4", "3")
    model.block((0, 10), (79, 113), (2, 29), "3", stonework, casts=False)
    model.block((0, 6), (84, 108), (29, HEIGHT), "1", stonework, casts=False)
    model.block((0, 12), (77, 115), (29, 32), casts=False)
    model.side(layered(painted(24, 21, opening), sprite(FIRE), (5, 12)), 10, 108, 2, shaded=False)


def shelves(model):
    model.front(canvas(96, 58, "q"), 32, 0, 0)
    model.block((32, 128), (0, 10), (0, 14), "x", lambda x, y, z: "b" if 1 < z < 13 else "q")
    drawer = painted(16, 12, lambda x, y: panel(x, y, 16, 12))
    box(drawer, 7, 5, 3, 1, "Y")
    for x in range(32, 128, 16):
        model.front(recolored(drawer, "qwWx", "%nbB"), x, 10, 1)
    for z in (30, 46):
        model.block((32, 128), (0, 5), (z - 2, z))
    for x in (32, 79, 126):
        model.block((x, x + 2), (0, 5), (14, 58))
    model.block((31, 129), (0, 5), (58, 60), casts=False)


def panel(x, y, width, height):
    """A sunken panel in its frame."""
    if not (2 <= x < width - 1 and 2 <= y < height - 1):
        return "W"
    return "q" if x == 2 or y == 2 else "x" if x == width - 2 or y == height - 2 else "w"


def counter():
    (x0, x1), (y0, y1), _ = COUNTER

    def top(x, y, z):
        if 60 < x < 76 and 57 < y < 67:  # The ledger lies open, so that nothing sticks up.
            if not (61 < x < 75 and 58 < y < 66):
                return "m"
            writing = floor(y) % 3 == 0 and 2 < abs(x - 68) < 5.5
            return "3" if writing or 67.5 < x < 68.5 else "5"
        for u, v in ((124, 60), (130, 63), (125, 65)):
            if (reach := hypot(x - u, y - v)) < 2.4:
                return "l" if reach < 1 else "o" if x - u + y - v > 1.6 else "Y"
        if 86 < x < 110:
            return cloth(x)
        return "S" if y > y1 - 1 else "s" if y > y1 - 2 or x < x0 + 1 else "x"

    def cloth(x):
        return "Y" if 9 < abs(x - 98) < 10 else "g" if abs(x - 98) > 10 else "G"

    def sides(x, y, z):
        hem = 7 + abs(x - 98) / 3
        if 86 < x < 110 and z > hem:
            return "y" if z < hem + 1.5 or cloth(x) == "Y" else "g"
        if z > 16 or z < 2:
            return "W" if z > 17 else "w" if 1 < z < 2 else "q"
        return panel(floor(x - y + y1 - x0) % 16, floor(16 - z), 16, 14)

    model = Model(480, 270, ORIGIN)
    model.block(*COUNTER, top, sides)
    return model.over_shadow((x0, x1 + 7), (y0, y1 + 3))


def crate(x, y, z, size):
    def slats(u, v):
        if min(u, v, size - u, size - v) < 2 or abs(u - v) < 1.2:
            return "x"
        return "w" if v % 4 < 1 or min(u, size - v) < 3 else "W"

    def sides(u, v, w):
        return slats((u - x + y + size - v) % size, w - z)

    def lid(u, v, _):
        return "s" if max(u - x, v - y) > size - 1 else "W" if (v - y) % 4 < 1 else "x"

    model = Model(480, 270, ORIGIN)
    model.block((x, x + size), (y, y + size), (z, z + size), lid, sides)
    return model.finish()


def wares(model, picture):
    ramps = ("nbBcC", "mrRpS", "fgGhH", "zvVZ5", "woyYl")
    shapes = frames(WARES)

    def ware(shape, ramp):
        return outlined(recolored(shapes[shape % 5], ramps[0], ramps[ramp % 5]), "%")

    for shelf, z in enumerate((14, 30, 46)):
        for index, x in enumerate((41, 51, 61, 71, 88, 98, 108, 118)):
            item = ware(index // 2 + shelf * 2, index * 2 + shelf)
            model.stand(picture, item, x + 3, 5, z - 1)
    for y, shape in ((110, 2), (84, 3)):
        model.stand(picture, ware(shape, shape), 10, y, 31)


def room():
    model = Model(480, 270, ORIGIN)
    shell(model)
    hearth(model)
    shelves(model)
    picture = layered(canvas(480, 270, "#"), model.finish())
    for piece in (counter(), crate(157, 1, 0, 14), crate(174, 1, 0, 16), crate(176, 2, 16, 11)):
        picture.alpha_composite(piece)
    wares(model, picture)
    sack = outlined(sprite(SACK), "q")
    for item, x, y in (
        (barrel(), 17, 17),
        (barrel(), 17, 34),
        (sack, 140, 12),
        (sack, 151, 14),
        (sack, 12, 66),
        (potted(), 11, 166),
        (barrel(), 17, 131),
    ):
        model.stand(picture, item, x, y)
    return picture
