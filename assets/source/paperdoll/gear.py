"""What the hero carries and wears: sword, axe, shield and wings."""

import numpy as np

from palette import color

from .body import FIST_RADIUS, LEFT, RIGHT, SKIN
from .canvas import Canvas, material, turn, unit, vector

GOLD = material("gold", 0, 1, 2, 3)
HAFT = material("wood", 0, 1, 2, 3)
FLIGHT_FEATHER = material("blue", 2, 3, 4, 4)
DOWN = material("stone", 2, 3, 4, 4)

SWORD_REACH = 21
AXE_REACH = 19


class Grip:
    """Places a weapon's (along, across) drawing in the hand, with its flat to the viewer."""

    def __init__(self, pose):
        self.canvas = Canvas(pose.yaw)
        self.hand = pose.hips + pose.weapon_hand
        self.along = pose.blade
        self.across = unit(np.cross(self.canvas.view[2], self.along))

    def at(self, along, across=0):
        return self.hand + along * self.along + across * self.across

    def plate(self, corners, rgba, raised=0.0):
        self.canvas.plate([self.at(*corner) for corner in corners], rgba, raised)

    def finish(self):
        """Leaves a hole for the fist, which must close over the grip even from a lower layer."""
        fist = Canvas()
        fist.view = self.canvas.view
        fist.ellipsoid(self.hand, FIST_RADIUS, SKIN)
        self.canvas.ink().erase(fist.covered)
        return self.canvas


def draw_sword(pose):
    grip = Grip(pose)
    for side, steel in ((1, color("stone", 4)), (-1, color("stone", 3))):
        half = [(3, 0), (3, 1.8 * side), (SWORD_REACH - 3, 1.7 * side), (SWORD_REACH + 0.5, 0)]
        grip.plate(half, steel)
    grip.plate([(3, -0.6), (3, 0.6), (12, 0.4), (12, -0.4)], color("blue", 3), raised=0.1)
    grip.canvas.limb(grip.at(-2.5), grip.at(2), 0.9, 0.9, HAFT)
    grip.canvas.ellipsoid(grip.at(-3), 1.2, GOLD)
    grip.canvas.limb(grip.at(3.2, -3), grip.at(3.2, 3), 1.1, 1.1, GOLD)
    return grip.finish()


def draw_axe(pose):
    grip = Grip(pose)
    grip.canvas.limb(grip.at(-4), grip.at(AXE_REACH - 1.5), 1, 1, HAFT)
    centre = AXE_REACH - 5
    edge = [(-2, 2.4), (-5.2, 4.6), (-2.8, 6.6), (0, 7.2), (2.8, 6.6), (5.2, 4.6), (2, 2.4)]
    cheek = [(-1.8, 0), (-2, 2.6), (-4, 4.1), (0, 5.7), (4, 4.1), (2, 2.6), (1.8, 0)]
    for side in (1, -1):
        faces_up = side * grip.across[2] > 0
        for shape, step, raised in ((edge, 4, 0), (cheek, 2 if faces_up else 1, 0.1)):
            corners = [(centre + along, across * side) for along, across in shape]
            grip.plate(corners, color("stone", step), raised)
    grip.canvas.limb(grip.at(centre - 1), grip.at(centre + 1), 1.5, 1.5, GOLD)
    grip.canvas.ellipsoid(grip.at(-4), 1.3, GOLD)
    return grip.finish()


def draw_swoosh(pose, reach, ramp):
    """The crescent that the weapon's tip has just swept, thinning towards its tail."""
    canvas = Canvas(pose.yaw)
    hand = pose.hips + pose.weapon_hand
    ages = np.linspace(0, 1, 13)

    def swept(age, inset):
        return turn(-age * pose.trail) @ (hand + pose.blade * (reach + 1 - inset * (1 - age**1.5)))

    bands = ((0, 5, color("stone", 4), 240), (5, 10, color(ramp, 3), 225), (10, 14, color(ramp, 2), 190))
    for outer, inner, rgba, alpha in bands:
        for young, old in zip(ages, ages[1:]):
            corners = [swept(young, outer), swept(old, outer), swept(old, inner), swept(young, inner)]
            canvas.plate(corners, (*rgba[:3], alpha))
    return canvas


