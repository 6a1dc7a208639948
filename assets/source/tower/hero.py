"""The hero as a paper doll: a body, three swords and three shields."""

import json
from functools import partial
from typing import NamedTuple

from PIL import ImageOps

from pixels import ASSETS, canvas, frames, layered, outlined, recolored, save_sheet, standing

from .drawing import CELL, placed, turned

FOLDER = "tower/hero"
FRAME = 48  # The hero's cell is the middle one of nine, which leaves room for a thrust.
STEPS = {"down": (0, 1), "left": (-1, 0), "right": (1, 0), "up": (0, -1)}

HEAD_DOWN, HEAD_LEFT, HEAD_UP = frames("""
....pR.... ......pRRr ....pR....
..ccRrBb.. ...ccBRrrR ..ccRRBb..
.cCCcrBBb. ..cCCcBBbm .cCCRrBBb.
BcCcBBBBbn .BcCcBBBbn BcCcRrBBbn
YlYYYYyyyo YlYYYYyyyo YlYYrmyyyo
bwWSWWSwwn .WWSWwBBbn BcBBBmBbbn
bS#SSSS#sn .S#SSwBBbn bBBBBBbbbn
bS#SSSS#sn .S#SSswbn. bbbbbbbbnn
.%sSSSSs%. ..sSSs%n.. .%wWWwww%.
""")

# Standing, then on each foot.
BODY_DOWN = frames("""
54bcBBBb32 54bcBBBb32 54bcBBBb32
SsbBYyBbSs SsbBYyBb32 43bBYyBbSs
..wwyoww.. ..wwyowwSs Sswwyoww..
..BBnnbb.. ..32nnbb.. ..BBnn32..
.443..332. ......443. .443......
""")
BODY_LEFT = frames("""
..BcB54Rr. ..BcB54Rr. ..BcB54Rr.
..BBb43Rrm ..BB54bRrm ..BBb54RRr
..ywwSsrrm .Ssywwnrrm ..ywwwSsrm
..BBBbbnm. ..BBBbbnn. ..BBBbbnn.
..4433.... .443..322. .332.433..
""")
BODY_UP = frames("""
54pRRRRr32 54pRRRRr32 54pRRRRr32
SsRRrRrmSs SsRRrRrm32 43RRrRrmSs
.RRRrRrrm. .RRRrRrmSs SsRRrRrrm.
.Rrrmrrmm. .Rrrmr21m. .R32mrrmm.
.332..332. .332...... ......332.
""")

# Upright and slanted. Quarter turns about the grip give the other six angles.
SWORD_UP, SWORD_SLANT = frames("""
..5.... .......
..54... .....55
..54... ....554
..54... ...554.
..54... Y.554..
..54... .Y54...
.YYyo.. .Wyo...
..W.... y..o...
""")
GRIP = 10  # Where the grip lies in the square that is turned.
SWORD_COLORS = {"iron": "54Yyo", "frost": "CBVvz", "flame": "YRrrm"}

SHIELD_FACES = dict(
    zip(
        SWORD_COLORS,
        frames("""
        .443. 5C5Cc lYYyy
        4xWW2 CB5bB YRYro
        4W5w2 C555B YYlyo
        3Www1 .c5b. .yro.
        .221. ..B.. ..o..
        """),
    )
)


class Pose(NamedTuple):
    foot: int = 0  # Which body is drawn.
    lunge: int = 0  # Pixels towards where he faces.
    swing: int | None = None  # Which of SWINGS the sword is at.


ACTIONS = {
    "stand": [Pose()],
    "walk": [Pose(1), Pose(), Pose(2), Pose()],
    "attack": [Pose(0, -1, 0), Pose(1, 2, 1), Pose(1, 3, 2), Pose(0, 1, 3)],
}

# The sword hand in the cell, and the blade's angle in eighths of a turn clockwise from up.
CARRIED = {"down": (1, 11, 0), "left": (2, 11, 7), "right": (12, 13, 1), "up": (14, 11, 0)}
SWINGS = {
    "down": [(2, 9, 7), (3, 12, 5), (7, 13, 4), (10, 13, 3)],
    "left": [(1, 9, 0), (3, 10, 7), (3, 12, 6), (4, 12, 5)],
    "right": [(13, 9, 0), (12, 10, 1), (12, 11, 2), (11, 12, 3)],
    "up": [(13, 11, 2), (13, 7, 1), (9, 3, 0), (4, 5, 7)],
}
SHIELD_CORNERS = {"down": (9, 9), "left": (6, 9), "right": (9, 7), "up": (-1, 8)}

