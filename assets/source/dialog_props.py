"""The tea house's lanterns, crockery, plants and small furniture, outlined and ready to place."""

from PIL import ImageDraw

from pixels import COLORS, box, canvas, frames, outlined, recolored, sprite

LANTERN = """
.....wWWwq.....
....qwwwwqq....
..rRRppppRRrr..
.rRRpYYYYpRRrr.
.rrRRppppRRrrm.
rRRpYYllYYpRRrm
rRppYllllYppRrm
rrRRpYYYYpRRrrm
rRppYllllYppRrm
rRRpYYllYYpRRrm
.rrRRppppRRrrm.
.rRRppYYppRRrm.
..mrrRRRRrrmm..
....qwwwwqq....
.....wWWwq.....
.......y.......
......RRr......
......Rrm......
......Rrm......
......r.m......
"""

# Glazed in blue here; `jar` swaps the ramp.
JARS = """
...Yy... ........ .xxxxWW. ........ ...xW...
..cBBb.. ........ .WWWWww. ........ ...Bb...
..nnnn.. ..xxWw.. .cBBBbn. ........ ...Bb...
.cCBBbb. ..nnnn.. .CBBBbn. .YYYyyo. ..cBbb..
cCBBBBbn .cCBBbb. .cSSSsn. .nnnnnn. .cCBBbn.
cBSSSsbn cCBBBBbn .cSwwsn. .CBBBbn. .cBBBbn.
BBSwwsbn cBYYYybn .cSSSsn. .cBYybn. .SSSSss.
BBSSSsbn BBBBBbbn .cBBBbn. .cByobn. .BBBbbn.
.bbbbbn. .bbbbbn. .BBbbbn. .BBbbbn. ..bbbn..
"""
GLAZES = {"blue": "nbBcC", "green": "fgGhH", "red": "mrRpS", "white": "23455", "plum": "zvVZ5"}

TEAPOT = """
......Yy......
.....5544.....
5...533333.44.
54.55555443..3
.5455B5B4b3..3
..455BBBbb333.
...45554433...
....44332.....
"""

CUP = """
5hGg4
55443
.443.
"""

DUMPLINGS = """
...5S...5S..
..555S.555S.
.x5SSs5S5SsW
xwsss555SswW
xxWww5SSswWw
WxxxxxxWWWww
.WWWWWWwwww.
"""

STOVE = """
........WxxxWw.....
.......W......w....
.......W..Yy..w....
.......w23322.w....
..32...3111111%....
...32.34432221%%...
...2223432221%%%...
....122222211%%%...
......1221111%%....
...xxWW%%%%%%%WWww.
..xWqmRpYYlYpRmqWww
..xxxWqmrRRRrmqWwwq
..WxxxxxxxWWWWWwwwq
..WxWWWWWWWWWWwwwqq
..WxWWqqqqqqqwwwwqq
..WxWWqRpYpRqwwwwqq
...WWWqYlllYqwwwqq.
...wWWqqqqqqqwwqqq.
....wwwwwwwwqqqqq..
....ww.......qqq...
"""

STEAM = """
..55
.55.
.5..
.55.
..55
...5
..5.
"""

CUSHION = """
y..BBBBBBBBBB..y
.BBccccBBBBBBbb.
.BcBBBBBBBBBBbb.
.BBBBBbYbBBBBbb.
.BBBBBBbBBBBbbb.
.bBBBBBBBBbbbbn.
.nbbbbbbbbbbbnn.
y..nnnnnnnnnn..y
"""

BONSAI = """
..........hhhG.......
........hhHhhGGG.....
.......GhhGGGGGgg....
..hhG...gGgggggf.....
hhHhGGG...fWwf.......
GhGGGGgg...Ww...hhG..
.gggggfWw.Ww..hhHhGGg
...ff...WWw...gGGGggf
.........Ww.wWwfgff..
.........xWww........
........xWw..........
.......xWWww.........
....44444433332......
.....322222211.......
......32....11.......
"""

BAMBOO = """
..........h.......
.......h.hG....hh.
....hh.GhG...hhG..
..hhGGg.Gg.hGGg...
.hGg...gG.gGg.....
.G...hh.G..G.hhhG.
...hhGGgh..hgGGggG
..hGGg..G..G.....g
.hGg....G..Ggh....
.G...hh.h..G.GhG..
...hhGGgG..h..gGG.
..hGg...G..G...gG.
..G...g.Gg.Ggg..g.
.....gg.hg.G.ggf..
....gf..G..h...f..
........G..G......
.....5555444433...
.....4qqgqqgqq2...
......33333222....
.....5554444332...
....55B5BB4bb332..
....5B5B55b44b22..
....55B5BB4bb332..
.....5544443322...
......44333222....
"""

SCROLL = """
qWxxxxxxxxxxxWq
.gGGGGGGGGGGgf.
.gSSSSSSSSSSsf.
.gSSSSSSRRSSsf.
.gS1SSSRRRRSsf.
.gSSSSSRRRRSsf.
.gS1SSSSRRSSsf.
.gS1SSSSSSSSsf.
.gSSSS2SSSSSsf.
.gSSS221SSSSsf.
.gSSS2211SSSsf.
.gSS232111S2sf.
.gS23321112211.
.gS3S33S123S1f.
.gSSSSSSSSSSsf.
.gSS333SSS33sf.
.gSSSSS333SSsf.
.gSSSSSSSSSSsf.
.gSrSSSSSSSSsf.
.gSSSSSSSSSSsf.
.gGGGGGGGGGGgf.
.gggggggggggff.
qWxxxxxxxxxxxWq
"""

SACK = """
....gGhGGg...
..SgGhGGgGgs.
.SSsgggggfsst
.sSSSSSSssstt
..ttsssttttw.
.sSSSSSsssst.
sSSSSShGssstt
sSSSShGgssstt
sSSSSGgsssstt
ssSSgssssstt.
.tssssssttt..
"""

FLOOR_LAMP = """
.....xW.....
...xxWWww...
.xxWWWWwwww.
xWWwwwwwwqqq
..wyYYYYyq..
.wyYYllYYyq.
.wYYllllYYq.
.wyyYYYYyyq.
.wYll55llYq.
.wYll55llYq.
.wyyYYYYyyq.
.wYYllllYYq.
.wyYYllYYyq.
..wyYYYYyq..
..xWWWWwwq..
.....Ww.....
.....Ww.....
...xWWwwq...
..WWwwwwqq..
"""


def prop(text):
    return outlined(sprite(text))


def jar(shape, glaze):
    return outlined(recolored(frames(JARS)[shape], GLAZES["blue"], GLAZES[glaze]))


def cushion(glaze):
    return recolored(prop(CUSHION), GLAZES["blue"], GLAZES[glaze])


def table(*things):
    """A low round table, laid with each (map, left, top)."""
    image = canvas(36, 23)
    pen = ImageDraw.Draw(image)
    for left in (5, 28):
        box(image, left, 14, 3, 9, "w")
        box(image, left, 14, 1, 9, "W")
    pen.ellipse((0, 3, 35, 19), COLORS["q"])
    pen.ellipse((0, 2, 35, 18), COLORS["w"])
    pen.ellipse((0, 0, 35, 16), COLORS["x"])
    pen.ellipse((2, 1, 33, 14), outline=COLORS["W"])
    pen.arc((0, 0, 35, 16), 60, 170, COLORS["s"])
    result = canvas(38, 33)
    result.alpha_composite(outlined(image), (0, 8))
    for text, left, top in things:
        result.alpha_composite(prop(text), (left, top))
    return result
