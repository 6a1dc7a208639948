//! Three themes: one of each sort of skin.

use proscenium::prelude::*;
use proscenium::ui::NineSlice;

pub const COUNT: usize = 3;

/// Restyles every window, open ones too.
pub fn apply(cx: &mut Context, index: usize) -> Result<()> {
    let mut theme = Theme::default();
    theme.text = theme
        .text
        .size(21.0)
        .font(Font::default().with_fallback(&cx.load("NotoSansSC-subset.otf")?));
    let (mut tea, mut name) = (Color::hex(0x8ccf5e), Color::hex(0x79cbf2));
    match index {
        1 => {
            let slices = NineSlice::new(&cx.load("parchment.png")?, 8.0)?.tiled().scale(3.0);
            theme.skin = Skin::from(slices).padding((28.0, 22.0));
            theme.text.color = Color::hex(0x3f2530);
            theme.accent = Color::hex(0xa82f45);
            theme.muted = Color::hex(0x96593c);
            theme.raised = Color::hex(0xe5a37e);
            theme.sunken = Color::hex(0xfff2a6);
            tea = Color::hex(0x27694a);
            name = Color::hex(0x2f55a8);
        }
        2 => {
            theme.skin =
                Skin::rpg_maker_xp(&cx.load("windowskin.png")?, 2.0)?.padding((26.0, 22.0));
            theme.text = theme.text.shadow((1.0, 2.0), Color::hex(0x14101f));
            theme.raised = Color::hex(0x2f55a8);
            theme.radius = 2.0;
        }
        _ => {}
    }
    // Text names its colours by meaning, so that each theme can make them readable.
    cx.markup_mut().add_color("tea", tea).add_color("name", name).add_color("key", theme.accent);
    cx.set_theme(theme);
    Ok(())
}