SHIELD_OUTLINE = np.array([(-5, 5), (0, 6.2), (5, 5), (5, -1), (3, -4.8), (0, -7), (-3, -4.8), (-5, -1)])
SHIELD_EMBLEM = np.array([(0, 3.6), (2.2, 0.3), (0, -3.4), (-2.2, 0.3)])


def draw_shield(pose):
    canvas = Canvas(pose.yaw)
    bearing = (pose.yaw + 15 + 180) % 360 - 180
    shows_face = abs(bearing) <= 90
    # Edge on, the shield would be a sliver, so it turns no further than this from the viewer.
    if shows_face:
        bearing = np.clip(bearing, -38, 38)
    else:
        bearing = np.clip(bearing % 360, 142, 218)
    across, outward, _ = turn(bearing - pose.yaw).T
    centre = pose.hips + pose.shield_hand + 2 * outward

    def plate(corners, rgba, raised):
        canvas.plate([centre + x * across + (0, 0, z) for x, z in corners], rgba, raised)

    field = SHIELD_OUTLINE * (0.74, 0.78)
    plate(SHIELD_OUTLINE, color("stone", 2), 0)
    plate(SHIELD_OUTLINE[[0, 1, 2, 7]], color("stone", 4 if shows_face else 3), 0.1)
    if shows_face:
        plate(field, color("red", 2), 0.2)
        plate(field[1:6], color("red", 1), 0.3)
        plate(SHIELD_EMBLEM, color("gold", 2), 0.4)
    else:
        plate(field, color("wood", 2), 0.2)
        plate([(-3.6, 1), (3.6, 1), (3.6, -0.6), (-3.6, -0.6)], color("wood", 1), 0.3)
    return canvas.ink()


# In the plane of a wing, as (outwards, up) from the shoulder blade.
WING_BONES = ((0, 0), (7, 4), (11, 10))
FLIGHT_FEATHERS = (
    ((11, 10), (19, 13)),
    ((10, 8), (19, 7.5)),
    ((8.5, 6), (16.5, 2.5)),
    ((7, 4), (12.5, -1.5)),
    ((4, 2), (7.5, -3)),
)


# The yaw of the right and the left wing from south round to north, cheated so that neither is edge on.
WING_YAWS = ((-105, 105), (-100, 128), (-78, -122), (58, -100), (98, -98))


def draw_wings(pose):
    canvas = Canvas(pose.yaw)
    eighth = round(pose.yaw / 45) % 8
    if eighth < len(WING_YAWS):
        yaws = WING_YAWS[eighth]
    else:
        yaws = [-yaw for yaw in reversed(WING_YAWS[8 - eighth])]
    tilt = np.radians((7 + 9 * pose.wind) * np.sin(pose.phase))
    beat = np.array([[np.cos(tilt), np.sin(tilt)], [-np.sin(tilt), np.cos(tilt)]])
    for side, yaw in zip((RIGHT, LEFT), yaws):
        plane = beat @ [turn(yaw - pose.yaw) @ vector(0, 1, 0), vector(0, 0, 1)]
        _wing(canvas, side, pose.neck + (2.5 * side, -3.5, -3), plane)
    return canvas.ink()


def _wing(canvas, side, root, plane):
    for index, (quill, tip) in enumerate(FLIGHT_FEATHERS):
        canvas.group((side, index))
        canvas.limb(root + quill @ plane, root + tip @ plane, 2.3, 1.2, FLIGHT_FEATHER)
    canvas.group((side, "arm"))
    shoulder, elbow, wrist = root + WING_BONES @ plane
    canvas.limb(shoulder, elbow, 1.6, 3.2, DOWN)
    canvas.limb(elbow, wrist, 3.2, 2.8, DOWN)
