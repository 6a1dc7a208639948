"""Planks, and the plants and woodwork that stand behind the action."""

from math import dist
from random import Random

from PIL import ImageOps

from pixels import canvas, frames, layered, outlined, recolored, sprite
from platformer.layout import HEIGHT, SURFACES, TILE, WIDTH, cells, sign_at
from village_plants import TRUNK, foliage

# The left end, the middle and the right end.
PLANKS = frames("""
.qqqqqqqqqqqqqqq qqqqqqqqqqqqqqqq qqqqqqqqqqqqqqq.
qSSSSSSSSSsSSSSw SSSSsSSSSSSSSSSw SSSSSSsSSSSSSSSq
qxxxxxxxxxxxxxxw xxxxxxxxxWWWxxxw xxxxxxxxxxxxxxxq
qxWWWxxwxxxxxxxw xwxxxxxxxxxxxwxw xxxxxxxxwxxWWxxq
qWWWWWWWWWWWWWWw WWWWWWWWWWWWWWWw WWWWWWWWWWWWWWWq
.qqqqqqqqqqqqqqq qqqqqqqqqqqqqqqq qqqqqqqqqqqqqqq.
""")

POST = sprite("\n".join([".....qWWwwq....."] * 9 + [".....qWwwwq....."] * 7))
BRACE = sprite("""
.....qwwwwq..qwq
.....qxSxWq.qWwq
.....qwwwwqqWwq.
.....qxSxWqWwq..
.....qwwwwqwq...
.....qWWwwqq....
""")

FLOWERS = frames("""
...5............ ..........V.....
..5Y5......p.... ...Y.....VlV....
...5......pYp... ..YoY.....V.....
...g.......p.... ...Y......g.....
...g...C...g.... ...g......g.G...
.G.g..CYC..g.G.. ...g.G..G.gG....
..Gg...C...gG... .G.gG....Gg...G.
...gG..g..Gg.... ..Gg...G..g..G..
""")

TALL_GRASS = frames("""
.....h.......... ..........h.....
..h..G.......... ...h......G..h..
..G..G..h....h.. ...G..h..GG.G...
...G.Gg.G..h.G.. .h.Gg.G..Gg.G...
.G.GgGgGg..GGg.. ..GGgGg..GgGg.G.
..GgGggGg..Ggg.. ..gGgGg.gGggggg.
""")

TOADSTOOLS = """
..pRRR.......
.p5RR5R......
pRRRRRRr.....
RR5RRr5r.pRR.
.rrrrrr.p5RRr
...Ss...rrrrr
...Ss.....S..
..SSs.....S..
"""

ROCK = """
...4443......
.44454433....
.444433332...
4443333332...
4333333222.43
3333332221433
G3232222G1322
"""

SIGNPOST = """
.....xW.......
xxxxxxxxxxx...
xWWWWWWSWWWx..
xWWWWWWSSWWWx.
xWSSSSSSSSWWWw
xWWWWWWSSWWWw.
xWWWWWWSWWWw..
wwwwwwwwwww...
.....ww.......
.....Ww.......
.....xW.......
.....xW.......
.....xW.......
.....xW.......
"""

FENCE = """
......qqq.......
.....qSxWq......
qqqqqqxxWqqqqqqq
xxxxxwxWWwxxxxxx
WWWWWwxWWwWWWWWW
qqqqqqxWWqqqqqqq
.....qxWwq......
qqqqqqxWWqqqqqqq
xxxxxwxWWwxxxxxx
qqqqqqxWwqqqqqqq
.....qWWwq......
.....qWwwq......
"""


# A boulder, pebbles, a shell and a bone.
BURIED = frames("""
................ ................ ................ ................
................ ................ ................ ................
................ ...WW........... .....WWWWW...... ................
.....22221...... ..WxWW.......... ....WxxWWWW..... ...........xW...
...22332222q.... ..WWWWq......... ...WxWqqqWWW.... ...........xWW..
..2233222221q... ...qqq.......... ...WxqWWWqWWq... ..........xWWWq.
..2222222211q... ..........221... ...WWqWqWqWWq... ........xxWqqq..
..2222222111q... .........23221q. ...WWqWqqWWWq... ......xxWWq.....
..122211111qq... .........22111q. ...WWWqWWWWq.... ...xxxWWqq......
...q11111qqq.... ..........qqqq.. ....WWWqqqq..... ...WWWqq........
....qqqqqq...... .....WW......... .....WWWWxWq.... ....WWq.........
................ .....qq......... ......qWWWWq.... .....q..........
................ ................ .......qqqq..... ................
""")


