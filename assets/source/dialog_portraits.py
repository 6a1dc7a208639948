"""Portraits of the keeper and the traveller: calm, smiling and surprised.

Each is a stack of parts with only the face swapped, so nothing jumps when the mood changes.
"""

from PIL import ImageOps

from pixels import box, canvas, frames, layered, outlined, recolored, sprite

SIZE = 48

KEEPER_BUN = """
...vvvvv....
.vvVVVVvvz..
.vVZZVvvvvz.
vVZVvzzzvvz.
vVVvzvVvzvzz
vVvzvVvvvzzz
vvvzvvvvzzzz
vvvvzvzzzzz.
.zvvvzzzzzz.
.zzzzzzzzz..
...zzzzz....
"""

KEEPER_RIBBON = """
pRR....pRr
RpRRr.pRRr
RRmrYlrmrm
rRrmyYmrrm
.rm.Rr.mm.
...pRrr...
...Rm.Rr..
..pRm.Rm..
..Rr..rm..
..Rm......
"""

KEEPER_HEAD = """
...........vvvvvvvvzz...........
........vvvvvvvvvvvvvvzz........
......vvvvvvvvvvzvvvvvvvzz......
.....vvvvvvvvvvzvvzvvvvvvzz.....
....vvvvVVvvvvzvvvvzvvvvvvzz....
...vvvVVVVVvVVzvVVvvzvVVvvvzz...
..vvvVVZZVVVZzvVZZVvzvVVVvvzzz..
..vvVVZVVvVVVzvVVVVVvzvVVVvvzz..
.vvvVvVvvvVvzvvVvvVvvzvvvVvvzzz.
.vvvvvvvzvvvzvvvvvvvztzvvvvvzzz.
.vvvvvvzvvvztzvvvvvvzszvvvzvvzz.
vvvzvvvzvvvzszvvvvvzssszvvzvvzzz
vvvzvvzvvzzssszvvvvzsSsszzvzvzzz
vvzvvzzzzsssSSzvvvzsSSSssszzvzzz
vvzvzsssssSSSSszvzsSSSSSSsszzzzz
vvzvzsSSSSSSSSSzzsSSSSSSSSszzvzz
vVzzsSSSSSSSSSSssSSSSSSSSSsszvzz
vVzzsSSSSSSSSSSSSSSSSSSSSSSszvzz
vVzzSSSSSSSSSSSSSSSSSSSSSSSszvzz
vVvzSSSSSSSSSSSSSSSSSSSSSSSszvzz
vvvzSSSSSSSSSSSSSSSSSSSSSSSszvzz
.vvzSSSSSSSSSSSSSSSSSSSSSSSszvz.
.vvzSSSSSSSSSSSSSSSSSSSSSSSszvz.
.vvzSSSSSSSSSSSSSSSSSSSSSSSszvz.
.vvzsSSSSSSSSSSSSSSSSSSSSSsszvz.
.vvzzSSSSSSSSSSSSSSSSSSSSSszzvz.
..vvzsSSSSSSSSSSSSSSSSSSSsszvz..
..vvz%sSSSSSSSSSSSSSSSSSss%zvz..
..vvz.%sSSSSSSSSSSSSSSSss%.zvz..
...vz...sSSSSSSSSSSSSSss...zz...
...vz.....sSSSSSSSSSss.....zz...
....z.......ssSSSSss.......z....
"""

KEEPER_BODY = """
...............tttttt..............
.............yYttttttyo............
............gYYssttssyyf...........
.......45hGGGgYySSssyyfggg43.......
....hhh55GGGGGgYySsyyfgggg44ggf....
..hhhGG554GGGGGgYYyyfgggg443gggff..
.hhGGGG554GGGGGGgYyfggggg443ggggff.
.hGGGGG554gGGGGGYygRrgggf443ggggff.
hGGGGGgYy55555555555555444yofggggff
hGGGGGgyo55555555555555444oofggggff
GGGGGgf555555555555555554443fggggff
GGGGGgf455555555555555554443fggggff
"""

KEEPER_FACES = """
...................... ...................... ...www..........www...
...................... ...www..........www... ..t................t..
...www..........www... ..t................t.. ......................
..t................t.. ...................... ...####........####...
...####........####... ...................... .##4444#......#4444##.
.#######......#######. ...................... .#55ff55......55ff55#.
##4f5ff........f5ff4## ...####........####... .55f5#f5......5f5#f55.
.t5f##f........f##f5t. ..######......######.. .55g##g5......5g##g55.
..5gffg........gffg5.. .##....#......#....##. ..55GG55......55GG55..
..5GhhG........GhhG5.. ...................... ...5555........5555...
...sGGs........sGGs... ...................... ......................
.ppp.......s......ppp. .pppp......s.....pppp. .ppp.......s......ppp.
...................... ..pp..............pp.. ......................
........t....t........ ........mmmmmm........ ..........mm..........
.........tttt......... ........trRRrt........ .........mrrm.........
...................... .........tppt......... .........mRRm.........
...................... ...................... ..........tt..........
"""

