//! Converts a mota-js 2.x project into a tower. No JavaScript is run: the template's stock items and the
//! usual one-line effects are recognised, and all else goes into a report.
//!
//! `project` reads the files. `things` makes blocks, items and monsters as they are met, and `floors` the
//! maps. `commands` translates events, with `script` for their JavaScript and `text` for their words.

mod commands;
mod floors;
mod fractions;
mod monsters;
mod project;
mod report;
mod rules;
mod script;
mod text;
mod things;
mod writing;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use proscenium::history::write_atomically;
use proscenium::prelude::*;
use serde_json::{Map, Value, json};

use self::project::Project;
use self::report::Report;

/// The side of a cell in mota-js.
const SIDE: u32 = 32;
const BLANK: &str = "art/blank.png";

/// A conversion under way.
struct Import<'a> {
    project: &'a Project,
    report: Report,
    foresight: Foresight,
    tables: Tables,
    /// Those that `tower.toml` gets.
    events: Vec<Value>,
    /// Each by its name among the sounds.
    sounds: Map<String, Value>,
    /// From the project to the tower.
    copies: BTreeMap<PathBuf, PathBuf>,
    flags_read: BTreeSet<String>,
    flags_set: BTreeSet<String>,
}

/// What the first of the two passes finds out for the second.
#[derive(Default)]
struct Foresight {
    /// The cells that events put things on.
    changing_cells: BTreeSet<(String, [i64; 2])>,
    /// The stats that events may make a fraction of, such as `status:atk`.
    fractional: BTreeSet<String>,
}

#[derive(Default)]
struct Tables {
    pictures: Map<String, Value>,
    terrains: Map<String, Value>,
    blocks: Map<String, Value>,
    items: Map<String, Value>,
    monsters: Map<String, Value>,
    shops: Map<String, Value>,
    names: Map<String, Value>,
}

/// Returns a line that sums it up.
pub fn import(from: &Path, out: &Path) -> Result<String> {
    crate::authoring::expect_empty(out)?;
    let project = Project::read(from)?;
    let mut first = Import::new(&project, Foresight::default());
    first.convert();
    let mut import = Import::new(&project, first.foresight);
    for (name, text) in import.convert() {
        write_atomically(out.join(name), text)?;
    }
    for (from, to) in &import.copies {
        let bytes = std::fs::read(from).map_err(|error| Error::file(from, error))?;
        write_atomically(out.join(to), bytes)?;
    }
    Pixels::from_fn((SIDE, SIDE), |_, _| [0; 4])?.save_png(out.join(BLANK))?;
    write_atomically(out.join("report.md"), import.report.to_string())?;

    crate::data::Tower::load(&Assets::new(), out)?;
    Ok(format!(
        "Imported {} floors. Fights follow the template's rules, whatever functions.js says.\n\
         {} things were left out: see {}",
        project.floors.len(),
        import.report.count(),
        out.join("report.md").display()
    ))
}

impl<'a> Import<'a> {
    fn new(project: &'a Project, foresight: Foresight) -> Self {
        let (report, tables, events, sounds, copies, flags_read, flags_set) = Default::default();
        Self { project, report, foresight, tables, events, sounds, copies, flags_read, flags_set }
    }

    /// The tower's text files, by name.
    fn convert(&mut self) -> Vec<(String, String)> {
        let mut files = Vec::new();
        for (id, floor) in &self.project.floors {
            files.push((format!("maps/{id}.toml"), self.map(id, floor)));
            files.push((format!("floors/{id}.toml"), writing::document(1, &self.floor(id, floor))));
        }
        files.push((
            "tower.toml".into(),
            writing::document(crate::data::Rules::NEWEST_VERSION, &self.rules()),
        ));
        let Tables { pictures, terrains, blocks, items, monsters, shops, .. } = &self.tables;
        let library = json!({ "pictures": pictures, "terrains": terrains });
        files.push(("library.toml".into(), writing::document(1, &library)));
        for (name, table) in
            [("blocks", blocks), ("items", items), ("monsters", monsters), ("shops", shops)]
        {
            files.push((format!("{name}.toml"), writing::document(1, &table.clone().into())));
        }
        files
    }

    /// Has one of the project's files copied, if it is there. Returns its path in the tower.
    fn copy(&mut self, folder: &str, name: &str, into: &str) -> Option<String> {
        let name = self.project.real_name(name);
        let name = Path::new(name).file_name()?.to_str()?;
        let from = Some(self.project.root.join(folder).join(name)).filter(|it| it.is_file())?;
        let to = format!("{into}/{folder}/{name}");
        self.copies.insert(from, to.clone().into());
        Some(to)
    }

    /// Returns the name that it has in the tower.
    fn sound(&mut self, folder: &str, name: &str) -> Option<String> {
        let is_readable =
            |it: &&str| [".ogg", ".mp3", ".wav"].iter().any(|end| it.to_lowercase().ends_with(end));
        let name = Some(self.project.real_name(name)).filter(is_readable)?;
        let path = self.copy(folder, name, "sounds")?;
        self.sounds.insert(name.into(), path.into());
        Some(name.into())
    }
}
