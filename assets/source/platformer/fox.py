"""The hero, facing right, put together from a head, a body, legs and a tail."""

from pixels import canvas, frames, outlined

OPEN, BLINK, SWEPT, WINCE = frames("""
.++....++.... .++....++.... ............. .............
.+yy...o+.... .+yy...o+.... ++....++..... .............
.ypyy..ooo... .ypyy..ooo... +yyy..+oo.... ++o.....o++..
.yppyYYYyy... .yppyYYYyy... .yppyYYYyy... .yppyYYYyyo..
.yyyYYyyyyy.. .yyyYYyyyyy.. .yyyYYyyyyy.. .yyyYYyyyyy..
oyyyy5#yyy#.. oyyyyyyyyyy.. oyyyy5#yyy#.. oyyy##yyyy#..
oyyyy##yyy#.. oyyyy##yyy#.. oyyyy##yyy#.. oyyyyy#yy#y..
55yyyyy55555% 55yyyyy55555% 55yyyyy55555% 55yy##y55555%
.45555555555. .45555555555. .4555555r555. .4555555mm55.
...4455544... ...4455544... ...4455544... ...44555Rm...
""")

STILL, ARMS_BACK, ARMS_FORWARD, ARMS_OUT = frames("""
..bBBBBBb.. ..bBBBBBb.. ..bBBBBBb.. +.bBBBBBb.+
..yyo5Bb... .yyyy5Bby+. ..oyyyBb... .yyyy5Bbyy.
..y+o554... +.oyy554... ..ooyy+4... ..oyy554...
..oyyy54... ..oyyy54... ..oyyy54... ..oyyy54...
""")

STAND, TUCK, DANGLE, *STRIDE = frames("""
...yy..oo... ..yy..ooW... ..yy...oo... .ooo..yyy... ...ooyy..... ..Wooyy..... .yyy..ooo... ...yyoo..... ..Wyyoo.....
...WWW.www.. .WW....ww... ..WW....ww.. ww......yWW. .ww..yy..... ..w.yy...... WW......oww. .WW..oo..... ..W.oo......
............ .W.......... ..W......... ............ .....WWW.... ...WWW...... ............ .....www.... ...www......
""")

TAIL_UP, TAIL_SWAYED, TAIL_OUT, TAIL_DOWN = frames("""
.55...... ......... ......... .........
5555..... 555...... ......... .........
455yy.... 5555y.... ......... .........
.yyYyy... 455Yyy... ..5yYy... .........
.yyyyy... .yyyyyy.. 555yyyyy. .....yyyy
.oyyyyy.. .oyyyyy.. 5555yyyyy ...yYyyyo
..ooyyyyy ..ooyyyyy .44ooyyoo ..5yyyyo.
....oooo. ....oooo. ....ooo.. .555yoo..
......... ......... ......... .5544....
""")

SCARF_ENDS = frames("""
.... cB.. ....
.... .BBB cBBB
.... ..b. .bb.
""")


def _pose(head, body, legs, tail, scarf=0, lift=0, nod=0, lean=0):
    figure = canvas(28, 20)
    top = 4 - lift
    figure.alpha_composite(tail, (1, top + 6))
    figure.alpha_composite(legs, (8, top + 14))
    figure.alpha_composite(body, (8, top + 10))
    figure.alpha_composite(head, (8 + lean, top + nod))
    figure.alpha_composite(SCARF_ENDS[scarf], (6, top + 7 + nod))
    return outlined(figure)


def clips():
    """For each tag, its frames and their times in milliseconds."""
    idle = [
        (_pose(OPEN, STILL, STAND, TAIL_UP), 420),
        (_pose(OPEN, STILL, STAND, TAIL_SWAYED, nod=1), 420),
    ]
    blink = [(idle[0][0], 300), (_pose(BLINK, STILL, STAND, TAIL_UP), 120), idle[1]]
    arms = (ARMS_FORWARD, STILL, STILL, ARMS_BACK, STILL, STILL)
    tails = (TAIL_OUT, TAIL_SWAYED, TAIL_OUT) * 2
    run = [
        (_pose(OPEN, body, legs, tail, 1 + step % 2, lift=1, nod=int(step % 3 == 1), lean=1), 70)
        for step, (body, legs, tail) in enumerate(zip(arms, STRIDE, tails, strict=True))
    ]
    return {
        "idle": idle + blink,
        "run": run,
        "jump": [(_pose(SWEPT, ARMS_BACK, TUCK, TAIL_DOWN, 2, lift=1), 100)],
        "fall": [
            (_pose(OPEN, ARMS_OUT, DANGLE, tail, scarf, lift=1), 100)
            for tail, scarf in ((TAIL_UP, 1), (TAIL_SWAYED, 2))
        ],
        "hurt": [(_pose(WINCE, ARMS_OUT, TUCK, TAIL_OUT, lift=1, lean=-1), 100)],
    }
