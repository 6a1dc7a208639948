"""The paperdoll example's rigged knight, written as DragonBones 5.5 files.

Everything is given where it stands at rest, from the feet, and is turned into each bone's own axes here.
"""

import json
from cmath import rect
from math import radians

from pixels import ASSETS, canvas, outlined, recolored, sprite

HEAD = """
    ...rRRp......
    .rrRRRRp.....
    rr...yY......
    r..344554....
    ..34455554...
    .3344455554..
    .2344yYYYYYl.
    .2343tSSSSS..
    .2343sSS#SS#.
    .2333sSS#SS#.
    .2233sSSSSSS.
    ..223tspSSs..
    ...122ttss...
"""
TORSO = """
    ..23443..
    .2344554.
    23bBBCB43
    2bbBYlBB3
    nbbYYYlBb
    nbbByYBBb
    nbbBBBBb.
    .nbbBBBb.
    .qwwyYWw.
    nbbBbBBBb
    nbbbnbBBb
    oyyo.yYYy
"""
CAPE = """
    ....mrrR
    ...mrrRR
    ...mrRRR
    ..mrrRRr
    ..mrRRRr
    ..mrRRrr
    .mrrRRrr
    .mrRRRrr
    .mrRRrRr
    .mrRRrRr
    mrrRRrRr
    mrRRRrRr
    mrRRrrRr
    mrRRrRRr
    oyYYyYYy
"""
UPPER_ARM = ".44. 3455 2344 .23. .23. .23."
FOREARM = ".23. .34. 2344 .ww. wWWx .wW."
THIGH = "123 123 123 123 234 234"
SHIN = "345 234 234 234 234"
BOOT = "wWW... wWWxx. qwwWWW"
SWORD = """
    ....y..............
    ....Y5555555555555.
    YwWwY44444444444445
    ....y3333333333333.
    ....o..............
"""
AXE = """
    ...........34...
    WxxxxxxxxxW24Wx.
    qwwwwwwwwww23ww.
    ..........2344..
    .........233444.
    ........23344444
    ........45555555
    .........455554.
"""
LANTERN = ".yY. .o.y oyYy olll oYll oYYl oyyo"


def part(text):
    return outlined(sprite("\n".join(text.split())))


def shaded(image):
    """For the limbs on the far side."""
    return recolored(image, "2345Wx", "1234wW")


# Name, parent, joint, direction in degrees, length.
BONES = [
    ("root", None, 0, 0, 0),
    ("hip", "root", -13j, 0, 0),
    ("torso", "hip", -13j, -90, 10),
    ("head", "torso", -23j, 0, 6),
    ("cape", "torso", -3 - 22j, 100, 7),
    ("cape_tip", "cape", -4 - 15j, 100, 8),
    *[
        bone
        for side, x, shoulder in [("far", 2, 3), ("near", -1, -2)]
        for bone in [
            (f"foot_{side}", "root", x - 3j, 0, 0),
            (f"thigh_{side}", "hip", x - 13j, 90, 5.2),
            (f"shin_{side}", f"thigh_{side}", x - 7.8j, 90, 5.2),
            (f"arm_{side}", "torso", shoulder - 20j, 90, 4),
            (f"forearm_{side}", f"arm_{side}", shoulder - 16j, 90, 4),
            (f"hand_{side}", f"forearm_{side}", shoulder - 12j, 0, 0),
        ]
    ],
]
JOINTS = {name: (joint, direction) for name, _, joint, direction, _ in BONES}

PICTURES = {"head": part(HEAD), "torso": part(TORSO), "cape": part(CAPE), "sword": part(SWORD), "axe": part(AXE)}
for limb, text in [("arm", UPPER_ARM), ("forearm", FOREARM), ("thigh", THIGH), ("shin", SHIN), ("foot", BOOT)]:
    PICTURES |= {f"{limb}_near": part(text), f"{limb}_far": shaded(part(text))}

# Where a picture's top left corner is, from its bone's joint.
CORNERS = {"head": -7 - 13j, "torso": -5 - 11j, "sword": -3 - 3.5j, "axe": -3 - 3j}
CORNERS |= {"arm": -3 - 3j, "forearm": -3 - 2j, "thigh": -2.5 - 2j, "shin": -2.5 - 2j, "foot": -2.5 - 1j}
# Back to front.
SLOTS = ["cape", "arm_far", "forearm_far", "thigh_far", "shin_far", "foot_far", "thigh_near", "shin_near"]
SLOTS += ["foot_near", "torso", "head", "weapon", "forearm_near", "arm_near"]


def transform(parent, point, direction):
    joint, turned = JOINTS.get(parent, (0, 0))
    local = (point - joint) * rect(1, radians(-turned))
    return {"x": round(local.real, 2), "y": round(local.imag, 2), "skX": direction - turned, "skY": direction - turned}


def image(name, bone):
    corner = JOINTS[bone][0] + CORNERS[name.split("_")[0]]
    return {"name": name, "pivot": {"x": 0, "y": 0}, "transform": transform(bone, corner, 0)}


