//! A second player: who steers which fox, and the split screen.

use proscenium::input::{Bindings, Device, Player};
use proscenium::prelude::*;

/// The width of the line between the two halves, as a share of the screen's.
const SEAM: f32 = 2.0 / 320.0;

/// The game's state while two play. It outlasts the level's screen, so they can start again together.
#[derive(Clone)]
pub struct Pair(pub Option<[Player; 2]>);

/// The two players, if `join` has just been pressed.
pub fn joining(input: &Input) -> Option<[Player; 2]> {
    let second = input.joining("join", &[])?;
    if second.devices() == [Device::Keyboard] {
        let arrows = half_keyboard([Key::Left, Key::Right, Key::Down, Key::Up]);
        let letters = half_keyboard([Key::A, Key::D, Key::S, Key::W]);
        return Some([arrows, letters]);
    }
    // The first player keeps every other device.
    let pads = input.pads().iter().map(|&pad| Device::Pad(pad));
    let other_pads = pads.filter(|pad| !second.devices().contains(pad));
    let first = Player::new(other_pads.chain([Device::Keyboard, Device::Touch]));
    Some([first, second])
}

fn half_keyboard(keys: [Key; 4]) -> Player {
    let mut bindings = Bindings::empty();
    for (action, key) in ["left", "right", "down", "jump"].into_iter().zip(keys) {
        bindings.bind(action, key);
    }
    Player::new([Device::Keyboard]).with_bindings(bindings)
}

/// Narrows the world's view to the left half, and returns a copy of it on the right.
pub fn split_screen(cx: &mut Context) -> ViewId {
    let width = (1.0 - SEAM) / 2.0;
    let mut right = View::new(cx.scene().id());
    right.camera = cx.camera().clone();
    right.camera.area = Area::Fraction(Rect::new(1.0 - width, 0.0, width, 1.0));
    cx.camera_mut().area = Area::Fraction(Rect::new(0.0, 0.0, width, 1.0));
    cx.stage_mut().add_view(right)
}
