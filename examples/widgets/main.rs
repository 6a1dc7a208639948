//! Every widget, and a hand of cards to drag and drop. Tab, the arrows and Enter reach the widgets too.
//!
//! The menu switches between six languages. The translations are model-made, and no native speaker
//! has checked them.

mod cards;
#[path = "../common/mod.rs"]
mod common;
mod gallery;
mod languages;
#[cfg(test)]
mod tests;

use proscenium::prelude::*;

fn main() -> Result<()> {
    common::run(app)
}

fn app() -> App {
    let app = App::new("Widgets").size(1040, 660).scaling(Scaling::Letterbox);
    app.assets(common::assets("")).icon("widgets/icon.png").setup(languages::load).screen(|cx| {
        languages::open_menu(cx)?;
        gallery::open(cx)?;
        cards::deal(cx)
    })
}
