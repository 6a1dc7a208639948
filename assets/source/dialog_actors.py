"""The people and the cat of the tea house, each with two idle frames."""

from pixels import canvas, frames, sprite, standing

KEEPER_HEAD = """
.vVv..........vvz.
vZVvz.vvvvvv.vVvvz
vVvzzvvvvvvvvzvvzz
vvzzvVVvVVVvvvzzzz
.RRvVZVVZZVVvvRYRr
.rvvvVvvvVvvvvzrm.
..vvvvzvvvzvvvzzr.
..vvzzszvzszzvzz..
..vzsSSSzSSSszvz..
..vSSSSSSSSSSzvz..
..vSS#SSSS#SSzvz..
..vSSgSSSSgSSszz..
..vppSSSSSSppszz..
..z.SSSssSSSs.z...
.....sSSSSss......
"""

KEEPER_BODY = """
.....GYttyGg......
....h5GYyGG4gf....
...hG5555554Ggf...
..hGg555554fGGgf..
..GGgRRRRrrfGGgfR.
..YySSs5SSsYyygRrr
...gg4555444fffrm.
....G5555554gf.r..
...hG5555554Ggf...
...GG5555544Ggf...
...GGg44444gggf...
...yYYYYyyyyooo...
.....wW..wW.......
"""

TRAVELLER_HEAD = """
..........lY..........
........llYYyo........
......lRRRRrrrmo......
....llYYyYYYyYyyoo....
..llYYYyYYYYyYyyoyoo..
llYYYyyYYYYYyYyyyoyyoo
yYllllllYYYYYYYYYyyyoo
..owwqqqqqqqqqqqqqww..
....23433s43ss3s32....
....2343sSSSSSSSs2....
.....3s3SS#SSSS#S.....
.....2ssSSbSSSSbS.....
......2sSSSSSSSSS.....
.......ssSSSSSss......
"""

TRAVELLER_BODY = """
......RRrmmmmmrr..
....RrpRRRRRRrrm..
...RrcbrrrrrRrmb..
...rcBBBBYybRrbbn.
..RrcBBBBbnwRrnbn.
..rcBBbBBbnwrmnbbn
...cBBbBBbnWWwnbbn
...BBBbBBSsyYwnSsn
..cBBbbBBbnwwqnbbn
..BBBbBBBbnwwqnbbn
..BBbbBBbbn++%nbnn
..bbnnbbnn%++%%nn.
.......ww...ww....
.......WWx..WWx...
"""

CAT = """
.y......y............. .y......y.............
.ypy..ypy............. .ypy..ypy...YYYyy.....
.ypYoYYpyo..YYYyy..... .ypYoYYpyoYYoYYoyyy...
.YYYoYYyyowYoYYoyyy... .YYYoYYyyowYoyyoyyoy..
YYYYYYYYyyoYoyyoyyoy.. YYYYYYYYyyoyyyyoyyoyo.
YYYYYYYYyyoyyyyyyyoyo. YYYYYYYYyyoyyyyyyyyyo.
YqqqYYqqqyoyyyyoooyyo. YqqqYYqqqyoyyyyoooyyoy
yYY5pp5Yyyoyyyoyyyyooy yYY5pp5Yyyoyyyoyyyyowy
.y555555yowyyyoyyyyowy .y555555yowyy55wyyyowy
..ww444wwwoowwwwwwwwyo ..ww444wwwooo54YwwwwYo
.554www554w55YYoYYoyo. .554www554woowyoYYoyo.
............4yyoyyoo.. ...............oyyoo..
"""


def _breathing(head, body, left):
    """The figure at rest, then with its head sunk by a pixel; `left` centres it in the cell."""
    head, body = sprite(head), sprite(body)
    cells = []
    for dip in (0, 1):
        figure = canvas(22, head.height + body.height)
        figure.alpha_composite(body, (left, head.height))
        figure.alpha_composite(head, (left, dip))
        cells.append(standing(figure, 24, 32))
    return cells


def keeper():
    return _breathing(KEEPER_HEAD, KEEPER_BODY, left=2)


def traveller():
    return _breathing(TRAVELLER_HEAD, TRAVELLER_BODY, left=0)


def cat():
    return [standing(pose, 24, 16) for pose in frames(CAT)]
