//! How far sticks and triggers are pushed.

use super::{Device, Pad};
use crate::geom::vec2;

const DEAD_ZONE: f32 = 0.2;
/// Left, right, up and down.
const STICKS: [[Pad; 4]; 2] = [
    [Pad::LeftStickLeft, Pad::LeftStickRight, Pad::LeftStickUp, Pad::LeftStickDown],
    [Pad::RightStickLeft, Pad::RightStickRight, Pad::RightStickUp, Pad::RightStickDown],
];

/// As the devices tell it, with no dead zone.
#[derive(Clone, Default)]
pub(super) struct Tilts(Vec<(Device, Pad, f32)>);

impl Tilts {
    pub fn set(&mut self, device: Device, pad: Pad, value: f32) {
        self.0.retain(|&(known, known_pad, _)| (known, known_pad) != (device, pad));
        if value > 0.0 {
            self.0.push((device, pad, value.min(1.0)));
        }
    }

    pub fn retain(&mut self, keeps: impl Fn(Device) -> bool) {
        self.0.retain(|&(device, ..)| keeps(device));
    }

    /// Each device on which something is pushed past the dead zone, with how hard.
    pub fn strengths(&self, pad: Pad) -> impl Iterator<Item = (Device, f32)> {
        let pushes = self.0.iter().filter(move |&&(_, known, _)| known == pad);
        pushes.filter_map(move |&(device, _, value)| {
            // A stick's dead zone is round, so that it keeps its angle.
            let length = STICKS.iter().find(|ways| ways.contains(&pad)).map_or(value, |ways| {
                let [left, right, up, down] = ways.map(|way| self.value(device, way));
                vec2(left.max(right), up.max(down)).length()
            });
            let strength = ((length - DEAD_ZONE) / (1.0 - DEAD_ZONE)).min(1.0);
            (strength > 0.0).then(|| (device, value / length * strength))
        })
    }

    fn value(&self, device: Device, pad: Pad) -> f32 {
        let found =
            self.0.iter().find(|&&(known, known_pad, _)| (known, known_pad) == (device, pad));
        found.map_or(0.0, |&(.., value)| value)
    }
}
