//! A tween as a tree that can be run forwards or backwards. Time left over from one part is handed
//! to the next, so none is lost.

use super::change::Change;
use super::motion::{Motion, progress};
use super::property::Reach;
use super::{Callback, jump};
use crate::Result;
use crate::anim::Ease;
use crate::game::Context;
use crate::game::schedule::{Work, nanos};
use crate::time::Duration;

const ENDLESS: Duration = Duration::MAX;
const MAX_INSTANT_REPEATS: u64 = 100_000;

enum Action {
    Wait,
    Change(Box<dyn Change>, Option<Ease>),
    Call(Callback),
    /// Our own code, which reads no field that a tween could be changing.
    BlindCall(Callback),
    Sequence(Vec<Node>),
    Parallel(Vec<Node>),
    Repeat {
        inner: Box<Node>,
        times: Option<u64>,
        alternates: bool,
    },
    Observed(Box<Node>, Callback),
}

impl Action {
    fn children(&self) -> &[Node] {
        match self {
            Self::Sequence(children) | Self::Parallel(children) => children,
            Self::Repeat { inner, .. } | Self::Observed(inner, _) => std::slice::from_ref(inner),
            Self::Wait | Self::Change(..) | Self::Call(_) | Self::BlindCall(_) => &[],
        }
    }
}

pub(super) struct Node {
    action: Action,
    duration: Duration,
    pub has_calls: bool,
    /// Part of it repeats for ever, or as good as, in no time.
    pub spins: bool,
    backwards: bool,
    elapsed: Duration,
    /// How many children or passes are over.
    done: u64,
    has_begun: bool,
    is_over: bool,
}

impl Node {
    fn new(action: Action, duration: Duration) -> Self {
        let children = action.children();
        let is_call = matches!(action, Action::Call(_) | Action::BlindCall(_));
        Self {
            has_calls: is_call || children.iter().any(|child| child.has_calls),
            spins: children.iter().any(|child| child.spins),
            action,
            duration,
            backwards: false,
            elapsed: Duration::ZERO,
            done: 0,
            has_begun: false,
            is_over: false,
        }
    }

    pub fn wait(duration: Duration) -> Self {
        Self::new(Action::Wait, duration)
    }

    pub fn change(duration: Duration, change: impl Change + 'static) -> Self {
        Self::new(Action::Change(Box::new(change), None), duration)
    }

    pub fn blind_call(callback: Callback) -> Self {
        Self::new(Action::BlindCall(callback), Duration::ZERO)
    }

    pub fn call(callback: Callback) -> Self {
        Self::new(Action::Call(callback), Duration::ZERO)
    }

    /// Extends a sequence in place, so that a long chain is no deeper than a short one.
    pub fn then(self, next: Self) -> Self {
        let duration = self.duration.saturating_add(next.duration);
        match self.action {
            Action::Sequence(_) => self.extended(next, duration),
            _ => Self::new(Action::Sequence(vec![self, next]), duration),
        }
    }

    pub fn with(self, other: Self) -> Self {
        let duration = self.duration.max(other.duration);
        match self.action {
            Action::Parallel(_) => self.extended(other, duration),
            _ => Self::new(Action::Parallel(vec![self, other]), duration),
        }
    }

    fn extended(mut self, child: Self, duration: Duration) -> Self {
        self.has_calls |= child.has_calls;
        self.spins |= child.spins;
        if let Action::Sequence(children) | Action::Parallel(children) = &mut self.action {
            children.push(child);
        }
        Self { duration, ..self }
    }

    pub fn repeated(self, times: Option<u64>, alternates: bool) -> Self {
        let total = times.and_then(|times| {
            u64::try_from(self.duration.as_nanos().checked_mul(times.into())?).ok()
        });
        let spins =
            self.duration.is_zero() && times.is_none_or(|times| times > MAX_INSTANT_REPEATS);
        let action = Action::Repeat { inner: Box::new(self), times, alternates };
        let node = Self::new(action, total.map_or(ENDLESS, Duration::from_nanos));
        Self { spins: spins || node.spins, ..node }
    }

