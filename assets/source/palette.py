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
    # The tower's masonry. Steps 1 to 3 lie close together, for floors that stay in the background.
    "cellar": ["#241d24", "#383033", "#433a3a", "#4c4341", "#675c53", "#8b7f6b", "#aa9e84", "#cfc4a3"],
    "frost": ["#182046", "#26355c", "#2c3f69", "#334975", "#4a74ab", "#78a9d6", "#a4d0ec", "#e0f5fb"],
    "forge": ["#14101f", "#281a22", "#332229", "#3c292e", "#453c4e", "#5f5567", "#7a6e80", "#a4929c"],
    # Greens and blues as they look through a mile of air, for backdrops.
    "haze": ["#2c6f72", "#3f8f85", "#5fae96", "#8bcda8", "#b4e3bd"],
    "distance": ["#78a5dc", "#92bde9", "#a0dff7"],
}


def color(ramp, step):
    """One step of a ramp as opaque RGBA."""
    return (*bytes.fromhex(RAMPS[ramp][step][1:]), 255)
