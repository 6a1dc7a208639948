"""The swordswoman. Her arms, boots and sword are apart from her body, so that they can swing."""

from PIL import ImageOps

from pixels import frames, recolored

from .drawing import joined, stood

FRONT, SIDE, BACK, SWORD = frames("""
..........+11+.......... ..............+11+...... ..........+11+.......... ..5..
.........+121+%......... .............+1221+%.... .........+121+%......... .553.
.........+1++%%......... ............R+1+++++%... .........+11++%......... .543.
......pR..+++%..Rr...... ...........RpY++%%+++%.. ......pR.+1++%%.Rr...... .543.
......RpRRyYYoRRrr...... ............Ryo%..%++%.. ......RpRRyYYoRRrr...... .543.
.......r++++++%%m....... ......+++++++Rr....++%%. .......r+%+11+%%m....... .543.
......++1111+++%%%...... ....++11111+++%Rr..+1+%. ......++R%121+%r%%...... .543.
.....+112211++++%%%..... ...+1122111++++%Rr.+1+%. .....+11R%121+%r%%%..... .543.
....+11211+++1++%%%%.... ..+11211+++++++%%r.+1+%. ....+112R%11++%r%%%%.... .543.
....+111++++++++%Z5%.... ..+111+++++Z5++%%r.+1+%. ....+11Rr%+1++%rm%%%.... .543.
...++1++++++%s++%ZRZ%... .++1++++++ZRZ++%%%.+++%. ...Z+1+R+%+1++%%m%%%%... .543.
...++++++++%sSs+%%Z%%... .++++++++++Z+++%%%.++%%. ...++++r+%+1++%+%%%%%... .543.
...+++++%%ssSSSs%%%%%... .++%s++%+++++++%%%.++%.. ...++++++%+1++%+%%%%%... .543.
...+++%sssSSSSSSss%%%... ..%sSss%+++++++%%%+++%.. ...++++++%++++%+%%%%%... .543.
...+++S###SSSS###s%%%... ...S###Ss++++++%%%++%%.. ...++++++%+1++%%%%%%%... .543.
...++%SS5#SSSS5#Ss%%%... ...S5#SSS++ss++%%%++%... ...++++++%+1++%%%%%%%... .543.
...s+%SSq#SSSSq#Ss%%t... ..SSq#SSS++Sts%%%.++%... ...s+++++%+1+%#%%%%%t... .543.
....+%SpWwSSSSWwps%%.... ..SSWwpSS+%ss%%%%.+%%... ....++++%%+++%#%%%%%.... YlYyo
....+%SSSSSSSSSSss%%.... ...SSSSSs+%%%%%%..+%.... ....%+++%%+++%#%%%%%.... .Yyo.
....+%%sSSSpRSSss%%%.... ...RSSSss+%%%%%...+%.... .....%%%%#+1+%#%%%%..... ..m..
....+%%%%ssssss%%%%%.... ....sssst+%%%......%.... ......%%%#+1+%#%%%...... ..m..
.....+%%5Rtsstr4%%%..... .......Rt+Rr4........... ........Rr+++%rm........ ..m..
......555RRssRr443...... ......RR5+5443.......... ......5554+++%3443...... ..m..
......4555RRRr4443...... .....5R5555443.......... ......45555++%3443...... ..r..
......3555RRr54432...... .....5R5555443.......... ......35555++%3432...... .Yy..
.......45RRr55443....... .....4R5554433.......... .......5555+%3443....... .R...
.......4RRr555443....... ......45554433.......... .......45555%3443....... .Rr..
.......bBBYYbbbnn....... ......YBBbbbnnBb........ .......bBcBbbBbnn....... .Rr..
.......nbbyobbnnn....... ......ybbbbnnnbBb....... .......nbBBnnBbnn....... .....
......RpRRBbRRrrrm...... ......RpRRRrrm.bBb...... ......RpRRBbnbrrrm...... .....
......RpRrBbrRRrrm...... .....RpRRRRrrm..bb...... ......RpRRBrrbrrrm...... .....
.....RpRRrB5bRRrrrm..... .....5pRRrRrrrm..n...... .....RpRRBbRRbnrrrm..... .....
.....RpRRrB5b4Rrrrm..... ....55pRRrRRrrm......... .....RpRRBrRRrbrrrm..... .....
....RpRRRr55b4RRrrrm.... ....55pRRrRRrrrm........ ....RpRRRbrRRrnRrrrm.... .....
....RpRRr555544Rrrrm.... ...554pRRrRRrrrm........ ....RpRRrRRRRrrRrrrm.... .....
....RRRRr545444Rrrrm.... ...544RRRrRRrrrrm....... ....RRRRrRRRRrrRrrrm.... .....
....yYYYy545443yyyoo.... ...443YYYyyyyyooo....... ....yYYYYYYyyyyyyyoo.... .....
""")
ARM, SIDE_ARM, BOOT, SIDE_BOOT = frames("""
.....55 ............5553 5443 ..5443
....555 ...........55543 5443 ..5443
....554 ..........355543 1++% ..1++%
...5554 ...RR5555555543. 1++% ..1++%
..R5543 SSSRR555555443.. 21+% .21++%
.SRR543 SSsrr44455443... 1++% 21+++%
SSSR43. .ss.r3344433.... .... ......
sSsrr.. .....r333....... .... ......
.ss.... ................ .... ......
""")


def facing(body, step):
    """From the front or the back. `step` is -1, 0 or 1."""
    dip = abs(step)
    far_arm = recolored(ImageOps.mirror(ARM), "54RS", "43rs")
    boots = (BOOT, 10, 37 - 2 * (step > 0)), (BOOT, 16, 37 - 2 * (step < 0))
    arms = (ARM, 2, 22 + dip + step), (far_arm, 21, 22 + dip - step)
    sword = (SWORD, 1, 7 + dip + step) if body is FRONT else (SWORD, 24, 7 + dip - step)
    return joined(30, 43, *boots, sword, *arms, (body, 3, dip))


def sideways(step):
    dip = abs(step)
    far_boot = recolored(SIDE_BOOT, "541+", "32+%")
    boots = (far_boot, 12 + 4 * step, 37), (SIDE_BOOT, 11 - 4 * step + dip, 37)
    hand = (SWORD, 1 + step, 7 + dip), (SIDE, 5, dip), (SIDE_ARM, 2 + step, 22 + dip)
    return joined(30, 43, *boots, *hand)


def walk_cycles():
    """Rows facing down, left, right and up, each of stand, left step, stand, right step."""
    steps = (0, 1, 0, -1)
    down, up = ([facing(body, step) for step in steps] for body in (FRONT, BACK))
    left = [sideways(step) for step in steps]
    rows = (down, left, [ImageOps.mirror(pose) for pose in left], up)
    return [[stood(pose, 48, shadow=9) for pose in row] for row in rows]
