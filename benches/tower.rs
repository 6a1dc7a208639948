//! A generated tower of 500 floors against one of 15, and the damage overlay against a frame.

#![allow(dead_code, unused_imports, reason = "this uses only part of the example")]

#[path = "../examples/common/mod.rs"]
mod common;
#[path = "common/timing.rs"]
mod timing;
#[path = "../examples/tower"]
mod tower {
    pub mod data;
    pub mod kit;
    pub mod play;
    pub mod rules;
    pub mod screens;
    pub mod slots;
    pub mod trial;
    pub mod view;
    pub mod windows;
}

use std::path::Path;

use proscenium::prelude::*;
use tower::*;

use crate::timing::{median_of, seconds};

const MONSTERS: usize = 200;
const SKILLS: [&str; 5] = [
    "",
    "{ kind = 'harden', def = 1 }",
    "{ kind = 'burst', round = 3000, amount = 200 }",
    "{ kind = 'counter' }, { kind = 'first_strike' }",
    "{ kind = 'mimic' }",
];

/// Writes a tower whose first floor is full of monsters, each of its own kind, and whose others
/// have stairs side by side and a few items.
fn generate(folder: &Path, floors: usize) -> Result<()> {
    let write = |file: &str, text: String| {
        proscenium::history::write_atomically(folder.join(file), format!("version = 1\n{text}"))
    };
    let each =
        |count: usize, line: &dyn Fn(usize) -> String| (0..count).map(line).collect::<String>();
    let art = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/tower/interface/icons.png");
    let picture = |id: &str| {
        format!("{id} = {{ image = '{art}', region = [0, 0, 16, 16], origin = [0, 16] }}\n")
    };
    let pictures = ["floor", "up", "down", "book"].map(picture).concat()
        + &each(MONSTERS, &|it| picture(&format!("m{it}")));
    write("library.toml", format!("[pictures]\n{pictures}"))?;
    write("blocks.toml", "[floor]\n[up]\nstairs = 'up'\n[down]\nstairs = 'down'".into())?;
    write("items.toml", "[book]\ngrants = 'manual'".into())?;
    write("shops.toml", String::new())?;
    let monster = |it: usize| {
        format!(
            "[m{it}]\nhp = {}\natk = {}\ndef = {it}\nskills = [{}]\n",
            1_000_000_000 + it,
            900 + it,
            SKILLS[it % 5]
        )
    };
    write("monsters.toml", each(MONSTERS, &monster))?;
    let words = each(MONSTERS, &|it| format!("m{it} = 'M'\n")) + "book = 'Book'\n";
    let text = format!(
        "title = 'T'\n[name]\n{words}[about]\n{words}[floor]\n{}",
        each(floors, &|it| format!("f{it} = 'F'\n"))
    );
    proscenium::history::write_atomically(folder.join("lang/en.toml"), text)?;
    let (ids, hero) =
        (each(floors, &|it| format!("'f{it}',")), "hp = 1000, atk = 90000, def = 100, book = 1");
    write(
        "tower.toml",
        format!("floors = [{ids}]\nstart = {{ floor = 'f0', at = [2, 0] }}\nhero = {{ {hero} }}"),
    )?;
    (0..floors).try_for_each(|floor| {
        let side = if floor == 0 { 16 } else { 13 };
        let sign = |cell: usize| match cell {
            0 if floor > 0 => "down".into(),
            1 if floor + 1 < floors => "up".into(),
            16..216 if floor == 0 => format!("m{}", cell - 16),
            26.. if cell.is_multiple_of(4) => "book".into(),
            _ => ".".into(),
        };
        let rows = each(side * side, &|cell| sign(cell) + if cell % side == side - 1 { "\n" } else { " " });
        let legend: std::collections::BTreeSet<_> = rows.split_whitespace().filter(|it| *it != ".").map(|it| format!("{it} = '{it}'\n")).collect();
        write(&format!("floors/f{floor}.toml"), String::new())?;
        write(&format!("maps/f{floor}.toml"), format!(
            "size = [{side}, {side}]\ngrid = {{ shape = 'orthogonal', tile = [16, 16] }}\nlibraries = ['../library.toml']\n\
             [[layers]]\ntype = 'tiles'\nname = 'ground'\nlegend = {{ f = 'floor' }}\nfill = 'f'\n\
             [[layers]]\ntype = 'tiles'\nname = 'things'\nrows = '''\n{rows}'''\n[layers.legend]\n{}",
            legend.into_iter().collect::<String>()
        ))
    })
}

