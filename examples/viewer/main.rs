//! Shows a map, a sprite sheet or a skeleton, or exports it through the real renderer.

#[path = "../common/mod.rs"]
mod common;
mod map;
mod sheet;
#[cfg(feature = "skeleton")]
mod skeleton;

use std::path::{Path, PathBuf};

use proscenium::prelude::*;
use proscenium::ui::Opening;

const PANEL_WIDTH: f32 = 240.0;
const DEFAULT_FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/village/village.toml");

#[derive(clap::Args)]
struct Options {
    /// A map (native, Tiled or LDtk), a sheet from Aseprite or TexturePacker, or DragonBones' NAME_ske.json
    #[arg(default_value = DEFAULT_FILE, hide_default_value = true)]
    file: PathBuf,
    /// Open no window, and draw a map to FILE.png, or frame N of a sheet to DIR/N.png
    #[arg(long, value_name = "FILE.png|DIR")]
    export: Option<PathBuf>,
    /// Which level of an LDtk project
    #[arg(long, value_name = "NAME")]
    level: Option<String>,
    /// Open no window, and print a skeleton's pose for each line {"armature", "animation", "time"} of the input
    #[arg(long)]
    poses: bool,
}

/// Enough of a JSON file to tell what it holds.
#[derive(serde::Deserialize)]
struct Glance {
    orientation: Option<String>,
    armature: Option<serde::de::IgnoredAny>,
}

enum Subject {
    Map,
    Sheet,
    Skeleton,
}

fn subject_of(assets: &Assets, file: &Path) -> Result<Subject> {
    // A part, as in `hero.aseprite#Hair`, follows the extension.
    let name = file.to_string_lossy().to_lowercase();
    let has = |ending: &str| name.ends_with(ending) || name.contains(&format!("{ending}#"));
    if has(".ase") || has(".aseprite") {
        return Ok(Subject::Sheet);
    }
    if !has(".json") {
        return Ok(Subject::Map);
    }
    Ok(match *assets.load::<Handle<Glance>>(file)? {
        Glance { armature: Some(_), .. } => Subject::Skeleton,
        Glance { orientation: Some(_), .. } => Subject::Map,
        _ => Subject::Sheet,
    })
}

fn main() -> Result<()> {
    common::run_with(open)
}

fn open(Options { file, export, level, poses }: &Options) -> Result<Option<App>> {
    let assets = Assets::new();
    let name = file.file_name().unwrap_or_default().display().to_string();
    let app = App::new(&name);
    match subject_of(&assets, file)? {
        Subject::Map | Subject::Sheet if *poses => Err(Error::other("only a skeleton has poses")),
        Subject::Map => {
            let part = level.as_ref().map(|level| format!("{}#{level}", file.display()).into());
            let map = assets.load(part.as_ref().unwrap_or(file))?;
            match export {
                Some(path) => map::export(map, path).map(|()| None),
                None => Ok(Some(app.screen(move |cx| map::MapViewer::open(cx, &map, &name)))),
            }
        }
        Subject::Sheet => {
            let sheet = assets.load(file)?;
            match export {
                Some(folder) => sheet::export(&sheet, folder).map(|()| None),
                None => Ok(Some(app.screen(move |cx| sheet::SheetViewer::open(cx, sheet, &name)))),
            }
        }
        #[cfg(not(feature = "skeleton"))]
        Subject::Skeleton => Err(Error::other("build the viewer with the feature `skeleton`")),
        #[cfg(feature = "skeleton")]
        Subject::Skeleton if *poses => skeleton::print_poses(&assets, file).map(|()| None),
        #[cfg(feature = "skeleton")]
        Subject::Skeleton => {
            let armature = assets.load(file)?;
            Ok(Some(app.screen(move |cx| skeleton::SkeletonViewer::open(cx, armature, &name))))
        }
    }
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

/// Shows a rectangle of the world as large as it fits beside the panel.
fn fit_camera(cx: &mut Context, bounds: Rect) {
    let area = Rect { min: vec2(PANEL_WIDTH + 16.0, 0.0), max: cx.stage().size() };
    let fit = ((area.size() - 32.0) / bounds.size()).min_element();
    let camera = cx.camera_mut();
    (camera.area, camera.zoom) =
        (Area::Fixed(area), if fit >= 1.0 { fit.floor() } else { fit.max(0.01) });
    camera.set_position(bounds.center());
    camera.cut();
}
