"""The cutscene's backdrop: a dusk sky, hills, a meadow, the road and the campsite."""

from itertools import pairwise
from math import sin
from random import Random

from PIL import ImageDraw, ImageOps

from cutscene_castle import GATE_CENTER, GROUND, draw_castle
from cutscene_props import FOLIAGE
from pixels import COLORS, box, canvas, frames, outlined, recolored, sprite

WIDTH, HEIGHT = 560, 180
HORIZON = 64
ROAD_TOP, ROAD_BOTTOM = 103, 129
CAMPFIRE = (110, 98)

# The row where each colour starts.
SKY_BANDS = ((0, "n"), (8, "z"), (18, "v"), (27, "r"), (34, "R"), (41, "p"), (49, "Y"))

# The peaks and saddles of the far range, from left to right.
RIDGE = (
    (0, 43), (14, 37), (42, 54), (84, 56), (118, 40), (132, 46), (158, 30), (190, 50), (212, 42),
    (236, 53), (274, 34), (292, 44), (308, 38), (344, 54), (380, 42), (420, 52), (500, 36),
    (560, 46),
)  # fmt: skip

CLOUD = """
..................vvvvv.........................
..............vvvvVVVVVvv....vvvv...............
.......vvvv.vvVVVVVVVVVVVvvvvVVVVvvv............
....vvvVVVVVVVVVVVVppVVVVVVVVVVVVVVVvvvvv.......
VVVVVVVppppVVVVVppppppppVVVVVVppppVVVVVVVVVVVV..
..ppppppSSppppppppSSSSppppppppppppppppppp.......
..........SSSSSSSS......pppppp..................
"""

PINES = """
....f.... .........
....f.... .........
...gf%... .........
...gf%... ....f....
..gff%%.. ...gf%...
...%%%... ...gf%...
..gfff%.. ..gff%%..
.ggfff%%. ...%%%...
..%f%%%.. ..gfff%..
.ggfff%%. .ggfff%%.
gffffff%% ..%f%%%..
..%f%%%.. .gffff%%.
.fffff%%. gffffff%%
ffff%%%%% .%%f%%%%.
"""

TUFTS = """
..G.... ....... ....... .......
G.G.G.. .G..G.. ...f... .f...f.
.GGG.G. ..GG... .f.f.f. ..f.f..
.fffff. ..fff.. ..fff.. .......
"""

FLOWERS = """
.Z.... ....l. .c....
ZlZ... .l..f. cCc...
.Z..Z. lyl... .c....
.f..f. .f.... .f..c.
"""

ROAD_MARKS = """
.xx.... ....... ....... ..xxx..
xxWw... .x...x. wwww... .......
.www... .w...w. ..wwwww xx..xxx
"""

VERGE = """
gggggggggggg gggggggggggg gggggggggggg
gggGgggggGgg ggggggGggggg gGgggggggggg
gfggfggfgggf fgggfggggfgg gggfgggfgggf
fwfgwffwfgfw wfgfwfggfwff fgfwfffwffgw
w.wfw.w.wfw. .wfw.wffw.ww wfw.www.wwf.
...w.....w.. ..w...ww.... .w........w.
"""

BOULDER = """
...s4432....
.s4443332...
s44333322.3.
433333221432
332222211321
.2211111.11.
"""

FIRE_PIT = """
......s43.s43.......
..s43.332#322.s43...
..332#%%%%%%%#321...
s4##xWw%%%%%xWw##s3.
32#%WWxWw%xWWww%#322
21#%%qwWWxWwwq%%#211
.#s4#xWWwqwWWxw#s3#.
..332#s43#s43#s322..
..221#332#332#3211..
......221.211.......
"""

LOG = """
..xxxxxxxWxxxxxxxxSs.
.xWWWwWWWWWWwwWWWSxxs
.WWWWWWWwwWWWWWWWsxWs
.wwqwwwwwwwwqqwwwsWWt
..qqqqqqqqqqqqqqqqtt.
"""

