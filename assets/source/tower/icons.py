"""The interface's icons. Figures and places are in colour, and controls are pale glyphs."""

from math import atan2, cos, hypot

from PIL import ImageOps

from pixels import frames

from .drawing import painted, token, turned
from .items import IRON_SWORD

HP, DEFENCE, WARD = frames("""
............ lY...lY...Yy ....ZZVV....
.pppR..pRRr. lYYYYYYYYyyo ..ZZvvvvVV..
p55pRRpRRRRr YccccBBBBbbo .Z5Zvvzzzzv.
p5pRRRRRRRrr YcCcB54Bbbbo .ZZvz5Zzzzv.
ppRRRRRRRRrm YccBB54bbbbo Zvvzz5Zzzzzv
RRRRRRRRRRrm Yc55554443bo Zvz555ZZZzzv
.RRRRRRRRrm. Yc44443333no Vvz5ZZZVVzzv
..RRRRRRrm.. yBBBB43bbnno VvzzzZVzzzVv
...rRRRrm... .yBBB43bnno. .VzzzZVzzVv.
....rRrm.... .yyBB32nnoo. .VzzzzzzVVv.
.....rm..... ..yybbnnoo.. ..vvzzzVvv..
............ ....yyoo.... ....vvvv....
""")

GOLD, EXP, LEVEL = frames("""
....llYY.... .....Hh..... .....lY.....
..llYYYYYy.. .....Hh..... ....l5Yy....
.lYYooooYyo. ....H5hG.... ...llYYyy...
.lYoyyyyYyo. ....H5hG.... ..llYYYyyy..
lYoyylYyyYyo HHHHH5hhhhGg .llYYooyyyo.
lYoyylYoyYyo .hH555hhGGg. llYYo..oyyyo
YYoyylYoyYyo ..hHHhhGGg.. YYo..lY..oyo
YYoyyYYoyYyo ...HhhGGg... o...llYy...o
.YYyyyooYyo. ..HhhGGGGg.. ..llYYyyyy..
.yYyYYYYyyo. ..hhGggGGg.. .lYYYooyyyo.
..yyyyyyoo.. .hhGg..gGgg. .YYo....oyo.
....oooo.... .Gg......gf. .o........o.
""")

POISON, WEAKEN, CURSE = frames("""
.....h....h. .........543 ...ZZZVVV...
.....Hh..hHG ........5432 ..Z5ZZVVVv..
....HhhG..G. .......5432. .Z5ZZVVVVvz.
...HHhhGG... ........42.. .ZZZVVVVVvz.
..HH5hhGGg.. .....5...... .Z###VV###z.
..H5hhhGGg.. .3..543..... .V#pRVVRp#z.
.HH##hG##Gg. .33543...pR. .VV##VV##vz.
.hh##hG##Gg. ..332....pR. ..VVV##Vvz..
.hhhGffGGgg. ..w22..ppRRr ...VVVVvz...
.GhGGGGGggf. .Ww.21..pRr. ...Z#Z#V#...
..GGGgggff.. Ww.......r.. ...V#V#v#...
...ggffff... 2........... ....vvzz....
""")

BAG, SHOP, SAVE = frames("""
...xx.xW.W.. .RR55RR55Rr. BcBBBBBBBb..
....xxWWw... pRR55RR55Rr4 cB44444n3bb.
....YYyyo... pR555RR554rr cB45444n3bbn
...xxWWWww.. Rr44rrrr33mm cB44444n3bbn
..xxxWWWWww. .w%%%%%%%%q. BB3333333bbn
.xxSxWWWWWww .W%%%%%%%%w. BBBBBBBbbbbn
.xSxWWYyWWww .W%Y%%%%c%w. BB55555555bn
.xxxWYlYyWww .WYlY%R%B%w. BB53333335bn
.xxWWyYyoWwq xxxxxxxxxxWw BB55555555bn
.WxWWWyoWwwq .WwWWwWWwWq. BB53333555bn
..WWWWWwwwq. .WwWWwWWwWq. Bb55555554bn
...wwwwqqq.. .wqwwqwwqwq. .nnnnnnnnnn.
""")

