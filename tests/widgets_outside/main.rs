//! Builds the source of the built-in widgets outside the crate, where only the public API can be
//! reached. So a game's own widget can do all that they do.

// The widgets' own paths start from these.
use proscenium::{Result, anim, game, geom, input, paint, scene, text};

mod color {
    pub use proscenium::Color;
}

#[allow(dead_code, unused_imports, reason = "the library uses parts that this does not")]
#[path = "../../src/ui"]
mod ui {
    pub use proscenium::ui::*;

    pub mod widgets;
}

#[test]
fn a_copy_of_the_slider_works_as_the_original_does() -> Result<()> {
    use proscenium::prelude::{App, Harness, IntoElement, Key, Window};
    use ui::widgets::Slider;

    let mut game = Harness::new(App::new("Copy"))?;
    let slider = Slider::new(0.0..=10.0, 5.0).step(1.0).named("slider");
    let window = game.context().open(Window::new(slider).focused())?;
    game.ticks(20)?;
    game.press(Key::Right)?;
    let slider = game.context().find_in(window, "slider")?;
    assert_eq!(game.context().widget::<Slider>(slider)?.value, 6.0);
    Ok(())
}
