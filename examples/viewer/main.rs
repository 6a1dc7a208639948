//! Shows a map or a sprite sheet, or exports it through the real renderer.

#[path = "../common/mod.rs"]
mod common;
mod map;
mod sheet;

use std::path::PathBuf;

use proscenium::prelude::*;
use proscenium::ui::Opening;

const PANEL_WIDTH: f32 = 240.0;
const DEFAULT_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/village/village.toml");

#[derive(clap::Args)]
struct Options {
    /// A map (native or Tiled), or a sheet from Aseprite or TexturePacker
    #[arg(default_value = DEFAULT_FILE, hide_default_value = true)]
    file: PathBuf,
    /// Open no window, and draw a map to FILE.png, or frame N of a sheet to DIR/N.png
    #[arg(long, value_name = "FILE.png|DIR")]
    export: Option<PathBuf>,
}

/// Enough of a JSON file to tell a map from a sheet.
#[derive(serde::Deserialize)]
struct Glance {
    orientation: Option<String>,
}

fn main() -> Result<()> {
    common::run_with(|Options { file, export }| {
        let (assets, name) =
            (Assets::new(), file.file_name().unwrap_or_default().display().to_string());
        let is_json =
            file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"));
        let app = App::new(&name);
        if is_json && assets.load::<Handle<Glance>>(file)?.orientation.is_none() {
            let sheet = assets.load(file)?;
            return match export {
                Some(folder) => sheet::export(&sheet, folder).map(|()| None),
                None => Ok(Some(app.screen(move |cx| sheet::SheetViewer::open(cx, sheet, &name)))),
            };
        }
        let map = assets.load(file)?;
        match export {
            Some(path) => map::export(map, path).map(|()| None),
            None => Ok(Some(app.screen(move |cx| map::MapViewer::open(cx, &map, &name)))),
        }
    })
}

/// The panel at the left: the file's name, a line of facts, and a list.
fn open_panel(
    cx: &mut Context,
    name: &str,
    facts: String,
    list: impl IntoElement,
    takes_keys: bool,
) -> Result<()> {
    let content = Element::column()
        .gap(6.0)
        .child(Label::new(Phrase::plain(name)).tone(Tone::Accent).bold().shrink_to_fit())
        .child(Label::new(facts).tone(Tone::Muted).text_size(15.0))
        .child(list.grow());
    let window = Window::new(content)
        .place(Place::LEFT)
        .width(PANEL_WIDTH)
        .fill_height()
        .opening(Opening::Instant);
    cx.open(if takes_keys { window.focused() } else { window }).map(drop)
}