TENT = """
..............W.................
.............SWxxxxxxxxxxxxW....
............SSsxssssssstsssW....
...........SSSssxsssssstssstt...
..........SSSqsssxsssssstssst...
.........SSSSqqsssxssssstssstt..
........SSSSqqqssssxssssstssst..
.......SSSSSq#qqssssxsssstssstt.
......SSSSSqq##qsssssxsssstssst.
.....SSSSSsq###qqtssssxssstsssst
....SSSSSsqq####qqtssssxssstsstt
...SSSSSsqq######qqtssssxsstttt.
..pRRRRrqq########qqmrrrrmrrmm..
.SSSSssqq##########qqttsssxtt...
SSSsssqq##rrRRRrr###qqttsssx....
"""

SIGNPOST = """
.....xW......
xxxxxxxxxxx..
xWqqWqWqqWWx.
xWWWWWWWWWWWw
xWqWqqWqWWWw.
wwwwwwwwwww..
.....qq......
.....Ww......
.....Ww......
.....Ww......
.....Ww......
"""

FENCE = """
xW..........
Ww..........
WwxxxxxxxxxW
Wwqqqqqqqqqq
Ww..........
WwWWWWWWWWWw
Wwqqqqqqqqqq
wq..........
"""


def backdrop():
    """The whole set, painted from the back to the front."""
    scene = canvas(WIDTH, HEIGHT, "g")
    # Only placement is random, and the fixed seed keeps it the same on every run.
    rng = Random(7)
    _sky(scene, rng)
    _mountains(scene)
    _meadow(scene, rng)
    _forest(scene, rng)
    _road(scene, rng)
    draw_castle(scene)
    _campsite(scene)
    _wayside(scene)
    return scene


def _sky(scene, rng):
    for top, key in SKY_BANDS:
        box(scene, 0, top, WIDTH, HORIZON - top, key)
        # One line of the next colour above each boundary softens the step.
        box(scene, 0, top - 2, WIDTH, 1, key)
    for x in range(6, WIDTH, 23):
        box(scene, x + rng.randrange(16), rng.randrange(1, 15), 1, 1, rng.choice("ZC3"))
    pen = ImageDraw.Draw(scene)
    pen.ellipse((50, 36, 78, 64), COLORS["Y"])
    pen.ellipse((52, 38, 76, 62), COLORS["l"])
    high = sprite(CLOUD)
    low = recolored(ImageOps.mirror(high), "vVpS", "RpSl")
    for at in ((8, 15), (104, 11), (190, 19), (300, 13), (520, 14)):
        scene.alpha_composite(high, at)
    for at in ((66, 30), (214, 31), (322, 29)):
        scene.alpha_composite(low, at)


def _mountains(scene):
    pen = ImageDraw.Draw(scene)
    pen.polygon([*RIDGE, (WIDTH, HORIZON), (0, HORIZON)], COLORS["z"])
    for (left, low), (x, y) in pairwise(RIDGE):
        if y < low:
            # The slope that faces the sun ends at a jagged spur below the peak.
            spur = [(x - 2, y + 5), (x + 2, y + 9), (x - 5, y + 14), (x - 2, y + 18)]
            pen.polygon([(left, low), (x, y), *spur, (left - 8, HORIZON)], COLORS["v"])
            pen.line((left, low, x, y), COLORS["V"])
    for x in range(WIDTH):
        top = round(57 + 2.5 * sin(x / 23 - 1) + 1.5 * sin(x / 9.5))
        box(scene, x, top, 1, HORIZON + 4 - top, "n")


def _meadow(scene, rng):
    for x in range(WIDTH):
        # Shade lies under the forest and in the foreground, which draws the eye to the road.
        blades = (0, 1, 0, 2, 1, 0, 1)[x % 7]
        box(scene, x, HORIZON, 1, round(7 + 2 * sin(x / 17)) + blades, "f")
        top = round(163 + 4 * sin(x / 31) + 2 * sin(x / 11)) - blades
        box(scene, x, top, 1, HEIGHT - top, "f")
    tufts, flowers = frames(TUFTS), frames(FLOWERS)
    for y in (75, 83, 91, 134, 142, 150):
        for x in range(0, WIDTH, 22):
            plant = rng.choice(flowers if rng.random() < 0.16 else tufts)
            scene.alpha_composite(plant, (x + rng.randrange(16), y + rng.randrange(5)))
    for x in range(0, WIDTH, 13):
        tuft = recolored(rng.choice(tufts), "Gf", "g%")
        scene.alpha_composite(tuft, (x + rng.randrange(7), 168 + rng.randrange(8)))


