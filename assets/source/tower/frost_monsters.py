"""The monsters of the frost halls."""

from pixels import frames, recolored, sprite

from .cellar_monsters import slime
from .drawing import breathing, hovering

WOLF = """
.4....4.......
.54..44......5
.5244423....54
.4544433...543
.4Y#4Y#3443.43
4544443244433.
#555433244332.
.55m532443332.
.5RR55443333..
..4555433232..
...55432.232..
...54.32.43.2.
..554.32443.2.
"""

VAMPIRE_BAT = """
R............r ..............
Rr..2....1..rm ....2....1....
RrR.22..11.rrm ....22..11....
Rrrr222211rrmm ....222211....
RrmR2l21l1rmmm ..RR2l21l1rr..
Rrmr2R21R1rmrm .Rrr2R21R1rrm.
R.mr25mm51rm.m Rrmr25mm51rmrm
..r.5R11R4.m.. Rrmr5R11R4rmrm
....455543.... Rrm.455543.mrm
.....1Rr+..... Rr.r.1Rr+.m.rm
.....1..+..... R....1..+....m
"""

ICE_MAGE = """
.....cB.....5.
....cBbb...5Cc
....CBBb...CcB
...cCBBbn...B.
...55544n3..4.
.cCccBBBbbn.4.
...%%%%%%...3.
...%C%%C%...3.
..c555554b..3.
.cBB5554bbbCc.
.CcBB54Bbn..3.
..cBBBBbbn..2.
..cBBBbbbnn.2.
.55555444433..
"""

SENTRY_EYE = """
..Y...lY...y.. ..Y...lY...y..
..YY.ZVVv.yo.. ..YY.ZVVv.yo..
...ZZVVVvvz... ...ZZVVVvvz...
..ZV555544vz.. ..ZV555544vz..
..V55pRRr44z.. ..V55plRr44z..
lYV55R##r43zyo lYV55Y##y43zyo
..V55R##m43z.. ..V55R##r43z..
..v45rrmm33z.. ..v45ryrm33z..
...v444333z... ...v444333z...
....vvzzzz.... ....vvzzzz....
...V..Vv..v... ....V.Vv.v....
...v..v...z... ...v...v..z...
"""

WISP = """
......c....... ........c.....
......cc...... ...c...cc.....
..c..cCc...c.. ......cCc.....
.....cCCc..... .....cCCc..c..
....cCCCc.B... ..B.cCCCCc....
...cCC55Cccc.. ..ccCC55CCc...
..cCC5555CCc.. ..cCC5555CCc..
..cC5n55n5Cc.. ..cC5n55n5Cc..
..cC5n55n5Cc.. ..cC5n55n5Cc..
..BcC5555CcB.. ..BcC5555CcB..
...BcCCCCcB... ...BcCCCCcB...
....BBccBB.... ....BBccBB....
"""

FROST_KNIGHT = """
5..5..5C..C...
5C.CC5CCccc...
5C..5CCccB....
5C..CCccBb....
5C..Cn##nb....
5C..C#5#5b....
5C5CcBcnBbCCcB
5CCcBnnnnC5BBb
BVvBCCccnCB5Bb
.cB.Cc5BnC555b
.n..ccBBnCB5bn
....nYynb.cbn.
...CcB.cBb.b..
..CCcB.cBbn...
"""

SHADE = """
.....1111..... .....1111.....
...1122111+... ...1122111+...
...12%%%%1+... ...12%%%%1+...
..12%####%1+.. ..12%####%1+..
..1%CC##CC%+.. ..1%5C##C5%+..
2.1%#c##c#%+.1 ..1%#c##c#%+..
21.1%####%+.1+ .2.1%####%+.1.
.2111%%%%1+1+. 22111%%%%1+11+
2.12111111++.1 2.12111111++.+
...1211+1++... ...1211+1++...
....11+1++.... ...111+1+.+...
.....1+.++.+.. ...1..++......
.......+...... .....+........
"""

MIRROR_MASK = """
.l....lY....y.
.YY.lYYYyy.yo.
..YY555CccYo..
..Y5555Cccco..
.lY##55Cc##yo.
.YY5##5C##Byo.
..Y5555cccBo..
..Y5V55ccvBo..
..Y5#55cc#Bo..
.R.Y5####Bo.r.
.Rr.Y44BBo.rm.
..R..Yyyo..r..
.r..........m.
"""

WITCH = """
.......Vvv....
.....ZVvz.v...
.....VVvz.....
....YYRyoo....
.ZVVVVVvvvvzz.
...phhhhGRr...
...ph#hh#Rr..W
..pRhhhGGgr.W.
..R.Gh##g.rW..
...VvGGgvzhG..
lYhGVVvvzWz...
YYy.VvvWWzz...
YyyxWWWvvzzz..
yyo.Vvvzvzvzz.
"""

GOLEM = """
....55C443....
...5Cc33332...
...C##33##2...
...3#C##C#2...
55#33333222#5.
C43#32###2#CC2
4332#2221#4321
.21#44#3332#1.
43#443#3B221#2
44#3333BCB2#32
433#2222B1#432
332########321
...432..321...
..4332..3221..
"""

FROST_QUEEN = """
..........5C........5.
.......5..5C..c....5Cc
.....5.5C.5Cc.c.c.55Cc
.....C.CC5VvCcc.B..CcB
......CCcCvzccBB....B.
......5555555443....4.
..C..555SS55SS443.c.4.
..5C.55SSSSSSSs43cB.4.
..5CC55S#nSS#ns43cB.3.
...Cc54S#BSS#Bs43B..3.
...Cc54SSSSSSSs33B..3.
....554.sSSrSs.433..3.
....54cCC5ssCcBb33bSS.
...54cBBC5VvcBbbn3bss.
...4SSbBcCCcBbn.33..3.
....ss.nYYYyyn......2.
......cBC55CcBb.....2.
.....cBBC55CcBbn....2.
....cBBC555CCcbbn...2.
...cBBbC55CCCcbbbn..2.
..cBBbC555CCCccbbnn.2.
.55C55C5C5CC4C44c433..
"""


def monsters():
    mask = sprite(MIRROR_MASK)
    return {
        "frost_slime": slime("bBcC5"),
        "wolf": breathing(WOLF, 10, frame_time=0.35),
        "vampire_bat": hovering(frames(VAMPIRE_BAT)),
        "ice_mage": breathing(ICE_MAGE, 11, ("C", "5"), 0.5),
        "sentry_eye": hovering(frames(SENTRY_EYE), 0.3),
        "wisp": hovering([recolored(it, "nBcC", "fGhH") for it in frames(WISP)], 0.18),
        "frost_knight": breathing(FROST_KNIGHT, 11),
        "shade": hovering(frames(SHADE), 0.28),
        "mirror_mask": hovering([mask], 0.3),
        "witch": breathing(WITCH, 9),
        "golem": breathing(GOLEM, 4, ("BC", "c5"), 0.65),
        "frost_queen": breathing(FROST_QUEEN, 16, frame_time=0.6, size=24),
    }