# The left half; the right is its mirror image in darker straw.
TRAVELLER_HAT = """
.....................lY
...................llYY
.................llYYyY
...............llYYyYYY
.............RRlYYyYYyY
...........llYrRRRRRRRR
.........llYYyYYrrrrrrr
.......llYYYyYYYyYYYyYY
.....llYYYyyYYYyYYYYyYY
...llYYYyyYYYYyYYYYyYYY
.llYYYyyYYYYYyYYYYYyYYY
lYYYyyYYYYYYyYYYYYyYYYY
YYyyYYYYllllllllllllllY
yYllllllyyyyyyyyyyyyyyy
.oyyyyyywwwqqqqqqqqqqqq
...owwwwwqqqqqqqqqqqqqq
.......wwqqqqqqqqqqqqqq
"""

TRAVELLER_HEAD = """
..1111111111111111111111111..
.122122212221122212221122111.
.23323332333233323322t221211.
23432443t3443t3432tt3tt21221.
.343t43ts443ts43tssssstt22211
3343s3sss43sss3sssssssssst21.
.33sSSSSS3SSSSSSSSSSSSSSss211
.s3sSSSSSSSSSSSSSSSSSSSSss2t.
sS3sSSSSSSSSSSSSSSSSSSSSss2st
st3sSSSSSSSSSSSSSSSSSSSSss2tt
st3sSSSSSSSSSSSSSSSSSSSSss2tt
.sstSSSSSSSSSSSSSSSSSSSSsstt.
..YtSSSSSSSSSSSSSSSSSSSsss1..
..y2sSSSSSSSSSSSSSSSSSSss21..
...2sSSSSSSSSSSSSSSSSSsss1...
....%sSSSSSSSSSSSSSSSSss%....
.....sSSSSSSSSSSSSSSSsss.....
......sSSSSSSSSSSSSSsss......
.......ssSSSSSSSSSssss.......
.........ssSSSSSSsss.........
...........sssssss...........
"""

TRAVELLER_BODY = """
..........pRRmmmmmmmmmmmmmmmmmmrrm.........
.........pRRRrmmmmmmmmmmmmmmmmrrrmm........
.........RRRRRrmmmmmmmmmmmmmmrrrrmm........
.........rRppRRRrmmmmmmmmmmrrrrrmmm........
......cBBmrRRppRRRRrrrrrrrrrrrmmrmnbb......
....ccBBBbmrrRRRRRRRRRRRrrrmmmrrmnbbbbn....
..ccBBBBBBbmRrrrrrrrrrrmmmmrrrrmnbbbbbbnn..
.cBBBBBBBBBbmmRRRRRRRrrrrrrrmmmnbbbbbbbbnn.
.cBBBBbBBBBlYbnmmrrrrrrmmRRrrmnbbbbbnbbbnn.
cBBBBbBBBBYYyobbnnnnnnnmpRRrrmnbbbbbbnbbbnn
cBBBBbBBBBbyonBBbnwWwqnmpRRrrmnbbbbbbnbbbnn
BBBBbbBBBBBbnBBBbnwWwqnmRRRrrmnbbbbbbnnbbnn
"""

TRAVELLER_FACES = """
.................... .................... .111..........1111..
.................... .111..........1111.. 1.................1.
1111.........111111. 1.................1. ..####........####..
.................... .................... .#4444#......#4444#.
.#####........#####. .................... .55nn55......55nn55.
#45n#n#......#n#n54# ..####........####.. .55bB55......55bB55.
.55b#b........b#b55. .#....#......#....#. ..5555........5555..
..sBcB....s...BcBs.. ..........s......... ..........s.........
..........s......... ..........s......... ..........s.........
.........tt......... .........tt......... .........tt.........
.................... .................... ....................
.................... ......wwwwwwww...... .........qq.........
.......wwwwwt....... ......w555555w...... ........qmmq........
.........ss......... .......wrRRrw....... ........qrrq........
.................... ........tttt........ .........tt.........
"""


def _stack(*parts):
    """Outlines each (image, left, top) and draws them from back to front."""
    cell = canvas(SIZE, SIZE)
    for image, left, top in parts:
        cell.alpha_composite(outlined(image), (left - 1, top - 1))
    return cell


def keeper():
    bun, ribbon = sprite(KEEPER_BUN), sprite(KEEPER_RIBBON)
    bust = _stack(
        (sprite(KEEPER_BODY), 6, 36),
        (bun, 3, 1),
        (bun, 33, 1),
        (sprite(KEEPER_HEAD), 8, 4),
        (ribbon, 2, 10),
        (ImageOps.mirror(ribbon), 36, 10),
    )
    box(bust, 21, 36, 6, 1, "t")  # A shadow under the chin is softer than its outline.
    return [layered(bust, face, (13, 18)) for face in frames(KEEPER_FACES)]


def traveller():
    half = sprite(TRAVELLER_HAT)
    hat = layered(canvas(2 * half.width, half.height), half)
    hat.alpha_composite(recolored(ImageOps.mirror(half), "lYyRr", "Yyorm"), (half.width, 0))
    bust = _stack((sprite(TRAVELLER_BODY), 2, 36), (hat, 1, 2), (sprite(TRAVELLER_HEAD), 9, 17))
    return [layered(bust, face, (14, 21)) for face in frames(TRAVELLER_FACES)]
