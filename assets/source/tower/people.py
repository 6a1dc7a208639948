"""The friends whom the hero meets, and the things that speak to him."""

from pixels import frames, recolored, sprite

from .drawing import breathing, posed

SAGE = """
....SSSs...xW. ...........xW.
...S5SSSs.x..W ....SSSs..x..W
..4SSSSSss3.xw ...S5SSSs...xw
..555SS5543.W. ..4SSSSSss3.W.
..4S#SSS#s3.W. ..555SS5543.W.
..4SSSstSs3.W. ..4S#SSS#s3.W.
...5555554..W. ..4SSSstSs3.W.
.hG555t544gfW. ...5555554..W.
hGGG55554ggGSs .hG555t544gGSs
hGgG55544gffw. hGGG55554ggfw.
SsfGG554ggf.w. hGgG55544gf.w.
..hGGG4Gggf.w. SsfGG554ggf.w.
..GGGGGgggf.w. ..GGGG4gggf.w.
.yYYYYyyyooow. .yYYYYyyyooow.
"""

FAIRY = """
.....lYYy..... ..............
C...llYYYy...C .....lYYy.....
CC.llYYYYyy.Cc ....llYYYy....
C5CYYSYYSyyCcc ...llYYYYyy...
cCCYSnSSnsyCcB ...YYSYYSyy...
.cCYSnSSnsycB. .CCYSnSSnsyCc.
..cyysSSsyoB.. C5CYSnSSnsyCcc
.Cc.SZZZVs.cB. CCcyysSSsyoccB
.cBS.Z5ZV.sBB. .cB.SZZZVs.BB.
....ZZZVVv.... ...S.Z5ZV.s...
...ZZVZVvVv... ....ZZZVVv....
.....S..s..... ...ZZVZVvVv...
.............. .....S..s.....
.............. ..............
"""

MERCHANT = """
.....pRRr..... ..............
....pRRRrr.Y.. .....pRRr.....
....RRRrrm.y.. ....pRRRrrY...
...wSSSSSsw... ....RRRrrm.y..
...SS#SS#Ss... ...wSSSSSsw...
...SS#SS#ss... ...SS#SS#Ss...
...wwwsswww... ...SS#SS#ss...
....SwwwwS.... ...wwwsswww...
..ZVv5544vz.x. ..ZVSwwwwSz.x.
.5VVv5554vzSw. .55Vv5544vzSw.
.SsVv5544v#xxW .SsVv5554v#xxW
...YYYyyyo#xYw ...YYYyyyo#xYw
...WWw.Www#WWw ...WWw.Www#WWw
..xWw...Www... ..xWw...Www...
"""

THIEF = """
.....hGGg.....
....hGGGggRr..
...hGGGGggf.r.
...GwSSSwwf...
...GS#SS#sf...
...gS#SS#sf...
5...RRRRrm....
54.hGRrrmgf.x.
.4hGgWRmwfgxWw
.YSsfWWwwfsxYw
..w.YYyyoo.Ww.
....gggfff....
....Ww..Ww....
...xWw..Wwq...
"""

PRINCESS = """
....l.lY.y....
....YYRryo....
...xxxxxWWw...
..xxWSxxSWWw..
..xWS#SS#sWw..
..xWS#SS#sWw..
..xWpSSSSpWw..
.xWw.sSRs.Www.
.Ww555ZZ544ww.
..S.Z5ZZVV.s..
...ZZYYyyVV...
..Z5ZZ554VVv..
.Z5ZZ55544VVv.
.555455454443.
"""

SMITH = """
.....SSSs.....
....S5SSSs.543
...RRRRRrrm432
...SS#SS#sr321
...oS#SS#so.W.
...yyysSyyo.W.
.SSyYyttyyosW.
SSs4yYyyyo3SSs
Ss.4Wyyyow3ss.
SS.xWWyoWww.w.
ss.xWWWWWww...
...xWqqqWww...
....21..21....
...221..211...
"""

ALTAR = """
......ll......
..Y..lYYy..Y..
....l55lYy....
.Y.lY5llYyo.Y.
....YllYyo....
..Y..Yyyo..Y..
......yo......
.555555544443.
.444pRRRRr332.
..21RrYYrm11..
..32RrYyrm21..
..32Ryrrym21..
.444333333322.
.222222111111.
"""

SIGNPOST = """
......xW......
.xxxxxxxxxxxW.
.xSxxxxxxxxWw.
.xxwwxwwwxwWw.
.xxxxxxxxxxWw.
.xxwwwxwwxxWw.
.xxxxxxxxxWWw.
.Wwwwwwwwwwwq.
......qq......
......Ww......
......Ww......
.....xWwq.....
"""


def people():
    altar = sprite(ALTAR)
    return {
        "sage": posed(frames(SAGE), 0.6),
        "fairy": posed(frames(FAIRY), 0.3),
        "merchant": posed(frames(MERCHANT), 0.5),
        "thief": breathing(THIEF, 11),
        "princess": breathing(PRINCESS, 10, frame_time=0.6),
        "smith": breathing(SMITH, 10, frame_time=0.5),
        "altar": posed([altar, recolored(altar, "oyYl", "yYl5")], 0.6),
        "signpost": posed([sprite(SIGNPOST)], 0),
    }
