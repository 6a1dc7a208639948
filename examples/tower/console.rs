//! The subcommands, which open no window.

pub mod trace;

use std::path::{Path, PathBuf};

use proscenium::prelude::*;
use serde::Deserialize;
use serde_json::{Value, json};

use self::trace::Trace;
#[cfg(not(target_family = "wasm"))]
use crate::common::platform::absolute;
use crate::common::platform::print;
use crate::data::{Stat, Tower};
use crate::rules::battle::{Battle, Enemy, Fighter};
use crate::rules::skills::Skills;
use crate::rules::{Game, Pending, Route, State, route_in};

#[derive(Clone, clap::Subcommand)]
pub enum Command {
    /// Report every mistake in a tower's files, with its file and line
    #[cfg(not(target_family = "wasm"))]
    Check {
        dir: Option<PathBuf>,
        /// Report in this language, en or zh; by default the system's
        #[arg(long)]
        language: Option<String>,
    },
    /// Start a tower of two floors in a new folder
    #[cfg(not(target_family = "wasm"))]
    New { dir: PathBuf },
    /// Convert a mota-js 2.x project, and write a report of what was left out
    #[cfg(not(target_family = "wasm"))]
    Import {
        project: PathBuf,
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
    /// Play the commands that standard input lists, and print the state after each
    Trace {
        #[arg(long, default_value = "")]
        difficulty: String,
    },
    /// Play a .route or .save file, or one from --record, and print how it ends; by default routes/best.route
    Verify { replay: Option<PathBuf> },
    /// Work out the fights that standard input lists, one JSON object to a line
    Battle,
}

pub fn run(command: &Command, folder: &Path) -> Result<()> {
    match command {
        #[cfg(not(target_family = "wasm"))]
        Command::Check { dir, language } => {
            let folder = dir.as_deref().map_or(Ok(folder.to_owned()), absolute)?;
            let language = language.clone().or_else(sys_locale::get_locale).unwrap_or_default();
            check(&folder, language.to_lowercase().starts_with("zh"))
        }
        #[cfg(not(target_family = "wasm"))]
        Command::New { dir } => {
            crate::authoring::new(&absolute(dir)?)?;
            print(&format!("Play it with: --tower {}", dir.display()))
        }
        #[cfg(not(target_family = "wasm"))]
        Command::Import { project, out } => {
            print(&crate::import::import(&absolute(project)?, &absolute(out)?)?)
        }
        Command::Trace { difficulty } => {
            let tower = Tower::load(&crate::assets(), folder)?;
            let mut trace = Trace::start(&tower, difficulty)?;
            answer_each_line(|line| trace.follow(line))
        }
        Command::Verify { replay } => print(&verify(folder, replay.as_deref())?.to_string()),
        Command::Battle => answer_each_line(|line| battle(line).map_err(Error::other)),
    }
}

fn answer_each_line(mut answer: impl FnMut(&str) -> Result<Value>) -> Result<()> {
    (1..).zip(std::io::stdin().lines()).try_for_each(|(number, line)| {
        let blame = |cause: &dyn std::fmt::Display| Error::other(format!("line {number}: {cause}"));
        match line.map_err(|it| blame(&it))?.trim_start_matches('\u{feff}').trim() {
            "" => Ok(()),
            line => print(&answer(line).map_err(|it| blame(&it))?.to_string()),
        }
    })
}

#[cfg(not(target_family = "wasm"))]
fn check(folder: &Path, is_in_chinese: bool) -> Result<()> {
    match crate::authoring::check(folder, is_in_chinese) {
        Ok(floors) if is_in_chinese => print(&format!("共 {floors} 层，没有发现问题")),
        Ok(floors) => print(&format!("{floors} floors, and no problems")),
        Err(problems) => {
            print(&problems.join("\n"))?;
            Err(Error::other(format!("problems found: {}", problems.len())))
        }
    }
}

pub fn verify(folder: &Path, replay: Option<&Path>) -> Result<Value> {
    let assets = crate::assets();
    let tower = Tower::load(&assets, folder)?;
    let route: Route = match replay {
        None => assets.read(folder.join("routes/best.route"), |file| file.text()?.parse())?,
        Some(path) if Route::is_named(path) => Route::read(path)?,
        Some(path) if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("save")) => {
            let saves = Saves::in_memory();
            saves.import(path, "verified")?;
            route_in(&saves.load("verified")?)?
        }
        Some(path) => {
            let folder = folder.to_owned();
            let mut game =
                Harness::new(App::replay(path, move || Ok(crate::app(folder.clone(), None)))?)?;
            game.play_to_end()?;
            return summary(State::new(&tower, game.context().history())?);
        }
    };
    let mut game =
        Game { tower: &tower, history: &mut History::default(), pending: &mut Pending::default() };
    game.play(&route)
        .map_err(|error| Error::file(replay.unwrap_or("best.route".as_ref()), error))?;
    summary(game.state()?)
}

fn summary(state: State) -> Result<Value> {
    let hero = state.hero;
    let mut summary = json!({
        "won": hero.end.as_ref().is_some_and(|(won, _)| *won),
        "floors_visited": state.visited()?.len(),
        "steps": hero.steps,
        "floor": hero.floor,
        "level": hero.levels_gained + 1,
        "state_hash": format!("{:016x}", state.history.state_hash()?),
    });
    Stat::ALL
        .into_iter()
        .for_each(|stat| summary[stat.name()] = hero.stat(state.tower, stat).into());
    Ok(summary)
}

#[derive(Deserialize)]
struct Case {
    id: Option<Value>,
    hero: Fighter,
    enemy: Foe,
    #[serde(default)]
    negative_damage: bool,
}

#[derive(Deserialize)]
struct Foe {
    hp: i64,
    atk: i64,
    def: i64,
    #[serde(default)]
    skills: Skills,
}

pub fn battle(line: &str) -> serde_json::Result<Value> {
    let Case { id, hero, enemy: Foe { hp, atk, def, skills }, negative_damage } =
        serde_json::from_str(line)?;
    let target = Enemy { stats: [hp, atk, def], aura: [0; 3], skills: &skills };
    let battle = Battle { hero, target, supporters: Vec::new(), negative_damage };
    let mut answer = match battle.cost() {
        Some(cost) => json!({
            "damage": cost.damage,
            "turns": cost.turns,
            "survives": cost.damage < hero.hp,
            "criticals": battle.criticals().take(3).collect::<Vec<_>>(),
            "def_saves": battle.defence_saves(1),
        }),
        None => {
            json!({ "damage": null, "turns": null, "survives": false, "atk_to_hurt": battle.attack_to_hurt() })
        }
    };
    if let Some(id) = id {
        answer["id"] = id;
    }
    Ok(answer)
}
