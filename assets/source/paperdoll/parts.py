"""The doll's parts, and every frame of each with the layer that its depth calls for."""

from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from itertools import product

import numpy as np

from . import gear
from .body import draw_body
from .mount import draw_mount, saddle_point
from .poses import ACTIONS, DIRECTIONS

BODY_LAYER = 4
TIE_DEPTH = 1  # a piece must be nearer than the body by this much to count as in front
CLIPS = tuple(product(ACTIONS, DIRECTIONS))


@dataclass
class Piece:
    id: str
    note: str
    behind: int = BODY_LAYER  # its layer when the body hides it
    in_front: int = BODY_LAYER  # its layer when it hides the body
    prefix: str = ""
    rides: bool = True
    # Both are keyed by clip, with one entry a frame.
    images: dict = field(default_factory=dict)
    layers: dict = field(default_factory=dict)

    def add_clips(self, clips):
        """Takes each clip's canvases, and puts every frame behind the body or in front of it."""
        leads = {clip: list(map(_lead, canvases, _bodies(clip))) for clip, canvases in clips.items()}
        # A direction's loops share one order, since a swap on a near tie reads as flicker.
        loop_leads = Counter()
        for (action, direction), frames in leads.items():
            if action.looping:
                loop_leads[direction] += sum(frames)
        for clip, canvases in clips.items():
            action, direction = clip
            frames = [loop_leads[direction]] * len(canvases) if action.looping else leads[clip]
            self.layers[clip] = tuple(self.in_front if lead > 0 else self.behind for lead in frames)
            self.images[clip] = [canvas.pixels for canvas in canvases]


@dataclass
class Part:
    name: str
    slot: str
    pieces: list
    compact_order: bool = False
    saddle: dict = field(default_factory=dict)


def _lead(canvas, body):
    """Positive when the canvas is nearer than the body over most of their overlap."""
    overlap = canvas.covered & body.covered
    if overlap.any():
        return np.sign(canvas.depth[overlap] - body.depth[overlap] - TIE_DEPTH).sum()
    if canvas.covered.any():
        return np.sign(canvas.depth[canvas.covered].mean() - body.depth[body.covered].mean())
    return 0


def draw_parts():
    body = Piece("b", "Everything else passes above or below this.")
    shield = Piece("s", "Behind the body when its arm is the far one.", behind=2, in_front=5)
    wings = Piece("g", "In front when the hero's back is turned.", behind=1, in_front=8)
    return [
        _worn("body", "body", draw_body, body),
        _weapon("sword", gear.draw_sword, gear.SWORD_REACH, "blue"),
        _weapon("axe", gear.draw_axe, gear.AXE_REACH, "gold", compact_order=True),
        _worn("shield", "offhand", gear.draw_shield, shield),
        _worn("wings", "wings", gear.draw_wings, wings),
        _mount(),
    ]


def _poses(clip):
    action, direction = clip
    return [action.pose(direction, frame) for frame in range(len(action.frame_times))]


@cache
def _bodies(clip):
    return [draw_body(pose) for pose in _poses(clip)]


def _draw_clips(draw):
    return {clip: [draw(pose) for pose in _poses(clip)] for clip in CLIPS}


def _worn(name, slot, draw, piece):
    piece.add_clips(_draw_clips(draw))
    return Part(name, slot, [piece])


def _weapon(name, draw, reach, swoosh_ramp, compact_order=False):
    blades = _draw_clips(draw)
    trails = {
        clip: [gear.draw_swoosh(pose, reach, swoosh_ramp) for pose in _poses(clip)]
        for clip in CLIPS
        if any(pose.trail for pose in _poses(clip))
    }
    for clip in trails:
        for trail, blade, body in zip(trails[clip], blades[clip], _bodies(clip)):
            # A trail curls round the body, so one layer cannot be right for all of it.
            if _lead(trail, body) > 0:
                trail.erase(blade.covered | (body.depth > trail.depth))

    weapon = Piece("w", f"The {name} itself.", behind=3, in_front=7)
    weapon.add_clips(blades)
    swoosh = Piece("e", "Its trail, which only spin has tags for.", behind=2, in_front=6, prefix="swoosh_")
    swoosh.add_clips(trails)
    return Part(name, "weapon", [weapon, swoosh], compact_order)


def _mount():
    trunk = Piece("m", "The bird's body, always under the rider.", behind=0, in_front=0, rides=False)
    head = Piece("h", "Its head and neck.", behind=3, in_front=9, prefix="head_", rides=False)
    mount = Part("mount", "mount", [trunk, head])
    for clip in CLIPS:
        poses = _poses(clip)
        if not poses[0].mounted:
            continue
        faces_viewer = poses[0].yaw < 90
        for piece, canvases in zip(mount.pieces, zip(*map(draw_mount, poses))):
            piece.images[clip] = [canvas.pixels for canvas in canvases]
            piece.layers[clip] = (piece.in_front if faces_viewer else piece.behind,) * len(poses)
        mount.saddle[clip] = [saddle_point(pose) for pose in poses]
    return mount