def cape():
    """A strip whose top follows the shoulders, and whose hem follows the cape's last bone."""
    width, height = PICTURES["cape"].size
    numbers = {name: number for number, name in enumerate(JOINTS)}
    torso, upper, lower = (numbers[name] for name in ["torso", "cape", "cape_tip"])
    pulls = [[1, torso, 1], [1, upper, 1], [2, upper, 0.5, lower, 0.5], [1, lower, 1], [1, lower, 1]]
    uvs = [(u, row / 4) for row in range(5) for u in (0, 1)]
    poses = []
    for name in ["torso", "cape", "cape_tip"]:
        joint, axis = JOINTS[name][0], rect(1, radians(JOINTS[name][1]))
        poses += [numbers[name], *(round(it, 4) for it in [axis.real, axis.imag, -axis.imag, axis.real, joint.real, joint.imag])]
    return {
        "type": "mesh",
        "name": "cape",
        "vertices": [it for u, v in uvs for it in (u * width - 10, v * height - 24)],
        "uvs": [it for uv in uvs for it in uv],
        "triangles": [row * 2 + corner for row in range(4) for corner in (0, 1, 3, 0, 3, 2)],
        "weights": [it for pull in pulls for it in pull * 2],
        "slotPose": [1, 0, 0, 1, 0, 0],
        "bonePose": poses,
    }


def animation(name, lengths, tracks, times=0, **rest):
    """Each track has a value for each key: degrees to turn a bone by, or a complex number to move it by."""
    bones = []
    for bone, values in tracks.items():
        moves = any(isinstance(value, complex) for value in values)
        keys = [{"x": value.real, "y": value.imag} if moves else {"rotate": value} for value in values]
        keys = [{"duration": length, "tweenEasing": 0, **key} for length, key in zip(lengths, keys, strict=True)]
        bones.append({"name": bone, "translateFrame" if moves else "rotateFrame": keys})
    return {"name": name, "duration": sum(lengths), "playTimes": times, "bone": bones, **rest}


STRIDE = [4, 0, -4, -3 - 2j, 1 - 3j, 4 - 1j]
ANIMATIONS = [
    animation("idle", [18, 18], {
        "hip": [0, 0.8j], "foot_far": [1 + 0j] * 2, "foot_near": [-1 + 0j] * 2,
        "arm_near": [8, 12], "forearm_near": [-40, -46], "arm_far": [-30, -26], "forearm_far": [-50, -54],
        "cape": [0, 6], "cape_tip": [6, -2],
    }),
    animation("walk", [2, 3, 2, 2, 3, 2], {
        "hip": [1.2j, 0, 0.6j] * 2, "torso": [5] * 6, "foot_near": STRIDE, "foot_far": STRIDE[3:] + STRIDE[:3],
        "arm_near": [30, 15, -5, -15, 0, 20], "forearm_near": [-50] * 6,
        "arm_far": [-45, -38, -28, -22, -30, -40], "forearm_far": [-50] * 6,
        "cape": [24, 30, 26] * 2, "cape_tip": [18, 4, 12] * 2,
    }),
    # It keys only the upper body, so it plays over a walk. In the wind-up, the weapon passes behind the head.
    animation("attack", [5, 2, 2, 3, 0], {
        "torso": [0, -14, 6, 20, 16], "arm_near": [-40, -175, -110, -45, -40],
        "forearm_near": [-60, -30, -15, -5, -8], "hand_near": [10, 50, 60, 30, 28],
    }, times=1, fadeInTime=0.1,
        frame=[{"duration": 8}, {"duration": 4, "events": [{"name": "hit"}]}],
        zOrder={"frame": [{"duration": 3}, {"duration": 4, "zOrder": [SLOTS.index("weapon"), -2]}, {"duration": 5}]}),
]  # fmt: skip


def armature():
    bone_of = {slot: "hand_near" if slot == "weapon" else slot for slot in SLOTS}
    displays = {"cape": [cape()], "weapon": [image(name, "hand_near") for name in ["sword", "axe"]]}
    bones = [
        {"name": name, "length": length, "transform": transform(parent, joint, direction)}
        | ({"parent": parent} if parent else {})
        # What hangs from this hand stays upright.
        | ({"inheritRotation": False, "transform": transform(parent, joint, 90)} if name == "hand_far" else {})
        for name, parent, joint, direction, length in BONES
    ]
    legs = [{"name": side, "bone": f"shin_{side}", "target": f"foot_{side}", "chain": 1} for side in ["far", "near"]]
    return {
        "name": "knight",
        "bone": bones,
        "ik": legs,
        "slot": [{"name": slot, "parent": bone_of[slot]} for slot in SLOTS],
        "skin": [{"slot": [{"name": it, "display": displays.get(it) or [image(it, it)]} for it in SLOTS]}],
        "animation": ANIMATIONS,
    }


def write(name, document):
    (ASSETS / "paperdoll" / name).write_text(json.dumps(document, separators=(",", ":")) + "\n")


sheet = canvas(sum(it.width for it in PICTURES.values()), max(it.height for it in PICTURES.values()))
regions, left = [], 0
for name, picture in PICTURES.items():
    sheet.paste(picture, (left, 0))
    regions.append({"name": name, "x": left, "y": 0, "width": picture.width, "height": picture.height})
    left += picture.width
sheet.save(ASSETS / "paperdoll/knight_tex.png", optimize=True)
part(LANTERN).save(ASSETS / "paperdoll/lantern.png", optimize=True)
write("knight_tex.json", {"imagePath": "knight_tex.png", "SubTexture": regions})
write("knight_ske.json", {"version": "5.5", "frameRate": 24, "armature": [armature()]})
