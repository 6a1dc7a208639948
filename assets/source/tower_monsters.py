"""The tower's monsters, each with two idle frames."""

from pixels import frames, recolored, standing

SLIME = """
......hh...... ..............
.....hHhG..... .......hh.....
...hhHHhGGg... .....hhHhG....
..hH5HhGGGGg.. ...hhHHhGGGg..
..hHHhGGGGGg.. .hhH5HhGGGGGg.
.hhh5#GG5#GGg. .hHHhGGGGGGGg.
.hGG##GG##GGg. hhhG5#GG5#GGgg
.GGG##GG##Ggg. hGGG##GG##GGgg
.GGGGGffGGGgf. GGGGGGffGGGggf
.gGGGGGGGgghf. gGGGGGGGGGgghf
..ggggggggff.. .ggggggggggff.
"""

BAT = """
..Z........V.. ..............
.ZV.Z....V.vV. ....Z....V....
.Zv.ZV..Vv.zV. ....ZV..Vv....
Zvv#ZVVVVv#vzV ....ZVVVVv....
VvvZVVVVVVvzzv ..Z#VVVVVV#V..
VvzV5#VV#5vzzv .ZvV5#VV#5vvV.
V.zV5RVVR5vz.v ZvvV5RVVR5vzvV
....VVVVVv.... Vvz#VVVVVv#zzV
....v5mm5z.... Vvz.v5mm5z.zzv
.....vvzz..... Vz...vvzz...zv
.............. V............v
.............. ..............
.............. ..............
"""

SKELETON = """
....555544.... ..............
...55555543... ....555544....
...55555443... ...55555543...
...5##54##3... ...55555443...
...5#R54R#3... ...5##54##3...
...45544433... ...5#R54R#3...
....5#4#43.... ...45544433...
......%%...... .5..5#4#43..4.
..5455544343.. .54...%%...43.
.54.%%43%%.43. ..5455544343..
.5..554443..4. ....%%43%%....
.54..%43%..43. ....554443....
....54..43.... ....54..43....
...554..443... ...554..443...
"""

SKELETON_SOLDIER = """
5....xxWw..... ..............
54..xSxWWw.... 5....xxWw.....
54.xxxWWWww... 54..xSxWWw....
54.YYYyyyyoo.. 54.xxxWWWww...
54.5##54##3... 54.YYYyyyyoo..
54.5#R54R#3... 54.5##54##3...
54.45544433... 54.5#R54R#3...
54..5#4#43.... 54.45544433...
Yyo.%%%%%.443. 54..5#4#43443.
.54pRRRr%4WWw2 Yyo.%%%%%4WWw2
.w.%RRrr%4WYw2 .54pRRRr%4WYw2
...%wYww%3www2 .w.%wYww%3www2
....54..4%222. ....54..4%222.
...554..443... ...554..443...
"""

HOODED_MAGE = """
......ZVv..... ..............
.....ZVVv...h. ......ZVv...H.
....ZVVVvv.hHG .....ZVVv..H5h
...ZVVVVvvz.G. ....ZVVVvv.hHh
..ZVV####vz.x. ...ZVVVVvvz.x.
..VV######z.W. ..ZVV####vz.W.
..VV#l##l#z.W. ..VV######z.W.
..vV#Y##Y#z.W. ..VV#l##l#z.W.
...vv####zz.W. ..vV#Y##Y#z.W.
.ZVVvvYyzzvv43 .ZVvv####zzv43
.VVzVVYyvvzzw. ZVVzVvYyzvzzw.
.43zVVYyvvz.w. 43vzVVYyvvz.w.
..vVVVYyvvzzw. ..vVVVYyvvzzw.
.yYYYYyyyooow. .yYYYYyyyooow.
"""

GOLEM = """
....hhG443.... ..............
...hGg33332... ....hhG443....
...G##33##2... ...hGg33332...
...3#Y##Y#2... ...G##33##2...
hG#33333222#3. hG#3#l##l#2#3.
G43#32###2#432 G4#33333222#32
4332#2221#4321 433#32###2#321
.21#44#3332#1. .21##2221##21.
43#443#3y221#2 43#443#3Y221#2
44#3333yYy2#32 44#3333YlY2#32
433#2222y1#432 433#2222Y1#432
332########321 332########321
...432..321... ...432..321...
..4332..3221.. ..4332..3221..
"""

DARK_KNIGHT = """
C..l........Y. C..l........Y.
Cc.Y..4321..y. Cc.Y..4321..y.
Cc.YY433211yo. Cc.YY433211yo.
Cc..y332211o.. Cc..y332211o..
Cc..3######1.. Cc..3######1..
Cc..3pR##Rp1.. Cc..3lp##pl1..
Cc..232##211.. Cc..232##211..
Cc43#22##1+#32 Cc..#22##1+#..
Cc332#++++#221 Cc432#++++#321
YRYyy322211yoo YRYyy322211yoo
32Rr#32YY11#rm 32Rr#32ll11#rm
.oRr#22yy1+#rm .oRr#22YY1+#rm
.Rrrm21mm1+mrm RRrrm21mm1+mr.
RRrm321mm221mm .Rrm321mm221m.
"""


def monsters():
    """From weakest to strongest."""
    slime = frames(SLIME)
    red_slime = [recolored(frame, "fgGhH", "mrRpS") for frame in slime]
    others = [BAT, SKELETON, SKELETON_SOLDIER, HOODED_MAGE, GOLEM, DARK_KNIGHT]
    rows = [slime, red_slime, *map(frames, others)]
    return [[standing(frame, 16, 16) for frame in row] for row in rows]
