//! Edits to art: importing a sheet, a placed object's properties, and depth lines in libraries.

use std::path::{Path, PathBuf};

use proscenium::history::write_atomically;
use proscenium::prelude::*;

use crate::document::{Document, absolute, leaves};
use crate::draft::{Draft, Page};
use crate::field::FieldKind::{Choice, Flag, Number, Pair, Table, Text, WholePair, Words};
use crate::field::Form;
use crate::node::{Node, Step, below, then};
use crate::orders::Order;

const SHEET: Form = Form {
    title: "form.sheet",
    blank: r#"names = [], size = [0, 0]"#,
    fields: &[
        ("layout", Choice(&["tiles", "autotile", "rows"])),
        ("names", Words),
        ("size", WholePair),
    ],
};

const OBJECT: Form = Form {
    title: "form.object",
    blank: r#"art = "", at = [0, 0]"#,
    fields: &[
        ("art", Text),
        ("name", Text),
        ("type", Text),
        ("at", Pair),
        ("scale", Pair),
        ("rotation", Number),
        ("flip", Choice(&["x", "y", "xy"])),
        ("tint", Text),
        ("visible", Flag(true)),
        ("data", Table),
    ],
};

/// The form that asks how an image is laid out.
pub fn sheet_draft(document: &Document, image: PathBuf) -> Result<Draft> {
    let size = Assets::new().load::<Image>(&image)?.size().as_ivec2();
    let cell = document.map().grid.tile.as_ivec2();
    let is_autotile = size.y == 4 * cell.y && size.x % (3 * cell.x).max(1) == 0;
    let layout = if is_autotile { "autotile" } else { "tiles" };
    let name = image.file_stem().unwrap_or_default().to_string_lossy().replace(' ', "_");
    let mut answers = Node::EMPTY;
    answers.set("layout", Node::Text(layout.into()));
    answers.set("names", Node::List(vec![Node::Text(name)]));
    answers.set("size", Node::pair(cell));
    Ok(Draft::blank(answers, &SHEET, move |answers| Order::Import(image.clone(), answers)))
}

/// Adds a sheet to the map's first library, or to the map if it has none.
pub fn import(document: &mut Document, image: &Path, answers: &Node) -> Result<()> {
    let map = document.as_node()?;
    let library = document.libraries(&map)?.into_iter().next();
    let home = library.clone().map_or_else(|| document.place(), Ok)?;
    let mut file = match &library {
        Some(library) => document.file(library)?.clone(),
        None => map.clone(),
    };
    let size = Assets::new().load::<Image>(image)?.size().as_ivec2();
    let (section, entries) = entries_for(size, answers)?;
    let is_taken = |name: &str| {
        let is_in = |section: &str| file.get(section).is_some_and(|it| it.get(name).is_some());
        ["tilesets", "terrains", "pictures"].into_iter().any(is_in)
    };
    if entries.iter().any(|(name, _)| is_taken(name)) {
        return Err(Error::other("error.name_taken"));
    }
    let source = Node::Text(bring_near(&absolute(image)?, &home, library.is_some())?);
    for (name, mut entry) in entries {
        entry.set("image", source.clone());
        file.put(&[Step::Key(section.into()), Step::Key(name)], entry);
    }
    match library {
        Some(library) => document.edit_files("step.import", vec![(library, file)], Some(map)),
        None => document.edit_files("step.import", Vec::new(), Some(file)),
    }
}