    pub fn observed(self, callback: Callback) -> Self {
        let duration = self.duration;
        Self::new(Action::Observed(Box::new(self), callback), duration)
    }

    pub fn is_endless(&self) -> bool {
        self.duration == ENDLESS
    }

    pub fn set_ease(&mut self, ease: Ease) {
        if let Action::Change(_, own) = &mut self.action {
            own.get_or_insert(ease);
        }
        for child in self.children() {
            child.set_ease(ease);
        }
    }

    fn children(&mut self) -> &mut [Self] {
        match &mut self.action {
            Action::Sequence(children) | Action::Parallel(children) => children,
            Action::Repeat { inner, .. } | Action::Observed(inner, _) => {
                std::slice::from_mut(inner)
            }
            Action::Wait | Action::Change(..) | Action::Call(_) | Action::BlindCall(_) => &mut [],
        }
    }

    /// Makes it ready to run again, one way or the other.
    fn rewind(&mut self, backwards: bool) {
        self.backwards = backwards;
        self.elapsed = Duration::ZERO;
        self.done = 0;
        self.has_begun = false;
        self.is_over = false;
        // There and back again is the same from either end.
        let alternates = matches!(self.action, Action::Repeat { alternates: true, .. });
        for child in self.children() {
            child.rewind(backwards && !alternates);
        }
    }

    /// The index of the child of a sequence whose turn it is.
    fn turn(&self, count: usize) -> Option<usize> {
        let left = count.checked_sub(self.done as usize + 1)?;
        Some(if self.backwards { left } else { self.done as usize })
    }

    /// How long a child of a parallel has yet to wait. Backwards, the shorter ones start later.
    fn lead(&self, child: &Self) -> Duration {
        let start = if self.backwards { self.duration - child.duration } else { Duration::ZERO };
        start.saturating_sub(self.elapsed)
    }

    /// How long until some part of it starts or ends.
    pub fn until_boundary(&self) -> Duration {
        let inner = match &self.action {
            Action::Sequence(children) => {
                self.turn(children.len()).map(|turn| children[turn].until_boundary())
            }
            Action::Parallel(children) => (children.iter().filter(|child| !child.is_over))
                .map(|child| self.lead(child).saturating_add(child.until_boundary()))
                .min(),
            Action::Repeat { inner, .. } | Action::Observed(inner, _) => {
                Some(inner.until_boundary())
            }
            Action::Wait | Action::Change(..) | Action::Call(_) | Action::BlindCall(_) => None,
        };
        inner.unwrap_or(ENDLESS).min(self.duration.saturating_sub(self.elapsed))
    }

    /// What it does until its next boundary.
    pub fn current_work(&self) -> Work {
        match &self.action {
            Action::Wait | Action::Call(_) | Action::BlindCall(_) => Work::Nothing,
            Action::Observed(..) => Work::EveryStep,
            Action::Change(change, ease) => match change.reach() {
                Reach::Entity(entity) => {
                    let ease = ease.unwrap_or_default();
                    let motion = change.span().filter(|_| !ease.is_abrupt()).map(|span| Motion {
                        span,
                        ease,
                        backwards: self.backwards,
                        duration: self.duration,
                        offset: nanos(self.elapsed),
                    });
                    Work::OnEntity(entity, motion)
                }
                Reach::Camera(_) | Reach::NoEntity | Reach::Anything => Work::EveryStep,
            },
            Action::Sequence(children) => self
                .turn(children.len())
                .map_or(Work::Nothing, |turn| children[turn].current_work()),
            Action::Repeat { inner, .. } => inner.current_work(),
            Action::Parallel(children) => {
                let work_of = |child: &Self| {
                    // One that has yet to start does so with no boundary to warn of it.
                    let has_started = self.lead(child).is_zero();
                    if has_started { child.current_work() } else { Work::EveryStep }
                };
                let running = children.iter().filter(|child| !child.is_over);
                running.map(work_of).fold(Work::Nothing, both)
            }
        }
    }

