"""Writes the rig and the parts as TOML, preferring the least specific layer rule that is true."""

from collections import Counter

from .canvas import ORIGIN
from .parts import BODY_LAYER
from .poses import ACTIONS, DIRECTIONS


def write_rig(folder):
    lines = [
        "# The actions that every part of the hero is drawn for. Times are in seconds.",
        "version = 1",
        f"origin = {list(ORIGIN)} # the ground point in an untrimmed frame",
        'slots = ["mount", "wings", "body", "offhand", "weapon"] # the order within one layer',
    ]
    for action in ACTIONS:
        lines += ["", f"[actions.{action.name}]", f"frames = {len(action.frame_times)}"]
        lines.append(f"frame_time = {_one_or_all(action.frame_times)}")
        if action.looping:
            lines.append("looping = true")
        if action.events:
            events = ", ".join(f'{frame} = "{name}"' for frame, name in action.events.items())
            lines.append(f"events = {{ {events} }}")
    _write(folder / "hero.toml", lines)


def write_part(part, folder):
    lines = [
        f"# Higher layers are nearer the viewer. The body is on layer {BODY_LAYER}.",
        "version = 1",
        f'slot = "{part.slot}"',
        f'sheet = "{part.name}.json"',
    ]
    if part.compact_order:
        lines += _order_lines(part)
    for piece in part.pieces:
        lines += _piece_lines(piece, part.compact_order)
    if part.saddle:
        lines += ["", "# Where the rider sits on each frame, from the ground point.", "[points.saddle]"]
        lines += [f"{_clip_name(clip)} = {_one_or_all(points)}" for clip, points in part.saddle.items()]
    _write(folder / f"{part.name}.toml", lines)


def _piece_lines(piece, compact_order):
    steady = {clip: layers[0] for clip, layers in piece.layers.items() if not _varies(layers)}
    default, rules = _steady_rules(steady) if steady else (piece.in_front, {})
    if not compact_order:
        rules |= {_clip_name(clip): list(layers) for clip, layers in piece.layers.items() if _varies(layers)}

    lines = ["", f"# {piece.note}", "[[pieces]]", f'id = "{piece.id}"']
    if piece.prefix:
        lines.append(f'prefix = "{piece.prefix}"')
    lines.append(f"layer = {default}")
    if piece.rides:
        lines.append('attach = "saddle"')
    if rules:
        lines += ["", "[pieces.layers] # exceptions; a list gives one layer a frame"]
        lines += [f"{name} = {layers}" for name, layers in rules.items()]
    return lines


def _steady_rules(layers):
    """A default, then a rule for each direction that differs, then the clips that still do."""
    usual = {
        direction: _commonest(layer for (_, facing), layer in layers.items() if facing == direction)
        for direction in DIRECTIONS
    }
    default = _commonest(usual.values())
    rules = {direction.name: layer for direction, layer in usual.items() if layer != default}
    rules |= {_clip_name(clip): layer for clip, layer in layers.items() if layer != usual[clip[1]]}
    return default, rules


def _order_lines(part):
    lines = [
        "",
        "# Frame-by-frame layers in the compact notation: action_numpad, then for each piece",
        "# `t` and its id, and `c` and one layer digit a frame.",
        'order = """',
    ]
    for clip in part.pieces[0].layers:
        action, direction = clip
        orders = [
            f"t{piece.id} c{''.join(map(str, piece.layers[clip]))}"
            for piece in part.pieces
            if _varies(piece.layers.get(clip, ()))
        ]
        if orders:
            lines.append(f"{action.name}_{direction.numpad} {' '.join(orders)}")
    return lines + ['"""']


def _clip_name(clip):
    action, direction = clip
    return f"{action.name}_{direction.name}"


def _varies(values):
    return any(value != values[0] for value in values)


def _one_or_all(values):
    return list(values) if _varies(values) else values[0]


def _commonest(values):
    return Counter(values).most_common(1)[0][0]


def _write(path, lines):
    path.write_text("\n".join(lines) + "\n")