/// The table of a library that a sheet goes into, and its entries there.
fn entries_for(sheet: IVec2, answers: &Node) -> Result<(&'static str, Vec<(String, Node)>)> {
    let cell = answers.get("size").and_then(Node::as_pair).unwrap_or_default();
    if cell.min_element() < 1 || cell.cmpgt(sheet).any() {
        return Err(Error::other("error.sheet_size"));
    }
    let count = sheet / cell;
    let mut names = answers.list("names").iter().filter_map(Node::text).map(String::from);
    let entry = |keys: String| Node::parse_value(&format!(r#"{{ image = "", {keys} }}"#));
    match answers.get("layout").and_then(Node::text) {
        Some("autotile") if count.y != 4 || count.x % 3 != 0 => Err(Error::other("error.autotile")),
        Some("autotile") => {
            let terrain = entry(format!("frames = {}", count.x / 3))?;
            Ok(("terrains", vec![(names.next().unwrap_or_default(), terrain)]))
        }
        Some("rows") if answers.list("names").len() > count.y as usize => {
            Err(Error::other("error.too_many_names"))
        }
        Some("rows") => {
            let picture = |(row, name): (i32, String)| {
                let region = [0, row * cell.y, count.x * cell.x, cell.y];
                let mut picture = entry(format!("region = {region:?}, origin = [0, {}]", cell.y))?;
                if count.x > 1 {
                    picture.set("frames", Node::number(count.x));
                    picture.set("frame_time", Node::number(0.4));
                }
                Ok((name, picture))
            };
            Ok(("pictures", (0..).zip(names).map(picture).collect::<Result<_>>()?))
        }
        _ => {
            let tileset = entry(format!("size = {}", Node::pair(cell)))?;
            Ok(("tilesets", vec![(names.next().unwrap_or_default(), tileset)]))
        }
    }
}

/// An image's path from the file that will name it. A library gets a copy of one from elsewhere, so
/// that its folder stays whole.
fn bring_near(image: &Path, file: &Path, may_copy: bool) -> Result<String> {
    let folder = file.parent().unwrap_or(file);
    let mut image = image.to_owned();
    if may_copy && !image.starts_with(folder) {
        let read = |path: &Path| Assets::new().read(path, |file| Ok(file.bytes().to_vec()));
        let bytes = read(&image)?;
        image = folder.join("art").join(image.file_name().unwrap_or_default());
        if read(&image).is_ok_and(|there| there != bytes) {
            return Err(Error::other("error.image_taken"));
        }
        write_atomically(&image, bytes)?;
    }
    let relative = pathdiff::diff_paths(&image, folder).unwrap_or(image);
    Ok(relative.to_string_lossy().replace('\\', "/"))
}

/// The form of one object, on one of [`Map::leaves`].
pub fn object_draft(document: &Document, layer: usize, item: usize) -> Result<Draft> {
    let map = document.as_node()?;
    let layer = leaves(&map, &[]).into_iter().nth(layer).ok_or(Error::StaleId)?;
    let path = then(&below(&layer, "items"), Step::Index(item));
    let mut draft = Draft::new(map, &OBJECT, Order::Rewrite);
    draft.trail = vec![Page { path, form: &OBJECT, is_new: false }];
    Ok(draft)
}

/// Moves a picture's depth line from this map to the library that the picture is from.
pub fn share_depth_line(document: &mut Document, id: &str) -> Result<()> {
    let picture = [Step::Key("pictures".into()), Step::Key(id.into())];
    let line = below(&picture, "depth_line");
    let mut map = document.as_node()?;
    if map.at(&picture).is_none() {
        return Err(Error::other("error.no_own_line"));
    }
    for path in document.libraries(&map)? {
        let mut library = document.file(&path)?.clone();
        if library.at(&picture).is_none() {
            continue;
        }
        match map.at(&line) {
            Some(points) => library.put(&line, in_whole_pixels(points)),
            None => library.remove(&line),
        }
        // The map's entry goes, unless it differs from the library's in more than that.
        let is_shared = |(key, own): &(String, Node)| {
            let shared = library.at(&then(&picture, Step::Key(key.clone())));
            match (own.text(), shared.and_then(Node::text)) {
                (Some(own), Some(shared)) if key == "image" => own.ends_with(shared),
                _ => shared.map(in_whole_pixels) == Some(in_whole_pixels(own)),
            }
        };
        if map.at(&picture).is_some_and(|own| own.entries().iter().all(is_shared)) {
            map.remove(&picture);
        }
        return document.edit_files("step.share", vec![(path, library)], Some(map));
    }
    Err(Error::other("error.no_library"))
}

fn in_whole_pixels(node: &Node) -> Node {
    match node {
        Node::Plain(number) => Node::Plain(number.trim_end_matches(".0").into()),
        Node::List(items) => Node::List(items.iter().map(in_whole_pixels).collect()),
        _ => node.clone(),
    }
}
