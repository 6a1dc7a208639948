"""The monsters of the cellar."""

from pixels import frames, recolored

from .drawing import breathing, posed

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

APPRENTICE = """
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

RAT = """
.............. ..............
.............p ............p.
.xx...xx.....s ............s.
xpsW.xpsW...s. .xx...xx.....s
xssWxWssw...s. xpsW.xpsW....s
.WxxxxWwxxW..s xssWxWsswxW..s
.xxxxWWwxWWw.s .WxxxxWwxWWw.s
.xR#xR#wWWWWwt .xxxxWWwWWWWwt
xxxxxWWwWWWWw. .xR#xR#wWWWWw.
pRxSWWwWWWWww. xxxxxWWwWWWww.
.55SwwWWwWwwq. pR5SWWwWwWwwq.
..ss.ss..sst.. ..5s.ss..sst..
"""

SPIDER = """
.....2221..... ..............
....232R11.... .....2221.....
.3.232RRR1+.2. ....232R11....
3.3222RR11+2.2 .33232RRR1+22.
3..3221R1+2..2 3..322RR11+2.2
..3.21111+.2.. 3.3.221R1++2.2
.3.33%%%%22.2. .3.32%%%%12.2.
3..3233221+2.2 .3.3233221+22.
3.33h#22#h122. 3.33h#22#h12.2
.3.2HH21HH+.2. 3.32HH21HH+2.2
.3..22111+..2. ..3.22111+.2..
.4...5..5...3. ..4..5..5..3..
"""

STONE_GUARD = """
.4....YY......
454..4443.....
.4..454332....
.W..433322....
.W..3#c#c1....
.W..332221....
.W443211444442
.W4321334hG321
43321.43Gg3321
32W...433YY321
.W..3243Yyy321
.w..2113333221
.w.432..33221.
.w4332..1221..
"""

SKELETON_CAPTAIN = """
.5.......pRRr.........
554...l.pRRrrm.y......
554...lY.YYyo.yo......
554...YYlYYyyyoo......
554...YlYYRryyyo......
554..lYYYYrmyyyoo.....
554...5555555443......
554...5###55###3......
554...5#pR54Rp#3......
554...45554#4433......
543.l..55444433...y...
543.lY.5#5#4#43..yo...
543lYYy.544433.lYyyo..
lYYyoYyo%%%%%%%Y554432
.Ww%yoo5545443%4rRRrr2
5443rr%%%543%%%4R554m2
4433Rr%5545443%4R#4#m2
.Yorrrm%%43%%mm4r443m1
..RRrrYYYlRyyom.3rmm1.
..Rrrrm54mm43mmm.321..
.RRrrmm54mm43mmmrm....
.Rr.m5544..4433.mm....
"""


def slime(keys):
    """A slime in the five colours `keys`, dark to light."""
    return posed([recolored(frame, "fgGhH", keys) for frame in frames(SLIME)], 0.4)


def monsters():
    return {
        "green_slime": slime("fgGhH"),
        "red_slime": slime("mrRpS"),
        "bat": posed(frames(BAT), 0.24),
        "rat": posed(frames(RAT), 0.34),
        "skeleton": posed(frames(SKELETON), 0.45),
        "skeleton_soldier": posed(frames(SKELETON_SOLDIER), 0.45),
        "apprentice": posed(frames(APPRENTICE), 0.5),
        "spider": posed(frames(SPIDER), 0.3),
        "stone_guard": breathing(STONE_GUARD, 6, ("c", "C"), 0.7),
        "skeleton_captain": breathing(SKELETON_CAPTAIN, 18, ("p", "l"), size=24),
    }