struct Climb {
    game: Harness,
    _folder: tempfile::TempDir,
}

impl Climb {
    fn new(floors: usize) -> Result<Self> {
        let folder = tempfile::tempdir().map_err(Error::other)?;
        let (path, saves) =
            (folder.path().to_owned(), Saves::in_folder(folder.path().join("saves")));
        generate(&path, floors)?;
        let app =
            App::new("Bench").size(320, 240).window_size(960, 720).scaling(Scaling::PixelPerfect);
        let app = app
            .assets(common::assets("tower"))
            .saves(saves)
            .setup(move |cx| kit::Kit::install(cx, &path));
        Ok(Self {
            game: Harness::new(app.screen(|cx| play::Play::begin(cx, "")))?,
            _folder: folder,
        })
    }

    /// Times a step onto the stairs beside the hero, up to the new floor being on the board.
    fn take_stairs(&mut self, way: IVec2) -> Result<f64> {
        let step = seconds(|| {
            play::Act::Do(rules::Command::Step(way))
                .send(self.game.context())
                .and_then(|()| self.game.ticks(8))
        });
        self.game.ticks(2).and(step)
    }

    fn autosave(&mut self) -> Result<f64> {
        seconds(|| slots::write_continue(self.game.context()))
    }
}

fn main() -> Result<()> {
    let (cx, mut overlay) = (&mut Climb::new(15)?.game, view::Overlay::default());
    let kit = kit::Kit::of(cx.context())?;
    let [refresh, frame] = median_of(41, || {
        let hero: &mut rules::Hero = cx.context().history_mut().get_mut("hero")?;
        hero.add(data::Stat::Atk, 997);
        let refresh = seconds(|| {
            let state = rules::State::new(&kit.tower, cx.context().history())?;
            let plan = view::Overlay::plan(Some(&rules::Survey::new(state, state.floor)?));
            plan(&mut overlay, cx.context());
            Ok(())
        });
        Ok([refresh?, seconds(|| cx.screenshot())?])
    })?;

    let mut towers = [Climb::new(15)?, Climb::new(500)?];
    for (climb, floors) in towers.iter_mut().zip([15, 500]) {
        climb.take_stairs(IVec2::NEG_X)?;
        (2..floors).try_for_each(|_| climb.take_stairs(IVec2::X).map(drop))?;
        climb.take_stairs(IVec2::X)?;
        assert_eq!(
            rules::State::new(
                &kit::Kit::of(climb.game.context())?.tower,
                climb.game.context().history()
            )?
            .visited()?
            .len(),
            floors
        );
    }
    let mut way = IVec2::X;
    let [change_small, save_small, change_large, save_large] = median_of(200, || {
        way = -way;
        let [small, large] = &mut towers;
        Ok([small.take_stairs(way)?, small.autosave()?, large.take_stairs(way)?, large.autosave()?])
    })?;

    for (work, small, large) in
        [("changing floor", change_small, change_large), ("an autosave", save_small, save_large)]
    {
        println!(
            "{work:<16}{:>8.0} µs with 15 floors{:>8.0} µs with 500",
            small * 1e6,
            large * 1e6
        );
    }
    println!("the overlay     {:>8.0} µs, and a frame {:.0} µs", refresh * 1e6, frame * 1e6);
    let (change, save, overlay) =
        (change_large / change_small, save_large / save_small, refresh / frame);
    println!(
        r#"{{"floor_change_growth":{change:.2},"autosave_growth":{save:.2},"overlay_vs_frame":{overlay:.2}}}"#
    );
    Ok(())
}