    /// Runs for up to `dt`. Once it is over, returns the time that it did not need.
    pub fn run(&mut self, cx: &mut Context, dt: Duration) -> Result<Option<Duration>> {
        let elapsed = self.elapsed.saturating_add(dt);
        let spare = elapsed.checked_sub(self.duration).filter(|_| !self.is_endless());
        match &mut self.action {
            Action::Wait => {}
            Action::Change(change, ease) => {
                let reach = change.reach();
                match reach {
                    Reach::Entity(entity) => cx.catch_up_entity(entity),
                    Reach::Camera(_) | Reach::NoEntity => {}
                    Reach::Anything => cx.catch_up_all(),
                }
                let ease = ease.unwrap_or_default();
                let progress_at = |elapsed| progress(elapsed, self.duration, ease, self.backwards);
                let is_placed = matches!(reach, Reach::Entity(_) | Reach::Camera(_));
                if !self.has_begun && is_placed && change.may_start_with_a_jump() {
                    jump::at_once(cx, reach, |cx| change.apply(cx, progress_at(Duration::ZERO)))?;
                }
                if self.duration.is_zero() || ease.is_abrupt() {
                    jump::at_once(cx, reach, |cx| change.apply(cx, progress_at(elapsed)))?;
                } else {
                    change.apply(cx, progress_at(elapsed))?;
                }
            }
            Action::Call(callback) => call(cx, callback)?,
            Action::BlindCall(callback) => call_blind(cx, callback)?,
            Action::Observed(inner, callback) => {
                inner.run(cx, dt)?;
                call(cx, callback)?;
            }
            Action::Sequence(_) => self.run_sequence(cx, dt)?,
            Action::Parallel(_) => self.run_parallel(cx, dt)?,
            Action::Repeat { inner, times, alternates } => {
                let mut left = dt;
                while times.is_none_or(|times| self.done < times)
                    && let Some(spare) = inner.run(cx, left)?
                {
                    left = spare;
                    self.done += 1;
                    inner.rewind(inner.backwards != *alternates);
                }
            }
        }
        self.elapsed = elapsed;
        self.has_begun = true;
        self.is_over = spare.is_some();
        Ok(spare)
    }

    fn run_sequence(&mut self, cx: &mut Context, mut left: Duration) -> Result<()> {
        let count = self.children().len();
        while let Some(turn) = self.turn(count)
            && let Some(spare) = self.children()[turn].run(cx, left)?
        {
            left = spare;
            self.done += 1;
        }
        Ok(())
    }

    fn run_parallel(&mut self, cx: &mut Context, dt: Duration) -> Result<()> {
        for index in 0..self.children().len() {
            let Action::Parallel(children) = &self.action else { break };
            if let Some(share) =
                dt.checked_sub(self.lead(&children[index])).filter(|_| !children[index].is_over)
            {
                self.children()[index].run(cx, share)?;
            }
        }
        Ok(())
    }
}

fn both(first: Work, second: Work) -> Work {
    match (first, second) {
        (Work::Nothing, work) | (work, Work::Nothing) => work,
        (Work::OnEntity(one, _), Work::OnEntity(other, _)) if one == other => {
            Work::OnEntity(one, None)
        }
        _ => Work::EveryStep,
    }
}

fn call(cx: &mut Context, callback: &mut Callback) -> Result<()> {
    cx.catch_up_all();
    call_blind(cx, callback)
}

/// What a callback starts outlives the tween, and the callback may have cancelled the tween.
fn call_blind(cx: &mut Context, callback: &mut Callback) -> Result<()> {
    cx.as_sibling(callback)?;
    cx.check_running()
}
