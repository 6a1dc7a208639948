//! Whole games, through the rules alone.

use std::collections::BTreeSet;

use proscenium::prelude::*;

use super::{Table, dawn, route};
use crate::DAWN;
use crate::data::Stat;
use crate::rules::{Command, Survey};

#[test]
fn both_routes_win_with_clearly_different_scores() -> Result<()> {
    let best = crate::console::verify(DAWN.as_ref(), None)?;
    assert_eq!(
        (&best["won"], &best["floors_visited"], &best["hp"]),
        (&true.into(), &16.into(), &25_361.into())
    );
    let mut table = Table::new(dawn());
    table.game().play(&route("modest"))?;
    assert_eq!((table.hero().end.unwrap().0, table.hero().base(Stat::Hp)), (true, 7938));
    Ok(())
}

#[test]
fn saving_loading_undoing_and_redoing_at_random_points_change_nothing() -> Result<()> {
    let (mut plain, mut table, best) = (Table::new(dawn()), Table::new(dawn()), route("best"));
    let (saves, mut dice) = (Saves::in_memory(), fastrand::Rng::with_seed(1));
    for command in best.commands.chunks(1) {
        plain.game().follow(command)?;
        table.game().follow(command)?;
        if dice.u8(..40) == 0 && !table.pending.is_asking() {
            let steps =
                (0..dice.u8(..5)).filter(|_| table.history.back().unwrap().is_some()).count();
            saves.save("slot", &table.history, &SaveInfo::new(""))?;
            table.history = saves.load("slot")?;
            table.pending = <_>::default();
            (0..steps).try_for_each(|_| table.history.forward().map(drop))?;
            assert_eq!(table.history.state_hash()?, plain.history.state_hash()?);
        }
    }
    assert_eq!(table.history.state_hash()?, plain.history.state_hash()?);
    assert_eq!(table.game().state()?.route()?.to_string(), best.to_string());
    Ok(())
}

/// What a greedy player would head for on a floor, with how much it puts him off.
fn temptations(
    survey: &Survey,
    talked: &BTreeSet<(usize, String)>,
) -> Vec<(i64, IVec2, Option<String>)> {
    let (hero, tower) = (survey.state.hero, survey.state.tower);
    let things = survey.now.things().filter_map(|(at, id)| {
        let cost = match (
            tower.monsters.get(id),
            survey.block(at).and_then(|block| block.door.as_ref()),
        ) {
            (Some(monster), _) => survey
                .battle(monster, Some(at))
                .cost()
                .map(|it| it.damage)
                .filter(|it| *it < survey.fighter.hp),
            (_, Some(key)) => (hero.count(key) > 0).then_some(i64::MAX),
            _ => tower.items.contains_key(id).then_some(-2),
        };
        Some((cost?, at, None))
    });
    let strangers =
        survey.actors.iter().filter(|it| !talked.contains(&(survey.floor.index, it.name.clone())));
    things.chain(strangers.map(|actor| (-1, actor.at, Some(actor.name.clone())))).collect()
}

/// Walks to a cell, giving the first answer to any question. Returns whether there was a way.
fn walk(table: &mut Table, goal: IVec2) -> Result<bool> {
    let Some(path) = table.game().survey()?.path_to(goal).filter(|path| !path.is_empty()) else {
        return Ok(false);
    };
    for (way, _) in path {
        table.game().act(&Command::Step(way))?;
        for choice in (0..4).cycle().take(16) {
            table.game().act(&Command::Choose(choice))?;
        }
    }
    Ok(true)
}

/// On each of his rounds the bot looks over every floor that he can walk to, and then goes for the
/// best of all that he saw: a free item, a stranger, the cheapest fight, or else a door.
#[test]
fn a_bot_that_always_takes_the_cheapest_fight_clears_the_first_zone_and_loses() -> Result<()> {
    let (mut table, mut talked, mut given_up) =
        (Table::new(dawn()), BTreeSet::new(), BTreeSet::new());
    let mut spots = std::collections::BTreeMap::new();
    while table.hero().end.is_none() {
        let game = table.game();
        let state = game.state()?;
        spots.insert(state.floor.index, state.hero.at);
        let mut seen = Vec::new();
        for (&index, &at) in &spots {
            let (floor, hero) =
                (&state.tower.floors[index], &crate::rules::Hero { at, ..state.hero.clone() });
            let survey = Survey::new(crate::rules::State { hero, floor, ..state }, floor)?;
            let climb = floor.stairs[0]
                .filter(|_| !spots.contains_key(&(index + 1)))
                .map(|at| (-3, at, None));
            let mut goals = temptations(&survey, &talked);
            goals.extend(climb);
            goals.sort_by_key(|goal| goal.0);
            let is_untried =
                |goal: &(_, IVec2, _)| !given_up.contains(&(index, goal.1.to_array(), hero.kills));
            seen.extend(
                goals
                    .into_iter()
                    .filter(is_untried)
                    .find(|it| survey.path_to(it.1).is_some())
                    .map(|it| (it, index)),
            );
        }
        let Some(((_, goal, stranger), index)) = seen.into_iter().min_by_key(|(goal, _)| goal.0)
        else {
            break;
        };
        given_up.insert((index, goal.to_array(), state.hero.kills));
        talked.extend(stranger.map(|name| (index, name)));
        // He is spared the walk between floors, which can only help him.
        let (floor, hero) = (
            table.tower.floors[index].id.clone(),
            table.history.get_mut::<crate::rules::Hero>("hero")?,
        );
        hero.floor = floor;
        hero.at = spots[&index];
        walk(&mut table, goal)?;
    }
    assert!(table.hero().end.is_none_or(|(won, _)| !won));
    assert!((6..16).contains(&spots.len()), "he saw {} floors", spots.len());
    Ok(())
}
