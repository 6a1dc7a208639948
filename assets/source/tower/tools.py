"""Things that the hero carries in his bag."""

from PIL import ImageOps

from pixels import canvas, frames, layered, outlined, recolored, sprite

from .drawing import still, token

MANUAL, TELEPORTER, CROSS = frames("""
.rRRRRRRRRRY ........cCc. ....lYYy....
mRYyrrrrrYyo .......c55cB ....l5Yo....
mRyrrrrrrrym .......C5cBb ....lYyo....
mRrrr555rrrm .......ccBbb llllYYyYYYYy
mRrr55#54rYY ......lYBbn. l5YYYpRyyyyo
mRrr55#54ryo ......YYyo.. YyyyYRryoooo
mRrrr444rrrm .....VvYo... ....lYyo....
mRyrrrrrrrym ....Vvz..... ....lYyo....
mRYyrrrrrYyo ...Vvz...... ....lYyo....
mmmmmmmmmmmm ..Vvz....... ....lYyo....
m55555555443 lYvz........ ...llYyyo...
.mmmmYymmmmm Yyo......... ...Yyyooo...
""")

AMULET, LANTERN, PICKAXE = frames("""
...YYYyyy... ....4332.... ...555544...
..Y......y.. ...4....2... .55443333xW.
.Y........o. ....YYyo.... 543....x432.
.Y........o. ..lYYYyyoo.. 4.....xWw332
..y......o.. ..wlllYYYq.. .....xWw.432
...y.lY.o... ..wll5lYYq.. ....xWw...32
....lYYy.... ..wl555lYq.. ...xWw....32
...lZ5Vvo... ..wl555lYq.. ..xWw.....32
...YZVVvo... ..wYlRlYyq.. .xWw......21
...YVVvzo... ..wYYwYyyq.. xWw......21.
....yvzo.... .lYYYYyyyoo. Ww.......1..
.....yo..... ..yyyooooo.. ............
""")

BOMB, ICE_PICK, FREEZE_BADGE = frames("""
.........Y.l ...55C43.... .....5C.....
.......xxl5. .55CCc432.CB ..5.C5Cc.C..
......x..Y.R 5CcBB4332CcB .555BB5b5Cc.
....4332.... C....xW..cBb ..55BB5b5c..
..22322111.. .....xW...b. .CBB5B5C5bB.
.234322111+. .....xW..... 5555555555Cc
.245321111+. .....xW..... CCBBB55CbbcB
22332211111+ .....cB..... .cBB5b5bCnB.
2222211111++ .....Bb..... ..C5bbCnnc..
.22111111++. .....cB..... .CCcbbCncBB.
.111111++2+. .....Bb..... ..c.cBcB.B..
...++++++... .....43..... .....cB.....
""")

EARTHQUAKE, JUMP_SHOES, ANTIDOTE = frames("""
.SSSSSSSSSs. 5........... ....xxWw....
SxSSSSSSSsxW 555.SSSSs... ....xWWw....
.WxxxxxxxxW. .555pRRRr... ...555443...
..SSSSqSSs.. 4455pRRrm... ....4H33....
..SSSqqSSs.. .444pRYrm... ....4H33....
..SwSSqqSs.. ..33pRRrm... ...4Hhhg3...
..SSSqqSws.. ....pRYRRr.. ...4h55G3...
..SSqqSSSs.. ....pRRRppRr ..4h5555g3..
..SSSqSSss.. ....RRRRRRRr ..4h5555g2..
.SSSSSSSSSs. ....rRrrrrrm .4hhG55Ggg2.
SxSSSSSSSsxW ....xxW.xxWw .4GGGGgggf2.
.WxxxxxxxxW. ....WWw.WWww ..33322222..
""")

TONIC, HOLY_WATER = frames("""
....lYYy.... .....lY.....
....Yyyo.... ...llYYYy...
.....43..... .....Yy.....
..45544433.. .....Yy.....
..4ZVVVvv3.. ....5443....
..4Z5VVvv3.. ....5C43....
..4SSSSSs3.. ...55CCc3...
..4SrSrrs2.. ..555CCCc3..
..4SSSSss2.. .5C55CCCcc3.
..4VVVvvz2.. .4CCCCCccB3.
..3vvvvzz2.. ..4CCcccB3..
..33322222.. ...YYYyyo...
""")

WING = """
5....
55...
555..
4555.
5455.
.445.
.534.
..43.
"""

ARROW = """
...lY...
..llYy..
.llYYyy.
llYYYyyo
ooYYyyoo
..YYyo..
..YYyo..
..YYyo..
..yooo..
"""

MIRROR = """
.ZZVV.
Z5CCcv
ZC5ccv
VCccCv
VccCBv
VcCBBz
.vvzz.
..Vv..
..Vz..
"""


def winged(emblem):
    """An emblem between a pair of wings."""
    wing = sprite(WING)
    wings = layered(layered(canvas(14, 14), wing), ImageOps.mirror(wing), (9, 0))
    return layered(wings, outlined(emblem), (6 - emblem.width // 2, 3))


def tools():
    arrow = sprite(ARROW)
    pictures = {
        "manual": MANUAL,
        "teleporter": TELEPORTER,
        "cross": CROSS,
        "amulet": AMULET,
        "lantern": LANTERN,
        "pickaxe": PICKAXE,
        "bomb": BOMB,
        "mirror_wings": winged(sprite(MIRROR)),
        "ice_pick": ICE_PICK,
        "freeze_badge": FREEZE_BADGE,
        "earthquake": EARTHQUAKE,
        "up_wings": winged(recolored(arrow, "oyYl", "gGhH")),
        "down_wings": winged(recolored(ImageOps.flip(arrow), "oyYl", "mrRp")),
        "jump_shoes": JUMP_SHOES,
        "antidote": ANTIDOTE,
        "tonic": TONIC,
        "holy_water": HOLY_WATER,
    }
    return {name: still(token(image)) for name, image in pictures.items()}
