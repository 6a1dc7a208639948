"""What the cutscene places on its set: the tree, the campfire's flame and speech balloons."""

from PIL import ImageDraw

from pixels import COLORS, canvas, frames, layered, outlined, recolored, sprite

FOLIAGE = """
......hhhG......
...hhhhHhhGG....
..hhHHhhhGGGGg..
.hhHhhhGhhGGGg..
.hhhhGGGGGGgGGg.
hhGhhGhGGGGGggg.
GGGGGGGGGgGGgggg
.GhGGGgGGgggggfg
GGGGgGGggggGggf.
gGGgggggggggfgff
.gggGggfggffgff.
.fggggffggfffff.
..ffgffffffff...
....ff.fff.f....
"""

TRUNK = """
xW...WWw...wq.
.xW..WWw..wq..
..qqqqqqqqq...
...qqqqqqqq...
...wwqqwqqq...
....Wwwwqq....
....WWwwwq....
....xWwWwq....
....xWwWwq....
....xWWWwq....
....xWqqwq....
....xWqqWq....
....xWxWwq....
....xWWwwq....
...xxWWwwwq...
...xWWwWwwq...
..xWWwqWWwwq..
xxWWw.qWw.wwqq
"""

FLAMES = """
.....R...... ............ .......R.... ..y.........
.....R...... ..y....R.... ............ ............
....RR...y.. .......R.... .........y.. .....R......
....RRR..... ......RR.... ......R..... ....RR......
....RyR..... .....RRR.... ......RR.... ....RR....y.
...RRyRR.... .....RyR..R. .R...RRR.... ....RRR.....
...RyyyR.... ....RyyR.... .....RyRR... ...RRyR.....
.R.RyYyR..R. ....RyyRR... ....RRyyR... ...RyyRR.R..
.RRRyYyRR.R. ..R.RyYyR... ..R.RyyyR... ...RyYyR.RR.
.RRyyYYyRRR. .RRRyYYyR.R. ..RRyyYyRR.. .R.RyYyyRRR.
RRyyYYYyyRR. .RRyyYYyRRRR .RRyyYYYyRR. .RRyyYYyyyR.
RyyYYlYYyyRR RRyyYYlYyyRR .RyyYYlYyyRR RRyyYlYYYyRR
RyYYlllYYyyR RyyYYllYYyyR RRyYYllYYyyR RyyYYllYYyyR
RyYll5llYYyR RyYYll5lYYyR RyYYl5llYYyR RyYYlll5lYyR
RyYll55llYyR RyYll55llYyR RyYll55llYyR RyYll55llYyR
.RyYl55lYyR. .RyYl55lYyR. .RyYl55lYyR. .RyYl55lYyR.
..RyYllYyR.. ..RyYllYyR.. ..RyYllYyR.. ..RyYllYyR..
....yyyy.... ....yyyy.... ....yyyy.... ....yyyy....
"""

BALLOON = """
..5555555555..
.555555555555.
55555555555554
55555555555554
55555555555554
55555555555554
55555555555554
55555555555554
55555555555554
55555555555544
.455555555544.
..4445554444..
.....554......
......4.......
"""

SYMBOLS = """
...RR... ..BBBb.. ....Vv..
..RRRr.. .Bb..Bb. ....vVv.
..RRRr.. .Bb..Bb. ....v.Vv
..RRrr.. ....Bbb. ....v..v
...Rr... ...Bbb.. ....v.v.
...Rr... ...Bb... ..VVv...
........ ........ .VZVv...
...Rr... ...Bb... .VVvz...
...rr... ...bb... ..vz....
"""


def tree():
    """A 40x56 oak whose crown is one clump of leaves repeated, darker away from the sun."""
    lit = sprite(FOLIAGE)
    shaded = recolored(lit, "gGhH", "fgGG")
    oak = layered(canvas(38, 53), sprite(TRUNK), (12, 35))
    for at in ((19, 4), (22, 13), (22, 22), (0, 22), (16, 26), (6, 26)):
        oak.alpha_composite(shaded, at)
    for at in ((12, 19), (0, 14), (16, 10), (11, 0), (3, 6)):
        oak.alpha_composite(lit, at)
    ground = canvas(40, 56)
    ImageDraw.Draw(ground).ellipse((7, 48, 38, 55), COLORS["~"])
    return layered(ground, outlined(oak))


def fire():
    """Four 16x24 frames of flame."""
    return [layered(canvas(16, 24), outlined(flame, "r"), (1, 4)) for flame in frames(FLAMES)]


def emotes():
    """Balloons for surprise, puzzlement and song."""
    balloon = outlined(sprite(BALLOON))
    return [layered(balloon, symbol, (4, 2)) for symbol in frames(SYMBOLS)]
