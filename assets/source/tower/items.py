"""Keys, gems, potions, treasure and equipment."""

from pixels import canvas, centered, frames, layered, outlined, recolored, sprite

from .drawing import CELL, Loop, still, token

KEY = """
.......llYY..
......lYyyYy.
......lY..Yy.
......Yy..Yo.
......YYYYyo.
.....lYyooo..
....lYo......
...lYo.......
..lYYy.......
.lYo.Yy......
lYYy..o......
yo.Yy........
....o........
"""

# The gems differ in cut as well as colour, for players who cannot tell red from blue.
ATTACK_GEM, DEFENCE_GEM = frames("""
............ .....Cc.....
...p5ppRR... ....C5cB....
..p55ppRRr.. ...C55cBB...
.pp5ppRRRrr. ..CC5CcBBb..
pS55SppppRRr .cCCC5CcBbb.
RRRpppRRrrmm cccC5CccBbbb
.RRRppRRrmm. BBBccccBBnnn
..RRppRrrm.. .BBBcBBBbnn.
...RRpRrm... ..BBBBbbnn..
....RpRm.... ...BBBbnn...
.....Rr..... ....Bbbn....
............ .....bn.....
""")

SMALL_POTION, LARGE_POTION = frames("""
............ ....xxWw....
............ ....xWWw....
.....xW..... ...555443...
.....Ww..... ....4C33....
....5543.... ....4C33....
.....43..... ..44C44333..
....4543.... .45cCCcccB3.
...4pppR3... 4c5cBBBBBBb3
..4p5RRRr3.. 45cBBBBCBBb3
..4R5RRRr3.. 4cBBBBBBBbb2
..4RRRRrm2.. 4BBBBcBBbbn2
...3rrrm2... 3bBBBBBbbnn2
....3322.... .3bbbbbnnn2.
............ ..33322222..
""")

CHALICE = """
..llllYYYYyy..
..yooooooooo..
lYl5lYYYYyyoyo
Y.l5YYpRYyyo.o
Y.llYYRrYyyo.o
.yYlYYYYyyooo.
...YYYYyyyo...
....yYyyoo....
......yo......
.....lYyo.....
......Yo......
....llYYyo....
...lYYYyyyo...
...yyyooooo...
"""


GREEN_GEM, LUCKY_COIN = frames("""
...HHHHhh... ....llYY....
..H55HHhhG.. ..llYYYYYy..
.HH5hhhhGGg. .lYhGYYhGyo.
.H5hH5hGGgg. .lhhGgYhGgo.
.HHh5hhGGgg. lYGGGgfGggyo
.HHhhhGGGgg. lYYYgfffyyyo
.hHhhGGGGgf. YYYYfffgyyyo
.hhhGGGGhgf. YYhhGfGGGgyo
.hhGGGGhhgf. .YhGgyyGggo.
.hGGgggggff. .yYggyyggyo.
..Gggggfff.. ..yyyyyyoo..
...ggffff... ....oooo....
""")

COIN = """
.llYY.
l5YYyy
lYloyo
YYloyo
YYyyyo
.yooo.
"""

GOLD_POTION = """
.....pRRr.....
.....Rrrm.....
....555443....
.....4l33.....
.55..4l33..43.
5..44lYYy33..3
5.45llYYYyy3.2
.45l5YYlYyyy2.
..4l5YYYYyyo2.
..4YYYYlyyyo2.
..3YYYyyyyoo2.
...3yyyyooo2..
....3ooooo2...
...44333222...
"""

IRON_SWORD, FROST_SWORD, FLAME_SWORD = frames("""
...........555 ...........55C ........R..llY
..........5543 .......C.55CcB .......R..l5YR
.........55432 .......C55CcB. .....R.RRl5YR.
........55432. .......55CcB.. ......Ryl5YRr.
.......55432.. ....C.55CcBcc. ....R.yl5YR...
......55432... ....C55CcB.... ....Ryl5YRrr..
..lY.55432.... .5...5CcBcc... .Y..yl5YR.....
...YY5432..... .C5.5CcB...... .YY.l5YRrr....
....YR32...... ..CCVvB....... ..YYRrR.......
....Wyy....... ...bvzc....... ...mrmy.......
...xw.yo...... ...Bn.cB...... ...rm.yy......
..Ww...o...... ..Bn...BBb.... ..rm...yoo....
lYw........... 5Cn........... lYm...........
Yo............ CB............ Yo............
""")

