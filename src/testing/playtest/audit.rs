//! The checks that take a second run: does it replay, and does input still change anything?

use super::moves::{Choices, Move};
use super::run::{Game, Run};
use super::sight::{Portrait, Sight};
use super::symptom::{Fault, Found, Symptom, quoted};
use super::take::Take;
use crate::history::Random;
use crate::input::Asked;
use crate::ordered;

/// For how many ticks a game may ignore its player, as a cutscene does: two minutes at the usual rate.
pub(super) const PATIENCE: u64 = 7200;

pub(super) enum Response {
    /// Input has made a difference.
    Heard,
    /// The game has gone on by itself.
    MovedOn,
    None(Symptom),
}

/// `twin` has had the same input.
pub(super) fn divergence(run: &mut Run, twin: &mut Run) -> Option<Symptom> {
    let mut hashes = run.hashes.iter().zip(&twin.hashes).filter_map(|(a, b)| a.zip(*b));
    let what = if hashes.any(|(a, b)| a != b) {
        "its history or its entities' places".into()
    } else if run.take.ticks != twin.take.ticks {
        "when it ends".into()
    } else {
        let (own, other) = run.look(Sight::of).zip(twin.look(Sight::of))?;
        if (own.place, own.line) == (other.place, other.line) {
            return None;
        }
        let label = own.labels().zip(other.labels()).find(|(a, b)| a != b);
        label.map_or("its windows".into(), |(label, _)| format!("the text {}", quoted(label)))
    };
    let message = format!(
        "a run does not replay the same: it diverges in {what}. Does the game read a clock, a static, a \
         `HashMap`'s order, or random numbers other than `Context::random`?"
    );
    Some(Symptom::new(Fault::Replay, (), message))
}

/// Tries every move on `run` while `twin` only waits. What moves by itself does so in both.
pub(super) fn response(run: &mut Run, twin: &mut Run, patience: u64) -> Response {
    let (mut portraits, mut random) = ([Portrait::default(), Portrait::default()], Random::new(0));
    let mut look = |run: &mut Run, index: usize| {
        run.look(|runner| {
            let sight = Sight::of(runner);
            (portraits[index].take(runner, &sight), sight)
        })
    };
    let (Some((_, first)), Some(_)) = (look(run, 0), look(twin, 1)) else {
        return Response::MovedOn;
    };
    let goals = &run.game.goals;
    if run.has_ended()
        || run.look(|it| goals.iter().any(|(_, goal)| goal(&it.context))) != Some(false)
    {
        return Response::MovedOn;
    }
    let end = run.take.ticks + patience;
    while run.take.ticks < end {
        let choices = Choices::new(run, &first, true);
        let mut moves: Vec<_> =
            choices.all.iter().filter(|it| it.action != Move::Wait(600)).collect();
        ordered::sort_by(&mut moves, |a, b| b.weight.total_cmp(&a.weight));
        for choice in moves {
            choices.make(choice.action, run, &first, &mut random);
            twin.wait(run.take.ticks.saturating_sub(twin.take.ticks));
            match (look(run, 0), look(twin, 1)) {
                _ if twin.has_ended() => return Response::MovedOn,
                (Some((played, _)), Some((left, sight))) if played == left => {
                    if sight.place != first.place {
                        return Response::MovedOn;
                    }
                }
                _ => return Response::Heard,
            }
        }
    }
    let screen = run.look(|runner| runner.screen_names().last()).flatten().filter(|&it| it != "()");
    let screen = screen.map(|it| format!(" on the screen `{it}`")).unwrap_or_default();
    let words = first.labels().next().map(|it| format!(" at {}", quoted(it))).unwrap_or_default();
    let message = format!(
        "the player is stuck{screen}{words}: no input changes anything, and the game has not ended"
    );
    Response::None(Symptom::new(Fault::Stuck, first.place, message))
}

pub(super) fn find_stuck(run: &mut Run) -> Option<Found> {
    let take = run.take.clone();
    match response(run, &mut Run::play(run.game, &take), PATIENCE) {
        Response::None(symptom) => Some(symptom.after(take)),
        Response::Heard | Response::MovedOn => None,
    }
}

/// Whether a game that ignores its player at the end of a take had not always done so. One that shows
/// nothing of what it hears, from its start on, may just be waiting for a secret code.
pub(super) fn once_listened(game: &Game, take: &Take) -> bool {
    let mut run = Run::play(game, take);
    let is_modal = run.look(Sight::of).is_some_and(|it| it.is_modal());
    let asks = || run.asked.iter().filter(|(asked, _)| *asked != Asked::NoPointer);
    let has_stopped_asking = asks().next().is_some() && asks().all(|&(_, tick)| tick < take.ticks);
    if is_modal || has_stopped_asking {
        return true;
    }
    // If the input so far has made a difference, the game is not as it would be with none.
    let mut untouched = Run::play(game, &take.until(0).lasting(take.ticks));
    let portrait = |run: &mut Run| run.look(|it| Portrait::default().take(it, &Sight::of(it)));
    if portrait(&mut run) != portrait(&mut untouched) {
        return true;
    }
    let start = take.until(0);
    let mut run = Run::play(game, &start);
    matches!(
        response(&mut run, &mut Run::play(game, &start), take.ticks.min(PATIENCE)),
        Response::Heard
    ) && !run.has_ended()
}
