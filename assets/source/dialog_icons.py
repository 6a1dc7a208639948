"""Icons that sit in a line of dialog: teacup, coin, heart, leaf and moon."""

from pixels import centered, frames, outlined

ICONS = """
.............. ....llllYY.... .............. ..........hhhG .....llY......
...55555...... ..lllYYYYYYy.. ..RRR....RRr.. ......hhhHHhGg ...lllY.......
.55ggggg44.... .llYooooooYyy. .RppRR..RRRRr. ....hhHHHhhgGg ..l5lY........
5gGhHHhGGg4... .lYoyyyyyyyYy. Rp55pRRRRRRRrm ...hHHhhhhgGGg .l5lY......C..
5gGGhhGGGg3443 lYoyyyllyyyYyo Rp5pRRRRRRRRrm ..hHHhhGhgGGGg .lllY.....C5C.
555GGGGG443..3 lYoyyllYYyyYyo RppRRRRRRRRRrm ..hHhhhGgGGGg. llllY......C..
55555554433..3 lYoyllYYYYoYyo RRRRRRRRRRRrrm .hHhGhhgggggg. llllY.........
5B55BB4bb3333. lYoylYYYYYoYyo .RRRRRRRRRrrm. .hhhGhgGGGGGg. lYllY.........
.5BB55b433.... YYoyyYYYYoyYyo ..rRRRRRRrrm.. .hhhGgGGGGGg.. llllYY.......y
.455554432.... YYoyyyYYoyyYyo ...rRRRRrrm... .Ghhggggggff.. .YlllYY.....Yy
..2443322..... .YYyyyooyyYyo. ....rRRrrm.... ..GgGGGGgff... .YYlyYYYYYYYy.
5552222244433. .yyYYYYYYYyoo. .....rrrm..... ..gfggfff..... ..yYYYYYyYYyo.
.44555544332.. ..yyyyyyyyoo.. ......rm...... .Wg........... ...yyYYYYyyo..
.............. ....oooooo.... .............. Ww............ .....yyyoo....
"""


def icons():
    return [centered(outlined(icon), 16) for icon in frames(ICONS)]