LOAD, TIMELINE, STATS = frames("""
............ .........lY. .........hG.
yyyyo....... .....4444Yy. .........hG.
yoooooooooo. ....4....... ......lY.hG.
yo555555544o ....4....... ......Yy.hG.
yo544444444o cB..cB....pR ......Yy.hG.
yollllllllYY Bb44Bb4444Rr ...cB.Yy.hG.
yolYYYYYYYYy ......4..... ...cB.Yy.hG.
ylYYYYYYYYy. ......4..... pR.cB.Yy.hG.
ylYYYYYYYYy. .......4.hG. pR.cB.Yy.hG.
lYYYYYYYYyo. ........4Gg. Rr.Bb.yo.Gg.
yyyyyyyyyo.. ............ 444444444443
""")

# Glyphs give only their shape, which `bevelled` shades.
UNDO, REPLAY, HELP = frames("""
...4........ ....4444...4 ...444444...
..44........ ..44444444.4 ..44444444..
.44444444... .444....4444 .444....444.
44444444444. .44.....4444 .444....444.
.44444444444 44..4....... .......4444.
..44.....444 44..444..... .....44444..
...4......44 44..4444..44 ....4444....
..........44 44..444...44 ....444.....
.........444 .44.4....44. ............
...44444444. .444....444. ....444.....
...444444... ..44444444.. ....444.....
............ ....4444.... ....444.....
""")

UP, TURN, CLOSE = frames("""
.....44..... ...44444.... .44......44.
....4444.... ..4444444... 4444....4444
...444444... .444...444.. .4444..4444.
..44444444.. .44.....44.. ..44444444..
.4444444444. 444...444444 ...444444...
444444444444 44.....4444. ....4444....
....4444.... 44......44.. ....4444....
....4444.... 444......... ...444444...
....4444.... .44......... ..44444444..
....4444.... .444...44... .4444..4444.
....4444.... ..4444444... 4444....4444
............ ...44444.... .44......44.
""")


def bevelled(shape):
    """Pale, with light along its top edges and shade along its bottom ones."""

    def is_solid(x, y):
        return 0 <= y < shape.height and shape.getpixel((x, y))[3] > 0

    def paint(x, y):
        if not is_solid(x, y):
            return "."
        return "5" if not is_solid(x, y - 1) else "3" if not is_solid(x, y + 1) else "4"

    return painted(*shape.size, paint)


def glyph(is_inside):
    return painted(12, 12, lambda x, y: "4" if is_inside(x, y) else ".")


def in_triangle(x, y, left, width):
    """Whether a pixel is in a triangle that points right."""
    return left <= x and abs(y - 5.5) < 5.6 * (1 - (x - left) / width)


def in_gear(x, y):
    reach, angle = hypot(x - 6, y - 6), atan2(y - 6, x - 6)
    return 1.9 < reach < (6.5 if cos(8 * angle) > -0.2 else 4.5)


def controls():
    faster = glyph(lambda x, y: in_triangle(x, y, 0, 5.6) or in_triangle(x, y, 6, 5.6))
    step = glyph(lambda x, y: in_triangle(x, y, 1, 7) or x in (9, 10))
    shapes = {
        "undo": UNDO,
        "redo": ImageOps.mirror(UNDO),
        "replay": REPLAY,
        "menu": glyph(lambda x, y: y % 4 < 3 and y < 11),
        "help": HELP,
        "settings": painted(13, 13, lambda x, y: "4" if in_gear(x, y) else "."),
        "play": glyph(lambda x, y: in_triangle(x, y, 2, 10)),
        "pause": glyph(lambda x, y: 1 < abs(x - 5.5) < 5),
        "step": step,
        "slower": ImageOps.mirror(faster),
        "faster": faster,
        "rewind": ImageOps.mirror(step),
        "up": UP,
        "down": turned(UP, 2),
        "close": CLOSE,
        "turn": TURN,
    }
    return {name: bevelled(shape) for name, shape in shapes.items()}


ORDER = """
hp atk def shield gold exp level poison weaken curse bag shop save load undo redo timeline replay
menu help settings stats play pause step slower faster rewind up down close turn
""".split()


def icons():
    pictures = controls() | {
        "hp": HP,
        "atk": IRON_SWORD,
        "def": DEFENCE,
        "shield": WARD,
        "gold": GOLD,
        "exp": EXP,
        "level": LEVEL,
        "poison": POISON,
        "weaken": WEAKEN,
        "curse": CURSE,
        "bag": BAG,
        "shop": SHOP,
        "save": SAVE,
        "load": LOAD,
        "timeline": TIMELINE,
        "stats": STATS,
    }
    return [token(pictures[name]) for name in ORDER]
