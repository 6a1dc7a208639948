"""The mount: a plumed running bird."""

from copy import deepcopy

import numpy as np

from palette import color

from .body import LEFT, RIGHT
from .canvas import ONE_ROW_UP, OUTLINE, Canvas, grown, material, turn, vector

PLUMAGE = material("violet", 0, 1, 2, 2)
PINION = material("violet", 1, 2, 3, 3)
DARK_PLUMAGE = material("violet", 0, 1, 1, 2)
BIB = material("stone", 2, 3, 4, 4)
PLUME = material("red", 0, 1, 2, 3)
HORN = material("gold", 0, 1, 2, 3)
SHANK = material("gold", 0, 0, 1, 2)
BLANKET = material("gold", 0, 1, 2, 2)
LEATHER = material("wood", 0, 1, 2, 2)
EYE = {"k": color("ink", 0), "i": color("blue", 1)}

SEAT_ROWS = 21
BREATH = (0, 0, -1, -1)
GALLOP_BOUNCE = (2, 0, -1, 1)
# Seen from behind, the bird looks aside by this yaw, or the rider would hide its whole head.
GLANCE = {135: -22, 180: -58}
# One foot's (ahead, up) through a stride. It lands on frame 1, and the other on frame 5.
STRIDE = ((11, 4), (7, 0), (0, 0), (-7, 0.5), (-13, 5), (-9, 7.5), (-1, 6), (7, 6.5))


def _is_running(pose):
    return pose.wind > 0


def _bounce(pose, delay=0):
    """Rows that the bird rises by, `delay` frames ago."""
    return (GALLOP_BOUNCE if _is_running(pose) else BREATH)[(pose.frame - delay) % 4]


def saddle_point(pose):
    return [0, -SEAT_ROWS - _bounce(pose)]


def draw_mount(pose):
    """Returns the body and the head. They are cut from one drawing, so the neck has no seam."""
    whole = Canvas(pose.yaw)
    centre = vector(0, 0, 17.3) + _bounce(pose) * ONE_ROW_UP
    _legs(whole, pose, centre)
    _trunk(whole, pose, centre)
    _tail(whole, pose, centre)
    _head(whole, pose, centre)
    head_area = whole.showing("head", "beak", "crest")
    # The head carries its own outline over the rider, and is open only where it joins the breast.
    rim = grown(head_area) & ~head_area & ~whole.showing("breast")
    whole.ink().pixels[rim] = OUTLINE
    head_area |= rim
    body, head = whole, deepcopy(whole)
    body.erase(head_area)
    head.erase(~head_area)
    return body, head


def _legs(canvas, pose, centre):
    for side, delay in ((RIGHT, 0), (LEFT, 4)):
        canvas.group(("leg", side))
        ahead, up = STRIDE[pose.frame - delay] if _is_running(pose) else (1 + 1.5 * side, 0)
        hip = centre + (4 * side, -1 + 0.15 * ahead, -3)
        foot = vector(4 * side, ahead, up + 1)
        # A bird's leg bends backwards.
        hock = (hip + foot) / 2 + (0, -2 - 0.2 * up, 0)
        canvas.limb(hip, hock, 3.4, 1.5, DARK_PLUMAGE)
        canvas.limb(hock, foot, 1.2, 1.1, SHANK)
        toe = (1, -3) if ahead < 0 and up > 2 else (4, 0.25 * up)
        for spread in (-1.8, 1.8):
            canvas.limb(foot, foot + (spread, *toe), 1.3, 0.9, SHANK)


def _trunk(canvas, pose, centre):
    canvas.group("trunk")
    canvas.ellipsoid(centre + (0, -1, 0), (8.4, 11.5, 7), PLUMAGE)
    canvas.group("breast")
    canvas.ellipsoid(centre + (0, 5.5, -0.3), (6.6, 6.6, 6.2), PLUMAGE)
    canvas.group("saddle")
    canvas.ellipsoid(centre + (0, -0.5, 2.4), (8.5, 6.4, 5.2), BLANKET)
    canvas.ellipsoid(centre + (0, -0.5, 6.2), (4.6, 5.4, 1.7), LEATHER)
    flap = 2.5 * pose.wind * np.sin(2 * pose.phase)
    for side in (RIGHT, LEFT):
        for feather in range(3):
            canvas.group(("wing", side, feather))
            root = centre + (7.4 * side, 0, -0.5 - 0.8 * feather)
            tip = ((10.5 + 3 * pose.wind) * side, -11 + 2 * feather, 3 - 3.2 * feather + flap)
            canvas.limb(root, centre + tip, 2.6, 1.3, PINION)


def _tail(canvas, pose, centre):
    root = centre + (0, -10, 1.5)
    wag = 1.2 * np.sin(pose.phase)
    for spread, rise in ((-6.5, 1), (6.5, 1), (0, 5)):
        canvas.group(("tail", spread))
        tip = root + (spread + wag, -9 - pose.wind, rise - 2 * pose.wind + _bounce(pose, 1) - _bounce(pose))
        middle = (root + tip) / 2 + (0, 0, 1)
        canvas.limb(root, middle, 2, 2.7, PLUMAGE)
        canvas.limb(middle, tip, 2.6, 1.3, BIB)


def _head(canvas, pose, centre):
    glance = turn(GLANCE.get(pose.yaw, 0))
    nape = centre + (0, 8.5, 2.5)
    # The head follows the body a frame late, as a weight on a long neck would.
    lag = (_bounce(pose, 1) - _bounce(pose)) * ONE_ROW_UP
    skull = nape + glance @ (0, 8 + 2 * pose.wind, 11 - 1.5 * pose.wind) + lag

    def at(*offset):
        return skull + glance @ offset

    canvas.group("head")
    canvas.limb(nape, at(0, -1, -2), 4.2, 3.2, BIB)
    canvas.ellipsoid(skull, (6.1, 6.1, 5.4), BIB)
    for side in (RIGHT, LEFT):
        eye = at(3.9 * side, 2.8, 1.8)
        if canvas.project(eye - skull)[2] > 1:
            canvas.stamp(eye, ["kk", "kk", "ii"], EYE, raised=3)
    canvas.group("beak")
    canvas.limb(at(0, 5.2, -0.4), at(0, 9.8, -1.2), 2.4, 0.9, HORN)
    canvas.group("crest")
    for spread, rise in ((-3.5, 6), (3.5, 6), (0, 8)):
        tip = at(spread, -4 - 2 * pose.wind, rise - pose.wind)
        canvas.limb(at(0.3 * spread, 0.5, 4.8), tip, 1.8, 1, PLUME)