def _forest(scene, rng):
    pines = frames(PINES)
    for left, right in ((-4, 36), (96, 200), (246, 376)):
        for top in (50, 56):
            for x in range(left, right, 9):
                at = (x + rng.randrange(5), top + rng.randrange(4))
                scene.alpha_composite(rng.choice(pines), at)


def _road(scene, rng):
    pen = ImageDraw.Draw(scene)
    verges = frames(VERGE)
    for x in range(0, WIDTH, verges[0].width):
        top = ROAD_TOP + round(1.5 * sin(x / 37))
        bottom = ROAD_BOTTOM + round(1.5 * sin(x / 29 + 2))
        box(scene, x, top, verges[0].width, bottom - top, "W")
        scene.alpha_composite(rng.choice(verges), (x, top - 3))
        near_verge = recolored(ImageOps.flip(rng.choice(verges)), "fw", "G.")
        scene.alpha_composite(near_verge, (x, bottom - 4))
    for x in range(WIDTH):
        # Cart ruts fade in and out.
        for y in (112, 121):
            if sin(x / 13 + y) + sin(x / 5.3) > -0.2:
                box(scene, x, y + round(1.2 * sin(x / 37)), 1, 1, "w")
    marks = frames(ROAD_MARKS)
    for x in range(0, WIDTH, 11):
        scene.alpha_composite(rng.choice(marks), (x, rng.choice((107, 115, 116, 122))))
    _gate_path(pen)


def _gate_path(pen):
    """Flagstones that fan out from the gateway to meet the road."""
    for row in range(4):
        top, half = GROUND + 3 * row, 16 + 2 * row
        pen.rectangle((GATE_CENTER - half - 1, top, GATE_CENTER + half, top + 3), COLORS["w"])
        joints = range(GATE_CENTER - half, GATE_CENTER + half + 1, half * 2 // (4 + row % 2))
        for left, right in pairwise(joints):
            pen.rectangle((left, top + 1, right - 2, top + 2), COLORS["x"])


def _campsite(scene):
    x, y = CAMPFIRE
    pen = ImageDraw.Draw(scene)
    pen.ellipse((x - 27, y - 11, x + 26, y + 10), COLORS["w"])
    pen.ellipse((x - 25, y - 9, x + 24, y + 13), COLORS["W"])
    pen.ellipse((x - 17, y - 7, x + 16, y + 7), COLORS["x"])
    scene.alpha_composite(outlined(sprite(FIRE_PIT)), (x - 11, y - 8))
    _stand(scene, sprite(TENT), x - 44, y - 8)
    _stand(scene, sprite(LOG), x + 30, y - 8)


def _wayside(scene):
    """Scenery beside the road, all of it clear of the strip where the actors walk."""
    bush, boulder, fence = sprite(FOLIAGE).crop((0, 0, 16, 12)), sprite(BOULDER), sprite(FENCE)
    for x, y in ((14, 86), (196, 82), (207, 85), (362, 91), (551, 95)):
        _stand(scene, bush, x, y)
    for x, y in ((30, 164), (42, 169), (214, 166), (372, 170), (384, 164), (520, 167)):
        _stand(scene, bush, x, y)
    for x, y in ((172, 88), (128, 154), (300, 160), (452, 152)):
        _stand(scene, boulder, x, y)
    rails = canvas(fence.width * 4 + 2, fence.height)
    for x in range(0, rails.width, fence.width):
        rails.paste(fence, (x, 0))
    scene.alpha_composite(outlined(rails, "%"), (262, 84))
    _stand(scene, sprite(SIGNPOST), 334, 95)


def _stand(scene, image, x, y):
    """Outlines a piece of scenery and stands it on a shadow, its base centred on (x, y)."""
    piece = outlined(image, "%")
    left = x - piece.width // 2
    ImageDraw.Draw(scene).ellipse((left + 1, y - 4, left + piece.width + 2, y), COLORS["f"])
    scene.alpha_composite(piece, (left, y - piece.height))
