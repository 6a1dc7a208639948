//! A tween as a tree that can be run forwards or backwards. Time left over from one part is handed
//! to the next, so none is lost.

use super::Callback;
use crate::Result;
use crate::anim::Ease;
use crate::game::Context;
use crate::time::Duration;

const ENDLESS: Duration = Duration::MAX;
const MAX_INSTANT_REPEATS: u64 = 100_000;

type Apply = Box<dyn FnMut(&mut Context, f32) -> Result<()>>;

enum Action {
    Wait,
    Change(Apply, Option<Ease>),
    Call(Callback),
    Sequence(Vec<Step>),
    Parallel(Vec<Step>),
    Repeat { inner: Box<Step>, times: Option<u64>, alternates: bool },
    Observed(Box<Step>, Callback),
}

pub(super) struct Step {
    action: Action,
    duration: Duration,
    pub has_calls: bool,
    /// Part of it repeats for ever, or as good as, in no time.
    pub spins: bool,
    backwards: bool,
    elapsed: Duration,
    /// How many children or passes are over.
    done: u64,
    is_over: bool,
}

impl Step {
    fn new(action: Action, duration: Duration) -> Self {
        let mut step = Self {
            has_calls: matches!(action, Action::Call(_)),
            action,
            duration,
            spins: false,
            backwards: false,
            elapsed: Duration::ZERO,
            done: 0,
            is_over: false,
        };
        let flags =
            |(calls, spins), child: &mut Self| (calls || child.has_calls, spins || child.spins);
        let own = (step.has_calls, false);
        (step.has_calls, step.spins) = step.children().iter_mut().fold(own, flags);
        step
    }

    pub fn wait(duration: Duration) -> Self {
        Self::new(Action::Wait, duration)
    }

    pub fn change(
        duration: Duration,
        apply: impl FnMut(&mut Context, f32) -> Result<()> + 'static,
    ) -> Self {
        Self::new(Action::Change(Box::new(apply), None), duration)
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
        let step = Self::new(action, total.map_or(ENDLESS, Duration::from_nanos));
        Self { spins: spins || step.spins, ..step }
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
        self.children().iter_mut().for_each(|child| child.set_ease(ease));
    }

    fn children(&mut self) -> &mut [Self] {
        match &mut self.action {
            Action::Sequence(children) | Action::Parallel(children) => children,
            Action::Repeat { inner, .. } | Action::Observed(inner, _) => {
                std::slice::from_mut(inner)
            }
            Action::Wait | Action::Change(..) | Action::Call(_) => &mut [],
        }
    }

    /// Makes it ready to run again, one way or the other.
    fn rewind(&mut self, backwards: bool) {
        (self.backwards, self.elapsed, self.done, self.is_over) =
            (backwards, Duration::ZERO, 0, false);
        // There and back again is the same from either end.
        let alternates = matches!(self.action, Action::Repeat { alternates: true, .. });
        self.children().iter_mut().for_each(|child| child.rewind(backwards && !alternates));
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
            Action::Wait | Action::Change(..) | Action::Call(_) => None,
        };
        inner.unwrap_or(ENDLESS).min(self.duration.saturating_sub(self.elapsed))
    }

    /// Runs for up to `dt`. Once it is over, returns the time that it did not need.
    pub fn run(&mut self, cx: &mut Context, dt: Duration) -> Result<Option<Duration>> {
        let elapsed = self.elapsed.saturating_add(dt);
        let spare = elapsed.checked_sub(self.duration).filter(|_| !self.is_endless());
        match &mut self.action {
            Action::Wait => {}
            Action::Change(apply, ease) => {
                let time =
                    if spare.is_some() { 1.0 } else { elapsed.div_duration_f32(self.duration) };
                apply(
                    cx,
                    ease.unwrap_or_default().apply(if self.backwards { 1.0 - time } else { time }),
                )?;
            }
            Action::Call(callback) => call(cx, callback)?,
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
                    (left, self.done) = (spare, self.done + 1);
                    inner.rewind(inner.backwards != *alternates);
                }
            }
        }
        (self.elapsed, self.is_over) = (elapsed, spare.is_some());
        Ok(spare)
    }

    fn run_sequence(&mut self, cx: &mut Context, mut left: Duration) -> Result<()> {
        let count = self.children().len();
        while let Some(turn) = self.turn(count)
            && let Some(spare) = self.children()[turn].run(cx, left)?
        {
            (left, self.done) = (spare, self.done + 1);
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

/// What a callback starts outlives the tween, and the callback may have cancelled the tween.
fn call(cx: &mut Context, callback: &mut Callback) -> Result<()> {
    cx.as_sibling(callback)?;
    cx.check_running()
}
