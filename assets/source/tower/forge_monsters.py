"""The monsters of the forge, and the king at its top."""

from pixels import frames

from .dragon import dragon
from .drawing import breathing, hovering, posed

BOMB_IMP = """
........l.Y... .........Y..R.
.......xY5l... .......xx5Y...
......x..R.... ......x..l.Y..
.R...4332...r. .R...4332...r.
.RR2232211+rm. .RR2232211+rm.
..2343221111.. ..2343221111..
.224322111111. .22432211111m.
.22YY2111YY1+. .22ll2111ll1m.
.221YY11YY11+. .221ll11ll1rm.
.2111111111++. .2111111111rm.
.115R5RR5R5++. .115Y5YY5Y5rm.
..11mRRRRm++.. ..11RYYYYRrm..
...R1++++r.... ...R1mmmmr....
..RRr...Rrm... ..RRr...Rrm...
"""

IMP = """
..l......Y.4.4
..YY....Yy.444
...pRRRRr...3.
.p.RpRRRrr..W.
.RRRlYRlYrr.W.
..rRY#R#Yr..W.
v..RRRRrrm..W.
Vv.R5mm5rm..W.
VVv.rRrrm.RRw.
V.vRRppRrRrmw.
...RrppRm...w.
R..rRRrrm...w.
.RrrR..Rr.....
...Rr..rmm....
"""

ROYAL_GUARD = """
.5....pRRr....
554..pRrrRr...
5544.lYYy.m...
54W.llYYyo....
4.W.lYYyyo....
..W.Y####o....
..W.Y#R#Ro....
..WlYyY#yolYYy
.lYYyo%%%lRRro
.YyoRlYYylRYro
..WRrYYyolrYmo
..wRrwYyw.yrmo
..wRrYymyo.yo.
..wrlYy.Yyo...
"""

WAR_DRUMMER = """
.S...pRR...... ......pRR...S.
.x..hhRrG..... ....hhhRrG..x.
.W.hhhhGGg.... ...hhhhGGg..W.
.WhhY#hY#gGg.. .hhhY#hY#gGgW.
hG.GhhhGGg.... ...GhhhGGg..Gg
hG.G5mm5gg...S S..G5mm5gg..Gg
.GhgGGGggGg.x. .xhGgGGggGGgg.
..GWwwwwwwGGW. .WhGwwwwwwwg..
..SSSSSSSSss.. ..SSSSSSSSss..
.YSS5SSSSSsso. .YSS5SSSSSsso.
.RYYYYYyyyyom. .RYYYYYyyyyom.
.RR5RR5Rr4rm3. .RR5RR5Rr4rm3.
.R5R55R54r43m. .R5R55R54r43m.
..YYYYyyyyoo.. ..YYYYyyyyoo..
"""

HOUND = """
.3....2.......
.32..22R.....R
.322221yR...RY
.332221YyR..Yl
.lY2lY1yYyR.Ry
33222211Ry2211
#33221%2222211
5%5%51%222111+
RyYym%2221111+
.5251%221+211+
..22+.21+.+21+
..21..21..121.
.Yyo.Yyo.oYyo.
"""

OGRE = """
.xW...5.......
x4Ww.hh4GG....
xWW4hhhhGGg...
4WWwh#5h#5g...
xWwwhhhGGGg...
.Ww.G5GGG5g...
.WwhG5mmm5gGg.
.WhhhGGGggGGGg
hhGGhHHhhGgGGg
hGghHHHhhGGgGg
.w.hHHhhGGghhG
...yYoyyoyoGgg
...hGoyoyGg...
..hhGg..GGgf..
"""

CULTIST = """
......Rr......
.....RRrm.....
....RRrrmm....
....R5554m....
...RR#55#mm...
.5.Rr5544mm.Y.
.4.Rrr43mmm.l.
.YRRrrmmmmrmS.
.SRrrYYyrmrms.
..rRY###ym.m..
...RY###om....
...Rryoormm...
..RRrrrrmmm...
.RRrrmrrmmmm..
"""

WRAITH = """
..5554443W.... ..5554443W....
.543..fggW.... .543..fggW....
54..gGGggWf... 54..gGGggWf...
4..gGG555Wgf.. 4..gGG555Wgf..
...gG55544gf.. ...gG55544gf..
...gG#h4#hgf.. ...gG#H4#Hgf..
...gg55443ff.. ...gg55443ff..
..gGgf4#3fgff. ..gGgf4#3fgff.
.gGGggfff54gf. .gGGggfff54gf.
.54gGggggWgff. .54gGggggWgff.
...gGggfgWff.. ...gGggfgWff..
...g.ggf.w.f.. ....gg.ffwf...
.....g.f.w.... ....g..f.w.f..
"""

SALAMANDER = """
.....Y....R... ......R..Y....
..R.RlR.Y..... ...Y.RY..R.R..
..YRYlYRlR.R.. ..RlRYlRYlRY..
.RlYYYYYYYRY.. .RYlYYYYlYYR..
.pRRRRrRRRRrR. .pRRRRrRRRRrR.
pl#RRl#RYRRRr. pl#RRl#RYRRRr.
RY#RRY#rRRYRrm RY#RRY#rRRYRrm
RRRRRRrrRRrrRm RRRRRRrrRRrrRm
.mmmmmRrYrRmRm .mZmmmRrYrRmRm
..yYYyRrmRrmRm ..ZYYyRrmRrmRm
.Rr..RRm.Y.Rrm .Rr..RRm...Rrm
YRY.YRY..RRrm. YRY.YRY.YRRrm.
"""

ECLIPSE_KING = """
......y...lY...y......
...y...RyYllYyR...y...
....RyYl######lYyR....
....yY#l##lY##y#Yy....
..yRYl#lY#YY#yo#lYRy..
...yl##YYYRryyo##ly...
...Yl##yyyrmooo##lY...
.ylYl##44433322##lYly.
...Yl##4R#33#R2##lY...
..l.Y##4pl##lp2##Y.y..
..lY.y#343##221#y.yo..
..YYZVv#33##21#VVvyo..
.ZVVVvvzYy%%yozVvvvzz.
.VvvvzzrmYllymmzvvzzz.
.32rrm%21l##Y1+%mrm21.
3221Rm%21Y##y1+%mr2211
.VvRrm%211yy11+%mrmvz.
.VvRrmYYYyyyyooomrmvz.
ZVvRrm%221%%11+%mrmvzz
VvvRrm%21+%%11+%mrmvzz
VvRrrm%21+mm11+%mrmmvz
YYyyoY3221..2211yyyooo
"""


def monsters():
    return {
        "bomb_imp": posed(frames(BOMB_IMP), 0.25),
        "imp": breathing(IMP, 11, frame_time=0.3),
        "royal_guard": breathing(ROYAL_GUARD, 11, frame_time=0.55),
        "war_drummer": posed(frames(WAR_DRUMMER), 0.28),
        "hound": breathing(HOUND, 10, ("yY", "Yl"), 0.3),
        "ogre": breathing(OGRE, 11, frame_time=0.6),
        "cultist": breathing(CULTIST, 11, ("Yl", "lY"), 0.5),
        "wraith": hovering(frames(WRAITH), 0.28),
        "salamander": posed(frames(SALAMANDER), 0.3),
        "dragon": dragon(),
        "eclipse_king": breathing(ECLIPSE_KING, 17, ("R", "p"), 0.6, size=24),
    }
