"""The dragon, three cells square. Its left half is drawn, and mirrored into the shade."""

from PIL import ImageDraw, ImageOps

from pixels import COLORS, canvas, layered, outlined, recolored, sprite

from .drawing import Loop

SIZE = 48

HEAD = """
l.........
lY........
lY........
lYy......Y
.lYy....Yl
.YlYy.RRRy
..YYyRppRR
p..yRppRRR
Rp.RRRRRpR
.RRRmmRRpR
..rRlYmRpR
pRrRYl#mpR
.RrrRyYrpR
...rrRRppR
...mrRpRRR
....rRmmRR
....rRRRRR
....m5m5mm
....r5mRyy
....rmRyYl
.....r5Ry5
.....rRrrr
......mrrr
"""

BODY = """
..........rRrmmm
.........rRRroyy
........rRRRyYYY
......RRrRRroyyy
.....RppRrRyYlll
....RpRRRrmyYYYY
....RpRRrmroyyyy
....RRRrmrRyYlll
....rRRrmrRyYYYY
..RRmRRRrmroyyyy
.RppRmRpRRmyYlll
RppRRmRRRrmyYYYY
RpRRRm5m5m5oyyyy
RRRRrr4r4r4yYYll
RRRRrrrmmrryYYYY
rRRrrrmmmmrroyyy
.rrrrmm..mmmmooo
.RRRRrm.........
RpRRpRrm........
5r5rr5mm........
4.4..4..........
"""

TAIL = """
.......Y...
......Yly..
.....YYlyo.
.......Rm..
.......Rrm.
.......Rrm.
......RRrm.
RRRRRRRrm..
rrrrrrrmm..
mmmmmmmm...
"""


def wing(lift):
    """Skin stretched between three fingers, with the wrist raised by `lift`."""
    image = canvas(SIZE // 2, SIZE)
    draw = ImageDraw.Draw(image)
    shoulder, wrist = (18, 26), (8, 7 - lift)
    tips = [(1, 18 - lift), (2, 28 - lift), (10, 30)]
    scallops = [(4, 20 - lift), (7, 25 - lift), (14, 27)]
    edge = [point for pair in zip(tips, scallops) for point in pair]
    draw.polygon([wrist, (3, 10 - lift), *edge, shoulder], COLORS["m"])
    for tip, scallop in zip(tips, scallops):
        draw.polygon([wrist, tip, scallop], COLORS["r"])
    draw.line([wrist, (3, 10 - lift), tips[0]], COLORS["p"])
    for tip in tips[1:]:
        draw.line([wrist, tip], COLORS["R"])
    draw.line([shoulder, (11, 17), wrist], COLORS["R"], 2)
    draw.line([wrist, (wrist[0] + 1, wrist[1] - 3)], COLORS["5"])
    return image


def whole(half):
    """Both halves, outlined."""
    both = layered(canvas(half.width * 2, half.height), half)
    shaded = recolored(ImageOps.mirror(half), "p5", "R4")
    return outlined(layered(both, shaded, (half.width, 0)))


def dragon():
    poses = []
    for lift, nod in ((2, 0), (1, 0), (0, 1), (1, 1)):
        pose = canvas(SIZE, SIZE)
        ImageDraw.Draw(pose).ellipse((3, 39, 44, 47), COLORS["~"])
        pose.paste(wings := whole(wing(lift)), (-1, -1), wings)
        pose.alpha_composite(outlined(sprite(TAIL)), (35, 33 + nod))
        pose.alpha_composite(whole(sprite(BODY)), (7, 24))
        head = recolored(sprite(HEAD), "y", "Y" if nod else "y")
        pose.alpha_composite(whole(head), (13, 3 + nod))
        poses.append(pose)
    return Loop(poses, 0.26)
