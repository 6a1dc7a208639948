"""Trees, bushes and the plants that lie flat on the ground."""

from math import cos, hypot, sin, tau

from pixels import COLORS, canvas, frames, outlined, recolored, sprite
from village_iso import grounded, painted, pick

LEAF_SPRAYS = frames("""
..GGG.. .GGG... ...GG..
.GGGGGG GGGGGG. .GGGGG.
GGGGGGG GGGGGGG GGGGGGG
GGGGGG. .GGGGGG GGGGGGG
.GG.GG. .G.GGG. G.GG.G.
.G..... ....G.. ..G....
""")

TRUNK = """
ww.....qqqqq.....qq.
wwq....qqqqq....qqq.
.wwq...qqqqq...qqq..
.wwwq..wqqqq..qqq...
..wwwqqwwqqqqqqq....
...wwwwwwqqqqqq.....
....Wwwwwwqwqq......
.....WWwwwwwqq......
.....WWWwWwwwq......
.....WxWwWWwwq......
.....WxWwWWwwq......
.....WxWWWWwwq......
.....WxWWwqwwq......
.....WxWwqqwwq......
.....WWWwqqWwq......
.....WWWWxWwwq......
.....WxWWWWwwq......
.....WxWwWWwwq......
....WxxWwWWwwwq.....
....WxWWwWWwwwq.....
...WxWWwwWWwqwwq....
.WWxWWwqWxWwqwwwqq..
WxWWwwqqWxWwwqqwwwq.
.www....WWWwq...qq..
.........Wwq........
"""


def foliage(width, height, clumps):
    """Round clumps (x, y, radius), back to front, each built of leaf sprays from dark to light."""
    image = canvas(width, height)

    def spray(x, y, key):
        leaves = pick(LEAF_SPRAYS, x, y)
        image.paste(COLORS[key], (round(x) - 3, round(y) - 3), leaves)

    for x, y, radius in clumps:
        exposure = 1 - 0.45 * x / width - 0.75 * y / height
        keys = "ggGhH" if exposure > 0.55 else "fgGh" if exposure > 0.2 else "fgG"
        for layer, key in enumerate(keys):
            reach = (radius - 3) * (1, 0.92, 0.72, 0.42, 0.08)[layer]
            shift = radius * (0, 0.12, 0.25, 0.4, 0.52)[layer]
            for ring in range(0, int(reach) + 1, 3):
                count = max(1, round((reach - ring) * 1.25))
                for step in range(count):
                    angle = step * tau / count + x
                    u, v = cos(angle) * (reach - ring), sin(angle) * (reach - ring) * 0.85
                    spray(x + u - shift * 0.55, y + v - shift, key)
    return image


def oak():
    tree = canvas(72, 82)
    tree.alpha_composite(sprite(TRUNK), (26, 57))
    clumps = [(37, 38, 22), (51, 50, 12), (22, 51, 12), (60, 39, 11), (12, 39, 11), (38, 47, 12)]
    clumps += [(53, 25, 13), (45, 35, 12), (26, 36, 13), (18, 25, 12), (42, 14, 12), (30, 17, 13)]
    tree.alpha_composite(foliage(72, 64, clumps))
    return grounded(tree, (76, 92), (38, 80), 22, drop=4)


def pine():
    tree = canvas(46, 76)
    tree.alpha_composite(sprite(TRUNK).crop((0, 15, 20, 25)), (13, 66))
    for top, height, half in ((38, 28, 22), (27, 25, 19), (17, 22, 15), (8, 18, 11), (0, 15, 7)):

        def bough(x, y):
            u, v = x - 22.5, (y - top + 1) / height
            spread = half * max(v, 0) ** 1.15 * 1.22 + 0.6
            if v <= 0 or abs(u) > min(spread, half):
                return "."
            across = u / spread
            tooth = abs((across * half / 5.5 + 0.5) % 1 - 0.5) * 2  # 0 along a frond's spine.
            hem = height * (1 - 0.2 * (u / half) ** 2) - tooth * 4 - (y - top + 1)
            if hem < 0:
                return "f" if hem > -3 and tree.getpixel((x, y))[3] else "."
            light = -across * 0.9 - tooth * 0.7 + (0.75 if hem < 6 else 0.3 if hem < 9 else 0)
            return "h" if light > 0.85 else "G" if light > 0.3 else "g" if light > -0.6 else "f"

        tree.alpha_composite(painted(46, 76, bough))
    return grounded(tree, (48, 84), (24, 74), 17, drop=4)


