//! Aseprite's blend modes. They are those of CSS, with three more, on straight alpha.

use glam::{DVec3, Vec4};

pub(super) type Rgba = [u8; 4];

pub(super) const LAST_MODE: u16 = 18;

pub(super) fn times(a: u8, b: u8) -> u8 {
    ((u16::from(a) * u16::from(b) + 127) / 255) as u8
}

pub(super) fn blend(mode: u16, below: Rgba, above: Rgba, opacity: u8) -> Rgba {
    let alpha = times(above[3], opacity);
    let plain = over(below, above, alpha);
    if mode == 0 || mode > LAST_MODE || below[3] == 0 || alpha == 0 {
        return plain;
    }
    let rgb = |[r, g, b, _]: Rgba| DVec3::new(r.into(), g.into(), b.into()) / 255.0;
    let mixed = (mix(mode, rgb(below), rgb(above)) * 255.0).round().extend(255.0).as_u8vec4();
    let blended = over(below, mixed.into(), alpha);
    // The mode counts for as much as there is something below, and Aseprite weighs that in twice.
    toward(toward(plain, blended, below[3]), blended, times(below[3], alpha))
}

/// `alpha` takes the place of the upper colour's own.
fn over(below: Rgba, above: Rgba, alpha: u8) -> Rgba {
    if alpha == 0 {
        return below;
    }
    let total = alpha + times(below[3], 255 - alpha);
    let [red, green, blue] = std::array::from_fn(|channel| {
        let (from, to) = (i32::from(below[channel]), i32::from(above[channel]));
        (from + (to - from) * i32::from(alpha) / i32::from(total)) as u8
    });
    [red, green, blue, total]
}

fn toward(from: Rgba, to: Rgba, share: u8) -> Rgba {
    let [from, to] = [from, to].map(|color| Vec4::from(color.map(f32::from)));
    from.lerp(to, f32::from(share) / 255.0).round().as_u8vec4().into()
}

fn mix(mode: u16, below: DVec3, above: DVec3) -> DVec3 {
    match mode {
        12 => with_luminosity(with_saturation(above, saturation(below)), luminosity(below)),
        13 => with_luminosity(with_saturation(below, saturation(above)), luminosity(below)),
        14 => with_luminosity(above, luminosity(below)),
        15 => with_luminosity(below, luminosity(above)),
        _ => {
            DVec3::from([0, 1, 2].map(|channel| mix_channel(mode, below[channel], above[channel])))
        }
    }
}

fn mix_channel(mode: u16, below: f64, above: f64) -> f64 {
    let screen = |a: f64, b: f64| a + b - a * b;
    let hard_light = |a: f64, b: f64| if b < 0.5 { 2.0 * a * b } else { screen(a, 2.0 * b - 1.0) };
    let ratio = |a: f64, b: f64| if a == 0.0 { 0.0 } else { (a / b).min(1.0) };
    match mode {
        1 => below * above,
        2 => screen(below, above),
        3 => hard_light(above, below),
        4 => below.min(above),
        5 => below.max(above),
        6 => ratio(below, 1.0 - above),
        7 => 1.0 - ratio(1.0 - below, above),
        8 => hard_light(below, above),
        9 => soft_light(below, above),
        10 => (below - above).abs(),
        11 => below + above - 2.0 * below * above,
        16 => (below + above).min(1.0),
        17 => (below - above).max(0.0),
        _ => ratio(below, above),
    }
}

fn soft_light(below: f64, above: f64) -> f64 {
    if above <= 0.5 {
        return below - (1.0 - 2.0 * above) * below * (1.0 - below);
    }
    let lifted =
        if below <= 0.25 { ((16.0 * below - 12.0) * below + 4.0) * below } else { below.sqrt() };
    below + (2.0 * above - 1.0) * (lifted - below)
}

fn luminosity(color: DVec3) -> f64 {
    color.dot(DVec3::new(0.3, 0.59, 0.11))
}

fn saturation(color: DVec3) -> f64 {
    color.max_element() - color.min_element()
}

fn with_luminosity(color: DVec3, wanted: f64) -> DVec3 {
    let mut color = color + (wanted - luminosity(color));
    let (least, most) = (color.min_element(), color.max_element());
    if least < 0.0 {
        color = wanted + (color - wanted) * wanted / (wanted - least);
    }
    if most > 1.0 {
        color = wanted + (color - wanted) * (1.0 - wanted) / (most - wanted);
    }
    color
}

fn with_saturation(color: DVec3, wanted: f64) -> DVec3 {
    let range = saturation(color);
    let mut result =
        if range > 0.0 { (color - color.min_element()) * wanted / range } else { DVec3::ZERO };
    // Aseprite leaves red as it was where it ties with green for the least, and artists paint to that.
    if color.x == color.y && color.y <= color.z {
        result.x = color.x;
    }
    result
}
