"""The hero's actions: their timing, and the pose on every frame."""

from dataclasses import dataclass, field
from typing import Callable, NamedTuple

import numpy as np

from .canvas import ONE_ROW_UP, turn, unit, vector


class Direction(NamedTuple):
    name: str
    numpad: int
    yaw: int
    # These are cheated for each view, so that the gear shows and hides nobody's face.
    blade: tuple
    mounted_blade: tuple
    shield_hand: tuple


DIRECTIONS = (
    Direction("south", 2, 0, (-0.75, 0.1, 0.75), (-0.8, 0.1, 0.5), (7, 4, 3)),
    Direction("southeast", 3, 45, (-0.6, -0.55, 0.7), (-0.6, -0.55, 0.7), (6.5, 5, 2)),
    Direction("east", 6, 90, (-0.1, 0.9, 0.3), (-0.3, 0.8, -0.4), (3, 7.5, 2)),
    Direction("northeast", 9, 135, (-0.65, 0.5, 0.4), (-0.8, 0.4, -0.2), (8, -2, 2)),
    Direction("north", 8, 180, (-0.9, 0.1, 0.2), (-0.9, 0, -0.1), (7, 3, 2.5)),
)


@dataclass
class Pose:
    """The hands are measured from the hips, and the other points from the ground point."""

    yaw: float
    frame: int
    frames: int
    hips: np.ndarray
    feet: tuple  # right, left
    weapon_hand: np.ndarray
    shield_hand: np.ndarray
    blade: np.ndarray
    lean: float = 0  # how far the neck is ahead of the hips
    wind: float = 0  # 0 lets the scarf hang and 1 streams it out
    trail: float = 0  # degrees of swoosh behind the blade
    mounted: bool = False

    @property
    def phase(self):
        """Radians through the action."""
        return 2 * np.pi * self.frame / self.frames

    @property
    def neck(self):
        return self.hips + (0, self.lean, 8.5)


STANDING_HIPS = vector(0, 0, 7.5)
SEATED_HIPS = vector(0, 0, 1.7)
STIRRUPS = (vector(-7.6, 2.5, -6), vector(7.6, 2.5, -6))
BREATH = (0, 0, -1, -1)


def idle(direction, frame):
    # The hands sink a frame after the chest, which makes the breath look soft.
    hand_lag = (BREATH[frame - 1] - BREATH[frame]) * ONE_ROW_UP
    return Pose(
        yaw=direction.yaw,
        frame=frame,
        frames=4,
        hips=STANDING_HIPS + BREATH[frame] * ONE_ROW_UP,
        feet=(vector(-3, -0.8, 0), vector(3, 0.8, 0)),
        weapon_hand=vector(-7.4, 1.5, 3.2) + hand_lag,
        shield_hand=direction.shield_hand + hand_lag,
        blade=unit(direction.blade),
    )


# One foot's (ahead, up) through a stride. It lands on frame 1, and the other on frame 5.
STRIDE = ((6.5, 2.6), (4, 0), (0, 0), (-4.5, 0.6), (-7.5, 4), (-6, 5.5), (-1, 4), (4.5, 4))
RUN_BOUNCE = (2, 0, -1, 1)


def run(direction, frame):
    swing = np.cos(frame * np.pi / 4)
    return Pose(
        yaw=direction.yaw,
        frame=frame,
        frames=8,
        hips=STANDING_HIPS + RUN_BOUNCE[frame % 4] * ONE_ROW_UP,
        feet=(vector(-2.5, *STRIDE[frame]), vector(2.5, *STRIDE[frame - 4])),
        weapon_hand=vector(-7.4, 1.5 - 3.2 * swing, 3.4 - 0.6 * swing),
        shield_hand=direction.shield_hand + vector(0, 1.5 + 1.5 * swing, 0.6 * swing),
        blade=unit(direction.blade + vector(0, 0, -0.14 * swing)),
        lean=2,
        wind=1,
    )


SPIN_HOP = (-2, -1, 0, 1, 2, 2, 1, 0, -1)
SPIN_TRAIL = (0, 70, 120, 160, 190, 190, 190, 160, 70)
# The yaw of the hand and of the blade for each eighth of a turn from south. The blade skips the
# angles at which it would point at or away from the viewer, and crosses the body instead.
SPIN_ARM = ((-5, -82), (28, -58), (-5, 52), (55, 84), (115, 112), (165, 135), (200, 225), (262, 255))


def spin(direction, frame):
    hop = SPIN_HOP[frame] * ONE_ROW_UP
    yaw = direction.yaw + 45 * frame
    hand_yaw, blade_yaw = SPIN_ARM[yaw // 45 % 8]
    airborne = np.maximum(hop, 0)
    return Pose(
        yaw=yaw,
        frame=frame,
        frames=9,
        hips=STANDING_HIPS + hop,
        feet=(vector(-3.6, -1.5, 0) + 1.5 * airborne, vector(3.6, 1.5, 0) + airborne),
        weapon_hand=turn(hand_yaw - yaw) @ vector(0, 7.5, 5),
        shield_hand=vector(8, 0, 4),
        blade=turn(blade_yaw - yaw) @ unit((0, 1, 0.12)),
        wind=1 if 0 < frame < 8 else 0.4,
        trail=SPIN_TRAIL[frame],
    )


def sit(direction, frame):
    return _mounted(direction, frame, frames=4, lean=0, wind=0)


def ride(direction, frame):
    return _mounted(direction, frame, frames=8, lean=2, wind=1)


def _mounted(direction, frame, frames, lean, wind):
    jolt = vector(0, 0, 0.9 * wind * np.sin(frame * np.pi / 2))
    return Pose(
        yaw=direction.yaw,
        frame=frame,
        frames=frames,
        hips=SEATED_HIPS,
        feet=STIRRUPS,
        weapon_hand=vector(-7.6, 1.5, 4) + jolt,
        shield_hand=direction.shield_hand + vector(1, 0, 1) + jolt,
        blade=unit(direction.mounted_blade + 0.08 * jolt),
        lean=lean,
        wind=wind,
        mounted=True,
    )


@dataclass(eq=False)
class Action:
    name: str
    pose: Callable
    frame_times: tuple  # seconds
    looping: bool = True
    events: dict = field(default_factory=dict)


FOOTFALLS = {1: "step", 5: "step"}
ACTIONS = (
    Action("idle", idle, (0.2,) * 4),
    Action("run", run, (0.08,) * 8, events=FOOTFALLS),
    Action("spin", spin, (0.12,) + (0.06,) * 7 + (0.14,), looping=False, events={4: "hit"}),
    Action("sit", sit, (0.22,) * 4),
    Action("ride", ride, (0.07,) * 8, events=FOOTFALLS),
)
