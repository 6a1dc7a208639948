"""The hero: a red-haired squire in a blue tunic and a long gold scarf."""

import numpy as np

from palette import color

from . import heads
from .canvas import Canvas, material, vector

TUNIC = material("blue", 0, 1, 2, 2)
SLEEVE = material("blue", 0, 1, 2, 3)
BREECHES = material("stone", 1, 2, 3, 4)
BOOT = material("wood", 0, 1, 2, 3)
BELT = material("wood", 0, 0, 1, 1)
SKIN = material("skin", 0, 1, 2, 2)
SCARF = material("gold", 0, 1, 2, 2)
FIST_RADIUS = 1.8
RIGHT, LEFT = -1, 1


def draw_body(pose):
    canvas = Canvas(pose.yaw)
    for side, foot in zip((RIGHT, LEFT), pose.feet):
        behind_mount = pose.mounted and canvas.project((side, 0, 0))[2] < -0.1
        if not behind_mount:
            _leg(canvas, pose, side, foot)
    _torso(canvas, pose)
    _arm(canvas, pose, RIGHT, pose.hips + pose.weapon_hand)
    _arm(canvas, pose, LEFT, pose.hips + pose.shield_hand)
    _scarf(canvas, pose)
    canvas.group("head")
    canvas.stamp(pose.neck + (0, 0, 9.2), heads.head(pose.yaw), heads.LEGEND, raised=2)
    return canvas.ink()


def _leg(canvas, pose, side, foot):
    canvas.group(("leg", side))
    hip = pose.hips + (2.3 * side, 0, -0.5)
    ankle = foot + (0, 0, 1.7)
    if pose.mounted:
        knee = vector(6.6 * side, 3, -0.3)
    else:
        knee = (hip + ankle) / 2 + (0, 0.45 * foot[2], 0)
    canvas.limb(hip, knee, 2, 1.7, BREECHES)
    canvas.limb(knee, ankle, 1.6, 1.5, BREECHES)
    canvas.limb(ankle + 0.35 * (knee - ankle), ankle, 1.9, 1.8, BOOT)
    toe_drop = 0.4 * foot[2] if foot[1] < -2 else 0.3
    canvas.limb(ankle, ankle + (0, 1.8 - toe_drop, -toe_drop), 1.8, 1.7, BOOT)


def _torso(canvas, pose):
    canvas.group("torso")
    waist = pose.hips + (0, 0.3 * pose.lean, 2.4)
    canvas.ellipsoid(pose.hips + (0, 0, 0.7), (5.1, 4.1, 2.4), TUNIC)
    canvas.ellipsoid(pose.hips + (0, 0.6 * pose.lean, 4.6), (4.4, 3.5, 4.6), TUNIC)
    canvas.ellipsoid(waist, (4.9, 4.1, 1.2), BELT)
    canvas.stamp(waist + (0, 4, 0), ["gg"], {"g": color("gold", 2)}, raised=1)


def _arm(canvas, pose, side, hand):
    canvas.group(("arm", side))
    shoulder = pose.neck + (4.2 * side, -0.2 * pose.lean, -2)
    elbow = (shoulder + hand) / 2 + (0.4 * side, -0.5, -0.3)
    canvas.limb(shoulder, elbow, 2, 1.6, SLEEVE)
    canvas.limb(elbow, hand, 1.3, 1.3, SKIN)
    canvas.ellipsoid(hand, FIST_RADIUS, SKIN)


def _scarf(canvas, pose):
    canvas.group("scarf")
    canvas.ellipsoid(pose.neck + (0, 0.3, -0.3), (5, 4.5, 1.7), SCARF)
    hanging, streaming = vector(0.5, -0.8, -2), vector(0.5, -2.9, 0.1)
    step = hanging + pose.wind * (streaming - hanging)
    ripples = 2 if pose.wind > 0.5 else 1
    point = pose.neck + (0.5, -4, -0.3)
    for link, radius in enumerate((1.4, 1.6, 1.6, 1.2)):
        wave = np.sin(ripples * pose.phase - 1.7 * link)
        following = point + step + wave * vector(0.6 + 0.6 * pose.wind, -0.3, 1.9 * pose.wind)
        canvas.limb(point, following, 1.5, radius, SCARF)
        point = following
