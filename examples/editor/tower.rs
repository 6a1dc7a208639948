//! A map that is a floor of a magic tower, which has files of actors, monsters and items beside it.

mod forms;
mod trial;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use proscenium::map::{Art, Content, MapLayer};
use proscenium::prelude::*;

pub use self::trial::Trial;
use crate::document::{Document, absolute};
use crate::draft::Draft;
use crate::files::{Files, create_if_missing};
use crate::form::is_id;
use crate::node::{Node, Step, below, then};
use crate::orders::Order;

/// The files that have a button each.
pub const TABLES: [&str; 6] = ["floor", "tower", "monsters", "items", "blocks", "shops"];
/// The longest side that the game takes.
const MAX_SIDE: i32 = 256;
/// The version of `tower.toml` that a new tower gets.
const VERSION: i32 = 2;

/// The file `maps/ID.toml` in a tower's folder.
#[derive(Clone)]
pub struct Floor {
    pub folder: PathBuf,
    pub id: String,
}

/// An actor or an event, to be shown on its cell.
pub struct Mark {
    pub cell: IVec2,
    pub look: Option<Art>,
    pub is_actor: bool,
}

/// What can be opened at a cell.
#[derive(Clone)]
pub enum Topic {
    /// An item of the floor's `actors` or `events`.
    Listed(&'static str, usize),
    New(&'static str, IVec2),
    /// An id in one of the [`TABLES`].
    Defined(&'static str, String),
    Whole(&'static str),
}

impl Floor {
    pub fn of(document: &Document) -> Option<Self> {
        let path = document.path.as_ref()?;
        let folder = path.parent().filter(|folder| folder.ends_with("maps"))?.parent()?;
        let id = path.file_stem()?.to_string_lossy().into();
        let is_tower = document.canvas.files.exists(&folder.join("tower.toml"));
        is_tower.then(|| Self { folder: folder.into(), id })
    }

    fn path_of(&self, table: &str) -> PathBuf {
        let name = if table == "floor" { format!("floors/{}", self.id) } else { table.into() };
        self.folder.join(name + ".toml")
    }

    /// The game wants every file, even an empty one.
    pub fn create_missing_files(&self) -> Result<()> {
        let mut tables = TABLES.into_iter().chain(["library"]);
        tables.try_for_each(|table| create_if_missing(&self.path_of(table)))
    }

    /// For a floor that has been saved under a new name: it gets the other's events, and a place on top.
    pub fn copy_from(&self, other: &Self, document: &mut Document) -> Result<()> {
        let events = document.file(&other.path_of("floor"))?.clone();
        let files = &mut document.canvas.files;
        *files.get(&self.path_of("floor"))? = events;
        let (rules, id) = (files.get(&self.path_of("tower"))?, Node::Text(self.id.clone()));
        if !rules.list("floors").contains(&id) {
            rules.push(&below(&[], "floors"), id);
        }
        files.save()
    }

    pub fn marks(&self, document: &mut Document, assets: &Assets) -> Result<Vec<Mark>> {
        let file = document.file(&self.path_of("floor"))?.clone();
        let mark = |node: &Node, is_actor| {
            let look = node.list("pages").iter().find_map(|page| page.get("look")?.text());
            let look = look.and_then(|id| document.map().art(assets, id).ok());
            Some(Mark { cell: node.get("at")?.as_pair()?, look, is_actor })
        };
        let actors = file.list("actors").iter().filter_map(|actor| mark(actor, true));
        let events = file.list("events").iter().filter_map(|event| mark(event, false));
        Ok(actors.chain(events).collect())
    }

    /// The cells with a solid block on them. Doors and monsters give way in play, so they are left out.
    pub fn walls(&self, document: &mut Document) -> Result<Vec<IVec2>> {
        let blocks = document.file(&self.path_of("blocks"))?.entries();
        let solid =
            blocks.iter().filter(|(_, block)| block.get("solid").is_some_and(Node::is_true));
        let solid: BTreeSet<_> = solid.map(|(id, _)| id.clone()).collect();
        let map = document.map();
        let is_wall = |&cell: &IVec2| ids_at(map, cell).any(|id| solid.contains(id));
        Ok(map.area.cells().filter(is_wall).collect())
    }

    pub fn topics(&self, document: &mut Document, cell: IVec2) -> Result<Vec<(Phrase, Topic)>> {
        let mut topics = Vec::new();
        let file = document.file(&self.path_of("floor"))?;
        for list in ["actors", "events"] {
            for (index, node) in file.list(list).iter().enumerate() {
                if node.get("at").and_then(Node::as_pair) == Some(cell) {
                    let name = node.get("name").and_then(Node::text).unwrap_or_default();
                    let text = Phrase::key(format!("cell.{list}")).with("name", name);
                    topics.push((text, Topic::Listed(list, index)));
                }
            }
        }
        for id in ids_at(document.map(), cell).map(String::from).collect::<Vec<_>>() {
            let mut tables = vec!["monsters", "items", "blocks"];
            let mut defines = |table: &&str| {
                document.file(&self.path_of(table)).is_ok_and(|file| file.get(&id).is_some())
            };
            // What no table has yet may become any of the three.
            if let Some(table) = tables.iter().copied().find(&mut defines) {
                tables = vec![table];
            }
            for table in tables {
                let text = Phrase::key(format!("cell.{table}")).with("name", &id);
                topics.push((text, Topic::Defined(table, id.clone())));
            }
        }
        topics.push((Phrase::key("cell.new_actor"), Topic::New("actors", cell)));
        topics.push((Phrase::key("cell.new_event"), Topic::New("events", cell)));
        Ok(topics)
    }

    pub fn draft(&self, document: &mut Document, topic: Topic) -> Result<Draft> {
        let table = match topic {
            Topic::Defined(table, _) | Topic::Whole(table) => table,
            Topic::Listed(..) | Topic::New(..) => "floor",
        };
        let path = self.path_of(table);
        let file = document.file(&path)?.clone();
        let done = move |file| Order::Refile(path.clone(), file);
        let mut draft = Draft::new(file, forms::of_file(table), done);
        match topic {
            Topic::Whole(_) => {}
            Topic::Listed(list, index) => {
                draft.enter(then(&below(&[], list), Step::Index(index)), forms::of_entry(list))?;
            }
            Topic::New(list, cell) => {
                draft.add(&below(&[], list), forms::of_entry(list))?;
                draft.root.put(&below(&draft.page().path, "at"), Node::pair(cell));
            }
            Topic::Defined(_, id) => draft.enter(vec![Step::Key(id)], forms::of_entry(table))?,
        }
        Ok(draft)
    }
}

/// The thing on a cell, and then its ground.
fn ids_at(map: &Map, cell: IVec2) -> impl Iterator<Item = &str> {
    ["things", "ground"].into_iter().filter_map(move |name| match &map.layer(name)?.content {
        Content::Tiles(tiles) => Some(tiles.get(cell)?.art.id()),
        _ => None,
    })
}

/// The map of the floor that a tower starts on.
pub fn first_map(folder: &Path) -> Result<PathBuf> {
    let mut files = Files::default();
    let rules = files.get(&folder.join("tower.toml"))?;
    let id = rules.at(&below(&[], "start.floor")).and_then(Node::text);
    let id =
        id.ok_or_else(|| Error::file(folder, "this folder has no tower.toml with a `start`"))?;
    Ok(folder.join(format!("maps/{id}.toml")))
}

/// The form for another floor of the open tower, or else for the first of a new one.
pub fn new_floor_draft(document: &Document) -> Result<Draft> {
    let mut answers = forms::NEW_FLOOR.new_node()?;
    if let Some(floor) = Floor::of(document) {
        let map = document.map();
        answers.set("folder", Node::Text(floor.folder.to_string_lossy().into()));
        answers.set("cells", Node::pair(map.area.size.as_ivec2()));
        answers.set("side", Node::number(map.grid.tile.x));
    }
    Ok(Draft::blank(answers, &forms::NEW_FLOOR, Order::CreateFloor))
}

/// An empty floor on top of a tower. If the folder has no tower, it becomes one on saving, with
/// `serial` in its id to keep its saves apart from other towers'.
pub fn new_floor(answers: &Node, serial: u32) -> Result<Document> {
    let text = |key: &str| answers.get(key).and_then(Node::text).unwrap_or_default();
    let floor = Floor {
        folder: absolute(text("folder").trim_matches('"').as_ref())?,
        id: text("id").into(),
    };
    let cells = answers.get("cells").and_then(Node::as_pair).unwrap_or_default();
    let side = answers.get("side").and_then(Node::integer).unwrap_or_default();
    let path = floor.folder.join(format!("maps/{}.toml", floor.id));
    if !is_id(&floor.id) {
        return Err(Error::other("error.id"));
    } else if path.exists() {
        return Err(Error::other("error.floor_taken"));
    } else if cells.min_element() < 1 || cells.max_element() > MAX_SIDE || side < 1 {
        return Err(Error::other("error.floor_size"));
    }

    let mut map = Map::new(Grid::orthogonal(Vec2::splat(side as f32)), cells.as_uvec2());
    for name in ["ground", "things"] {
        map.layers.push(MapLayer::new(name, Content::Tiles(TileLayer::new(map.grid, map.area)?)));
    }
    let mut document = Document::new(map);
    document.path = Some(path);
    let mut map = document.as_node()?;
    map.set("libraries", Node::List(vec![Node::Text("../library.toml".into())]));

    let mut rules = document.file(&floor.path_of("tower"))?.clone();
    if rules.get("start").is_none() {
        let name = floor.folder.file_name().unwrap_or_default().to_string_lossy();
        rules.set("version", Node::number(VERSION));
        rules.set("id", Node::Text(format!("tower_{serial:x}")));
        rules.set("title", Node::Text(name.into()));
        rules.set("start.floor", Node::Text(floor.id.clone()));
        rules.set("start.at", Node::pair(cells / 2));
        rules.set("hero", Node::parse_value("{ hp = 1000, atk = 10, def = 10 }")?);
    }
    rules.push(&below(&[], "floors"), Node::Text(floor.id.clone()));
    let mut settings = document.file(&floor.path_of("floor"))?.clone();
    settings.set("name", Node::Text(floor.id.clone()));
    let files = vec![(floor.path_of("tower"), rules), (floor.path_of("floor"), settings)];

    create_if_missing(&floor.path_of("library"))?;
    document.edit_files("step.new_floor", files, Some(map))?;
    // Undoing that would leave a map with no library.
    document.undo.set_depth(0);
    document.undo.set_depth(usize::MAX);
    Ok(document)
}