IRON_SHIELD, FROST_SHIELD, FLAME_SHIELD = frames("""
.............. ......5C...... l.....lY.....y
.....5544..... ....55CCCc.... lY...lYYy...yo
...55444433... ..55CBBBbbCc.. .lYYYYRryyyyo.
..54xxWxWW32.. .5CBBBB5bbbbB. .YRRRRryrrrmo.
..4xxWWxWWw2.. .5BB5BB5bbCbB. .YRRrrYyrrrmo.
.54xxW54WWw32. .CBBB5B5bCbnB. .YRrrYYrryrmo.
.54xW5443Ww32. .CB5555555CnB. .YRryYlYyyrmo.
.44xW4432ww22. .CBBB5b5bCnnb. .YRrYYl5Yyrmo.
.43xWW32Www21. .cBB5bb5bnCnb. .yrrYl55lymmo.
..3WWWwWwww1.. ..cBbbbCnnnb.. ..yrrYllymmo..
..33WWwWww11.. ...cbbbnnnb... ..yyrryymmoo..
...32222211... ....BBnnbb.... ...yyrmmmoo...
.....2211..... .....BBbb..... .....yyoo.....
.............. ......Bb...... ......yo......
""")

POWER_RING, WARD_RING = frames("""
....pR.... ..CCccBB..
...p5Rr... ..C5cBBb..
..YpRrmy.. .5cBBbbn3.
..lYrmyo.. .54nnnn32.
.lYYyyyyo. .54444332.
lYo....Yyo 543....432
lY......yo 54......32
YY......yo 44......32
YYl....Yyo 445....432
.yYllYYyo. .34554432.
..yyyooo.. ..332222..
""")

GLINTS = frames("""
..... ..5..
..5.. ..5..
.555. 55555
..5.. ..5..
..... ..5..
""")


def glinting(image, at):
    """Mostly at rest, with one brief twinkle."""
    plain = token(image)
    small, large = (layered(plain, glint, at) for glint in GLINTS)
    return Loop([plain] * 9 + [small, large, small], 0.12)


def coins():
    heap, coin = canvas(14, 14), outlined(sprite(COIN))
    for at in ((3, 0), (0, 5), (6, 6)):
        heap.alpha_composite(coin, at)
    return heap


def items():
    key = sprite(KEY)
    plain = {
        "yellow_key": key,
        "blue_key": recolored(key, "oyYl", "bBcC"),
        "red_key": recolored(key, "oyYl", "mrRp"),
        "green_key": recolored(key, "oyYl", "gGhH"),
        "steel_key": recolored(key, "oyYl", "2345"),
        "red_potion": SMALL_POTION,
        "blue_potion": LARGE_POTION,
        "gold_potion": sprite(GOLD_POTION),
        "lucky_coin": LUCKY_COIN,
        "iron_sword": IRON_SWORD,
        "frost_sword": FROST_SWORD,
        "flame_sword": FLAME_SWORD,
        "iron_shield": IRON_SHIELD,
        "frost_shield": FROST_SHIELD,
        "flame_shield": FLAME_SHIELD,
        "power_ring": POWER_RING,
        "ward_ring": WARD_RING,
    }
    return {name: still(token(image)) for name, image in plain.items()} | {
        "coins": still(centered(coins(), CELL)),
        "red_gem": glinting(ATTACK_GEM, (2, 2)),
        "blue_gem": glinting(DEFENCE_GEM, (4, 2)),
        "green_gem": glinting(GREEN_GEM, (3, 1)),
        "chalice": glinting(sprite(CHALICE), (2, 1)),
    }
