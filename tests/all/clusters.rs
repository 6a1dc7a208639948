use std::collections::BTreeSet;

use proscenium::map::{Clusters, Member, outlines};
use proscenium::prelude::*;

fn flood(clusters: &Clusters<u8>, kinds: &[Option<u8>], first: Member) -> Vec<Member> {
    let (mut found, mut waiting) = (BTreeSet::from([first]), vec![first]);
    while let Some(cell) = waiting.pop().and_then(|member| clusters.cell_of(member)) {
        let around = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y]
            .into_iter()
            .filter_map(|side| clusters.at(cell + side));
        let alike = around.filter(|other| {
            kinds[first.index()].is_some() && kinds[other.index()] == kinds[first.index()]
        });
        waiting.extend(alike.filter(|other| found.insert(*other)));
    }
    found.into_iter().collect()
}

#[test]
fn clusters_equal_a_fresh_flood_fill_and_unaffected_ones_keep_their_ids() {
    for seed in 0..50 {
        let (mut dice, mut clusters) = (fastrand::Rng::with_seed(seed), Clusters::new());
        let (mut members, mut kinds) = (Vec::new(), Vec::new());
        for _ in 0..24 {
            let kind = [None, Some(0), Some(0), Some(1)][dice.usize(..4)];
            members.extend(
                clusters.add((dice.i32(0..6), dice.i32(0..6)), kind).inspect(|_| kinds.push(kind)),
            );
        }
        for _ in 0..200 {
            let (before, chosen) = (clusters.clone(), members[dice.usize(..members.len())]);
            let mut moving = flood(&clusters, &kinds, chosen);
            moving.truncate(if dice.bool() { usize::MAX } else { 2 });
            _ = clusters.move_by(&moving, (dice.i32(-1..2), dice.i32(-1..2)));
            for &member in &members {
                let (id, old) =
                    (clusters.cluster_of(member).unwrap(), before.cluster_of(member).unwrap());
                assert_eq!(clusters.members(id), flood(&clusters, &kinds, member));
                let travel = |&it: &Member| {
                    (clusters.cell_of(it).unwrap() - before.cell_of(it).unwrap()).to_array()
                };
                let is_rigid =
                    clusters.members(id).iter().map(travel).collect::<BTreeSet<_>>().len() == 1;
                assert_eq!(id == old, clusters.members(id) == before.members(old) && is_rigid);
            }
        }
    }
}

#[test]
fn outlines_enclose_exactly_their_cells() {
    assert_eq!(
        outlines([ivec2(0, 0), ivec2(1, 0)]),
        [[ivec2(2, 0), ivec2(2, 1), ivec2(0, 1), ivec2(0, 0)]]
    );
    assert_eq!(outlines([ivec2(0, 0), ivec2(1, 1)]).len(), 2);
    let mut dice = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let all = (0..36).map(|index| ivec2(index % 6, index / 6));
        let cells: Vec<_> = all.clone().filter(|_| dice.u8(..3) > 0).collect();
        let path = outlines(cells.clone()).iter().fold(Path::new(), |path, corners| {
            corners
                .iter()
                .fold(path.move_to(corners[0].as_vec2()), |path, it| path.line_to(it.as_vec2()))
                .close()
        });
        assert_eq!(
            all.filter(|cell| path.contains(cell.as_vec2() + 0.5)).collect::<Vec<_>>(),
            cells
        );
    }
}
