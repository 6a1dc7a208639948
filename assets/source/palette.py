"""The one palette that every example is drawn in. Each ramp runs from dark to light."""

RAMPS = {
    "ink": ["#14101f", "#221c35", "#352d4d"],
    "stone": ["#454562", "#62678a", "#8b94b3", "#bcc6da", "#f2f4f7"],
    "wood": ["#3f2530", "#683a33", "#96593c", "#c48a55"],
    "skin": ["#b8705a", "#e5a37e", "#fbd5ac"],
    "red": ["#661f3d", "#a82f45", "#e2524b", "#ff9470"],
    "gold": ["#a8621f", "#e3982b", "#fbcf4f", "#fff2a6"],
    "green": ["#1b4042", "#27694a", "#459c4e", "#8ccf5e", "#cdee8e"],
    "blue": ["#222f66", "#2f55a8", "#428ddb", "#79cbf2", "#c6f2fb"],
    "violet": ["#43276b", "#7440a6", "#ad6bd6", "#e6aef0"],
    # Greens and blues as they look through a mile of air, for backdrops.
    "haze": ["#2c6f72", "#3f8f85", "#5fae96", "#8bcda8", "#b4e3bd"],
    "distance": ["#78a5dc", "#92bde9", "#a0dff7"],
}


def color(ramp, step):
    """One step of a ramp as opaque RGBA."""
    return (*bytes.fromhex(RAMPS[ramp][step][1:]), 255)