def bush():
    shrub = foliage(32, 23, [(17, 13, 10), (24, 15, 7), (8, 15, 7), (14, 9, 8), (16, 17, 6)])
    for at in ((8, 11), (18, 7), (23, 13), (14, 16)):
        shrub.alpha_composite(sprite("pR\nRr"), at)
    return grounded(shrub, (36, 30), (18, 21), 15, drop=5)


def scattered(size, marks):
    """A decal made of sprites, each with its top left corner."""
    image = canvas(*size)
    for mark, x, y in marks:
        image.alpha_composite(mark, (x, y))
    return image


def flowers():
    white, bud, leaf = frames("""
    .5.5. ..... .....
    55Y55 ..5.. .....
    .4y4. .5Y5. h...h
    .5g4. ..4.. Gh.hG
    h.g.h ..g.h .ghg.
    .ggg. .ggg. ..g..
    """)
    red, violet = recolored(white, "54", "Rr"), recolored(bud, "54", "ZV")
    marks = [(leaf, 9, 0), (white, 15, 0), (violet, 23, 2), (red, 5, 4), (leaf, 19, 5), (bud, 0, 6)]
    marks += [(red, 13, 7), (white, 27, 7), (violet, 7, 11), (white, 20, 11), (leaf, 13, 12)]
    return scattered((32, 18), marks)


def lilies():
    def pad(radius, notch):
        def paint(x, y):
            u, v = x + 0.5 - radius, (y + 0.5 - radius / 2) * 2
            if hypot(u, v) > radius:
                return "." if hypot(u, v - 2) > radius else "g" if hypot(u, v - 1) < radius else "b"
            if u * notch > 0 and abs(v - u * notch * 0.7) < u * notch * 0.4:
                return "b"
            return "h" if hypot(u + 1, v + 1.5) < radius - 1 else "G"

        return painted(2 * radius, radius + 1, paint)

    bloom = sprite("""
    ...5...
    .Z.5Z.Z
    Z5ZYZ5V
    .VZ5ZV.
    ..VVV..
    """)
    marks = [(pad(7, 1), 0, 4), (pad(5, -1), 17, 1), (pad(6, -1), 16, 9), (bloom, 3, 2)]
    return scattered((28, 16), marks)


def leaves():
    left, right, small = frames("""
    YY... ...Yy .....
    yYyy. .yYyo .Yy..
    .yyoo yyyo. .yoo.
    ..gg. ogg.. ..g..
    """)
    red, russet = recolored(left, "Yyo", "pRr"), recolored(right, "Yyo", "yoW")
    marks = [(left, 12, 0), (russet, 22, 2), (red, 3, 5), (right, 15, 7), (small, 28, 7)]
    return scattered((34, 16), [*marks, (small, 8, 11), (red, 22, 12)])


def potted():
    pot = sprite("""
    ppppRRRRRrr
    RRRRrrrrrmm
    .mmmmmmmmm.
    .RpRRRRrrm.
    .RpRRRRrrm.
    ..RRRRrrm..
    ..rRRrrmm..
    """)
    leafy = foliage(21, 21, [(14, 13, 6), (6, 13, 6), (10, 7, 7)])
    return outlined(scattered((21, 25), [(pot, 5, 18), (leafy, 0, 0)]), "%")