def _oak():
    tree = layered(canvas(62, 70), outlined(sprite(TRUNK).crop((0, 0, 20, 23)), "q"), (20, 46))
    clumps = ((31, 15, 15), (17, 25, 13), (45, 25, 13), (12, 38, 11), (50, 38, 11), (39, 40, 12))
    clumps += ((22, 40, 12), (29, 28, 13))
    return layered(tree, outlined(foliage(60, 54, [(x - 1, y, r) for x, y, r in clumps]), "f"))


def _fir():
    tree = layered(canvas(40, 62), POST, (12, 46))
    for top, height, reach in ((30, 22, 18), (19, 20, 15), (9, 18, 11), (0, 15, 7)):
        for x in range(-reach, reach + 1):
            first = round(abs(x) / (reach + 1) * (height - 3))
            last = height - (0, 1, 3, 1)[x % 4] - abs(x) // 7
            for y in range(first, last + 1):
                light = -x / reach + (y / height) * 0.9 + (0.25, 0, -0.2, 0)[x % 4]
                key = "h" if light > 1.35 else "G" if light > 0.6 else "g"
                is_edge = y in (first, last) or (x == 0 and y == 1)
                tree.alpha_composite(sprite("f" if is_edge else key), (20 + x, top + y))
    return tree


def _bush():
    leaves = foliage(30, 30, ((15, 9, 9), (8, 13, 7), (22, 13, 7)))
    return outlined(leaves, "f").crop((0, 0, 32, 16))


def _stand(layer, image, column, row):
    left = column * TILE + (TILE - image.width) // 2
    layer.paste(image, (left, (row + 1) * TILE - image.height), image)


def _on_ground(text, outline):
    """Outlined except underneath, where the turf's own outline serves."""
    image = outlined(sprite(text), outline)
    return image.crop((0, 0, image.width, image.height - 1))


def _layer():
    return canvas(WIDTH * TILE, HEIGHT * TILE)


def trees():
    """The hindmost tile layer: trees, bushes and the posts under planks."""
    layer, pictures = _layer(), {"T": _oak(), "A": _fir(), "&": _bush()}
    for column, row, sign in cells(pictures):
        _stand(layer, pictures[sign], column, row)
    for column, row, _ in cells("="):
        is_left, is_right = (sign_at(column + step, row) != "=" for step in (-1, 1))
        if not (is_left or is_right):
            continue
        for below in range(row, HEIGHT):
            if sign_at(column, below) in SURFACES:
                break
            _stand(layer, POST, column, below)
        brace = BRACE if is_left else ImageOps.mirror(BRACE)
        layer.alpha_composite(brace, (column * TILE, row * TILE + 6))
    return layer


def details():
    """Small things on the ground and in it, each within its own cell."""
    layer = _layer()
    variants = {
        "*": FLOWERS,
        ",": [recolored(grass, "hG", "Hh") for grass in TALL_GRASS],
        "m": [_on_ground(TOADSTOOLS, "m")],
        "r": [_on_ground(ROCK, "1")],
        ">": [_on_ground(SIGNPOST, "q")],
        "n": [sprite(FENCE)],
    }
    for column, row, sign in cells(variants):
        _stand(layer, variants[sign][column % len(variants[sign])], column, row)
    rng, taken = Random(3), []
    for column, row, _ in cells("#"):
        around = [sign_at(column + x, row + y) for x in (-1, 0, 1) for y in (-1, 0, 1)]
        has_room = all(dist((column, row), other) > 2.9 for other in taken)
        if set(around) == {"#"} and has_room and rng.random() < 0.2:
            _stand(layer, rng.choices(BURIED, (4, 5, 1, 1))[0], column, row)
            taken.append((column, row))
    return layer


def planks():
    """The one-way platforms."""
    layer = _layer()
    for column, row, _ in cells("="):
        part = 0 if sign_at(column - 1, row) != "=" else 1 if sign_at(column + 1, row) == "=" else 2
        layer.paste(PLANKS[part], (column * TILE, row * TILE))
    return layer
