use std::collections::BTreeMap;

use proscenium::history::CheckpointId;
use proscenium::prelude::*;

use crate::support::assert_error;

type Copy = (BTreeMap<String, u8>, Random);

/// A history that copies everything.
#[derive(Default)]
struct Model {
    state: Copy,
    nodes: BTreeMap<CheckpointId, (Option<CheckpointId>, Copy, bool)>,
    current: Option<CheckpointId>,
    /// Where going forward ends.
    tip: Option<CheckpointId>,
}

impl Model {
    fn is_edited(&self) -> bool {
        self.current.is_none_or(|id| self.nodes[&id].1 != self.state)
    }

    /// Records any edits, under the id that the real history gave them.
    fn record(&mut self, real: &History) {
        if self.is_edited() {
            let id = real.checkpoints().last().unwrap().id();
            assert!(self.nodes.insert(id, (self.current, self.state.clone(), false)).is_none());
            (self.current, self.tip) = (Some(id), Some(id));
        }
    }

    fn line(&self) -> Vec<CheckpointId> {
        std::iter::successors(self.tip, |id| self.nodes[id].0).collect()
    }

    /// Returns the keys that differ.
    fn go(&mut self, to: CheckpointId) -> Vec<String> {
        let old = std::mem::replace(&mut self.state, self.nodes[&to].1.clone());
        self.tip = if self.line().contains(&to) { self.tip } else { Some(to) };
        self.current = Some(to);
        keys().filter(|key| old.0.get(key) != self.state.0.get(key)).collect()
    }

    fn next(&self) -> Option<CheckpointId> {
        let follows = |id: &CheckpointId| self.nodes[id].0 == self.current;
        let next = self.line().into_iter().find(follows);
        next.or(self.nodes.keys().copied().rfind(follows)).filter(|_| !self.is_edited())
    }

    fn prune(&mut self, keep: usize) {
        let free = self
            .nodes
            .iter()
            .filter(|(id, it)| it.0.is_some() && !it.2 && Some(**id) != self.current);
        for doomed in free.rev().skip(keep).map(|(id, _)| *id).collect::<Vec<_>>() {
            let parent = self.nodes.remove(&doomed).unwrap().0;
            for id in self.nodes.values_mut().map(|node| &mut node.0).chain([&mut self.tip]) {
                *id = if *id == Some(doomed) { parent } else { *id };
            }
        }
    }

    fn check(&self, real: &mut History) -> Result<()> {
        let read = |key: &str| Ok((key.to_owned(), *real.get::<u8>(key)?));
        let sections = real.keys().into_iter().map(read).collect::<Result<_>>()?;
        assert_eq!((sections, *real.random()), self.state);
        assert_eq!(real.current().map(|it| it.id()), self.current);
        assert_eq!(real.is_edited()?, self.is_edited());
        let shape = real.checkpoints().map(|it| (it.id(), it.parent(), it.name().is_some()));
        assert!(shape.eq(self.nodes.iter().map(|(id, node)| (*id, node.0, node.2))));
        Ok(())
    }
}

fn keys() -> impl Iterator<Item = String> {
    (0..5).map(|number| format!("floor/{number}"))
}

#[test]
fn random_use_matches_a_model_that_copies_everything() -> Result<()> {
    for seed in 0..60 {
        let mut dice = fastrand::Rng::with_seed(seed);
        let (mut real, mut model, saves) = (History::new(0), Model::default(), Saves::in_memory());
        for _ in 0..250 {
            let (key, value) = (keys().nth(dice.usize(..5)).unwrap(), dice.u8(..3));
            let chosen = dice.choice(model.nodes.keys().copied());
            match (dice.u8(..16), chosen) {
                (0..2, _) => {
                    real.insert(&key, value);
                    model.state.0.insert(key, value);
                }
                (2..4, _) if real.contains(&key) => {
                    *real.get_mut(&key)? = value;
                    model.state.0.insert(key, value);
                }
                (4, _) => {
                    real.remove(&key);
                    model.state.0.remove(&key);
                }
                (5, _) => assert_eq!(real.random().bits(), model.state.1.bits()),
                (6..8, _) => {
                    real.checkpoint("")?;
                    model.record(&real);
                }
                (8..10, Some(_)) => {
                    let replaced = real.back()?;
                    model.record(&real);
                    assert_eq!(
                        replaced,
                        model.nodes[&model.current.unwrap()].0.map(|id| model.go(id))
                    );
                }
                (10, _) => assert_eq!(real.forward()?, model.next().map(|id| model.go(id))),
                (11, Some(id)) => {
                    let replaced = real.jump(id)?;
                    model.record(&real);
                    assert_eq!(replaced, model.go(id));
                }
                (12, Some(id)) if value == 0 => {
                    real.set_name(id, Some("kept"))?;
                    model.nodes.get_mut(&id).unwrap().2 = true;
                }
                (13, _) if value == 0 => {
                    let keep = dice.usize(..8);
                    real.prune(keep);
                    model.prune(keep);
                }
                (14.., _) => {
                    let slot = ["a", "b"][dice.usize(..2)];
                    saves.save(slot, &real, &SaveInfo::new(""))?;
                    if dice.bool() {
                        let hash = real.state_hash()?;
                        real = saves.load(slot)?;
                        assert_eq!(real.state_hash()?, hash);
                    }
                }
                _ => {}
            }
            model.check(&mut real)?;
        }
    }
    Ok(())
}

#[test]
fn a_limit_prunes_old_checkpoints_but_not_named_ones() -> Result<()> {
    let mut history = History::new(0);
    history.set_limit(20);
    let mut named = None;
    for turn in 0..1000 {
        history.insert("turn", turn);
        let id = history.checkpoint("")?;
        if turn == 7 {
            history.set_name(*named.insert(id), Some("lucky"))?;
        }
        assert!(history.checkpoints().len() <= 30);
    }
    history.jump(named.unwrap())?;
    assert_eq!(history.get::<i32>("turn")?, &7);
    Ok(())
}

#[test]
fn a_missing_or_mistyped_section_is_named() -> Result<()> {
    let mut history = History::new(0);
    history.insert("gold", 3);
    assert_error(history.get::<i32>("gld"), &["no section `gld`"]);
    assert_error(history.get_mut::<String>("gold"), &["`gold`", "String"]);
    assert_error(history.try_clone()?.get::<String>("gold"), &["`gold`", "string"]);
    Ok(())
}

/// The first three are SplitMix64's published outputs; the rest must never change either.
#[test]
fn the_generator_is_pinned() {
    let mut dice = Random::new(1_234_567);
    let published =
        [6_457_827_717_110_365_317, 3_203_168_211_198_807_973, 9_817_491_932_198_370_423];
    assert_eq!([dice.bits(), dice.bits(), dice.bits()], published);
    let mut cards = [1, 2, 3, 4, 5];
    dice.shuffle(&mut cards);
    let drawn = (cards, dice.int(i32::MIN..i32::MAX), dice.float(0.0..8.0), dice.pick(&[1, 2, 3]));
    assert_eq!(format!("{drawn:?}"), "([1, 3, 5, 4, 2], -965132842, 3.502348, Some(3))");
    assert_eq!((dice.int(4..4), dice.pick::<u8>(&[])), (4, None));
}