RIG = """\
# The hero's actions, written by assets/source/tower.py. Times are in seconds.
version = 1
origin = [24, 32] # the bottom centre of his cell
slots = ["body", "shield", "sword"]

[actions.stand]
frames = 1
frame_time = 1.0
looping = true

[actions.walk]
frames = 4
frame_time = 0.1
looping = true

[actions.attack]
frames = 4
frame_time = [0.06, 0.04, 0.08, 0.06]
events = { 2 = "hit" }
"""

PART = """\
# Higher layers are nearer the viewer. The body is on layer 4.
version = 1
slot = "{slot}"
sheet = "{name}.json"

[[pieces]]
id = "{slot}"
{layers}
"""

# The sword is in his right hand and the shield on his left arm.
LAYERS = {
    "body": "layer = 4",
    "sword": "layer = 6\nlayers = { up = 2, left = 2 }",
    "shield": "layer = 5\nlayers = { up = 3, right = 3 }",
}


def in_frame(image, left, top, way, pose):
    """A frame with the image at a place in the hero's cell, moved along by his lunge."""
    dx, dy = (step * pose.lunge for step in STEPS[way])
    return placed(image, CELL + left + dx, CELL + top + dy, FRAME)


def dip(pose):
    return 1 if pose.foot else 0


def body(way, pose):
    views = {"down": (HEAD_DOWN, BODY_DOWN), "up": (HEAD_UP, BODY_UP)}
    head, bodies = views.get(way, (HEAD_LEFT, BODY_LEFT))
    figure = layered(layered(canvas(10, 14), bodies[pose.foot], (0, 9)), head, (0, dip(pose)))
    figure = ImageOps.mirror(figure) if way == "right" else figure
    return in_frame(standing(figure, CELL, CELL), 0, 0, way, pose)


def sword(metal, way, pose):
    x, y, angle = CARRIED[way] if pose.swing is None else SWINGS[way][pose.swing]
    blade, (left, top) = (SWORD_SLANT, (1, 6)) if angle % 2 else (SWORD_UP, (2, 7))
    blade = outlined(recolored(blade, SWORD_COLORS["iron"], SWORD_COLORS[metal]))
    blade = turned(placed(blade, GRIP - left - 1, GRIP - top - 1, 2 * GRIP + 1), angle // 2)
    return in_frame(blade, x - GRIP, y - GRIP + dip(pose), way, pose)


def shield(metal, way, pose):
    left, top = SHIELD_CORNERS[way]
    return in_frame(outlined(SHIELD_FACES[metal]), left, top - dip(pose), way, pose)


def portrait():
    """The hero facing the player, in his cell."""
    pose = Pose()
    armed = layered(body("down", pose), shield("iron", "down", pose))
    return layered(armed, sword("iron", "down", pose)).crop((CELL, CELL, 2 * CELL, 2 * CELL))


def write_part(name, slot, draw):
    """A sheet with a row for each direction, its tags in Aseprite's format, and the part."""
    rows, records, tags = [], [], []
    for way in STEPS:
        row = []
        for action, poses in ACTIONS.items():
            first = len(records)
            tags.append({"name": f"{action}_{way}", "from": first, "to": first + len(poses) - 1})
            for pose in poses:
                box = {"x": len(row) * FRAME, "y": len(rows) * FRAME, "w": FRAME, "h": FRAME}
                records.append({"filename": str(len(records)), "frame": box})
                row.append(draw(way, pose))
        rows.append(row)
    save_sheet(f"{FOLDER}/{name}.png", rows)
    sheet = {"frames": records, "meta": {"image": f"{name}.png", "frameTags": tags}}
    (ASSETS / FOLDER / f"{name}.json").write_text(json.dumps(sheet, separators=(",", ":")) + "\n")
    part = PART.format(slot=slot, name=name, layers=LAYERS[slot])
    (ASSETS / FOLDER / f"{name}.toml").write_text(part)


def write_doll():
    write_part("body", "body", body)
    for metal in SWORD_COLORS:
        write_part(f"{metal}_sword", "sword", partial(sword, metal))
        write_part(f"{metal}_shield", "shield", partial(shield, metal))
    (ASSETS / FOLDER / "rig.toml").write_text(RIG)
