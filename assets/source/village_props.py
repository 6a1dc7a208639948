"""What the villagers built: the fence, the well, barrels and lamps."""

from math import asin, hypot, sqrt

from PIL import ImageDraw

from pixels import COLORS, canvas, frames, layered, outlined, sprite
from village_houses import barge, roof_tiles
from village_iso import STEPS, Model, grounded, painted, pick
from village_joinery import masonry
from village_plants import scattered

BARREL = """
.....xxxxxxWW.....
...xxwwwwwwwwWW...
..xwwWxxWxxWWWwW..
..xwWxxWxxWWWwww..
..xxWxWxxWWWwWWw..
.3WxxxxxxxWWWWww1.
.34WWwWWWwWwwqw11.
.W344wxWWwWwq221q.
WxW3444333322211wq
WxxWw33332221qwwwq
WxxWwxxWWwWWwqwwwq
WxxWwxxWWwWWwqwwwq
WxxWwxxWWwWWwqwwwq
3xxWwxWWWwWWwqwww1
34xWwxWWWwWWwqww11
.344wxWWWwWWwq221.
.W3344433332221qq.
.WxWw33332221qwwq.
..WWwWWWWwWwwqwq..
...WwWWWWwwwqqq...
.....wwwwqqqq.....
"""

LANTERN = """
......3......
.....321.....
....33211....
..33322211+..
.3322222111+.
..+++++++++..
..1YlY1YYy+..
..1lll1lYy+..
..1l5l1lYy+..
..1lll1lYy+..
...1lY1Yy+...
...1YY1yy+...
...322211+...
.....21+.....
....3221+....
"""

LAMP_FOOT = """
....3221+....
.....21+.....
....3221+....
....3211+....
...43211+2...
.444321++332.
.34444433322.
.33344332222.
..333332222..
....33322....
"""


def fence():
    def plank(x, y):
        index, u = divmod(x, 6)
        top = pick((0, 0, 1), index) + (2, 1, 0, 0, 1, 2)[u]
        if y < top:
            return "."
        if y in (7, 16):
            return "x"
        if y in (8, 17):
            return "q" if u == 2 else "W"
        if y in (9, 18) or u == 5:
            return "w"
        if y == top or u == 0:
            return "x"
        return "w" if u == 3 and 0 <= y - pick((4, 11, 12, 30, 30), index, 1) < 2 else "W"

    model = Model(208, 132, (8, 28))
    model.front(painted(192, 22, plank), 0, 0, 0)
    for x in (0, 47, 94, 141, 188):
        model.block((x, x + 4), (-2, 2), (0, 24), "s", lambda u, v, z: "W" if 19 < z < 20 else "x")
    picture = model.over_shadow((0, 196), (-2, 4))
    tuft = sprite("..h....\nh.Gh..h\nGhgG.hG\n.GggGg.")
    for x in (14, 41, 78, 105, 119, 163, 181):
        model.stand(picture, tuft, x, 3)
    return picture


def well_shaft():
    """A round stone wall, 34 pixels wide and 13 tall."""

    def paint(x, y):
        u, v = x - 16.5, (y - 8) * 2
        reach = hypot(u, v)
        if reach < 11.5:
            if hypot(u, v - 13) < 11.5:
                return "c" if y == 11 and -4 < u < 1 else "b"
            return "+" if x % 5 == 0 or u < -4 else "1"
        if reach < 17:
            joint = min(abs(u), abs(v) / 1.5, abs(abs(u) - abs(v)) / 1.7) < 0.6
            return "3" if joint else "5" if reach > 15 and u < 0 < v else "4"
        down = y - 8 - sqrt(17**2 - u * u) / 2
        if not 0 < down < 13:
            return "."
        key = masonry(asin(u / 17) * 15, 14 - down)
        return STEPS[key] if u > 6 or 3 < down < 5 else key

    return painted(34, 30, paint)


def well():
    base = (30, 62)
    model = Model(60, 76, base)
    for x in (-15, 12):
        model.block((x, x + 3), (-1, 2), (13, 44), casts=False)
    model.block((-12, 19), (0, 2), (27, 29), "x", lambda x, y, z: "s" if -4 < x < 4 else "W", False)
    model.block((18, 20), (0, 2), (22, 29), "3", "2", False)
    slope = [(-17, 0, 52), (17, 0, 52), (17, 10, 42), (-17, 10, 42)]
    model.face([(15, 9, 41), (15, -9, 41), (15, 0, 50)], "W", casts=False)
    model.face(slope, lambda x, y, z: roof_tiles(x - y, y - z + 4), casts=False)
    model.block((-17, 17), (-1, 1), (51, 53), "p", "R", False)
    model.block((-17, 17), (9, 10), (40, 42), "r", "w", False)
    barge(model, (17, 0, 52), (17, 10, 42))
    barge(model, (17, 0, 52), (17, -10, 42))
    bucket = sprite("...s...\n..3s3..\n.3...2.\nxcccBBw\nxxWWWww\n4333221\n.xWWww.")
    picture = grounded(well_shaft(), (60, 76), base, 21, drop=10)
    model.stand(picture, outlined(bucket, "%"), 0, 0, 16)
    return layered(picture, model.finish())


def barrel():
    return grounded(sprite(BARREL), (26, 28), (13, 20), 11, drop=4)


def lamp():
    pole = painted(3, 24, lambda x, y: "21+"[x])
    post = scattered((13, 48), [(pole, 5, 15), (sprite(LANTERN), 0, 0), (sprite(LAMP_FOOT), 0, 38)])
    glow = canvas(26, 60)
    for radius, alpha in ((12, 28), (9, 60)):
        bounds = (12 - radius, 14 - radius, 13 + radius, 14 + radius)
        ImageDraw.Draw(glow).ellipse(bounds, (*COLORS["l"][:3], alpha))
    return layered(glow, grounded(post, (26, 60), (13, 52), 8, drop=3))


def pebbles():
    large, middling, small = frames("""
    ..4443.. ........ ........
    .454433. ..443... ........
    3443332~ .44332.. ...43...
    2333221~ .33221~. ..3321~.
    ~12211~~ ..~~~~.. ...~~~..
    """)
    marks = [(large, 7, 2), (small, 16, 0), (middling, 15, 6), (small, 0, 4), (small, 7, 8)]
    return scattered((24, 14), marks)
