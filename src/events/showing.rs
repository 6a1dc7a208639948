//! What a runner does with an effect that the game has left to it.

use std::cell::{Cell, RefCell};
use std::path::PathBuf;

use super::{Actor, Effect};
use crate::anim::{AnimatedSprite, Direction};
use crate::color::Color;
use crate::error::{Result, invalid};
use crate::game::{Context, Property, Script, Task, Tween};
use crate::geom::IVec2;
use crate::map::Grid;
use crate::scene::EntityId;
use crate::text::Phrase;
use crate::time::Duration;
use crate::ui::{Line, MenuEntry};

const STEP_TIME: Duration = Duration::from_millis(200);
const TONE: &str = "events/tone";
const PLAYER: &str = "player";

pub(super) struct Show {
    grid: Grid,
    /// What was not waited for, each with the entity that it moves.
    unfinished: RefCell<Vec<(Option<EntityId>, Task)>>,
    /// Until an event has set it, the camera's ambient colour is the game's.
    untoned: Cell<Option<Color>>,
}

impl Show {
    pub fn new(grid: Grid) -> Self {
        Self { grid, unfinished: RefCell::default(), untoned: Cell::new(None) }
    }

    /// Returns the answer, if it is a question. `phrase` makes a text ready to show.
    pub async fn effect<C>(
        &self,
        cx: &Script,
        effect: Effect<C>,
        phrase: impl Fn(&str) -> Phrase,
    ) -> Result<Option<usize>> {
        let line = |text: &str, who: Option<String>| match who {
            Some(who) => Line::new(phrase(text)).speaker(phrase(&who)),
            None => Line::new(phrase(text)),
        };
        match effect {
            Effect::Ask { text, who, choices } => {
                let entries =
                    choices.iter().map(|it| MenuEntry::new(phrase(&it.text)).enabled(it.enabled));
                return cx.ask(line(&text, who), entries).await.map(Some);
            }
            Effect::Say { text, who, wait } => {
                self.start(None, cx.say(line(&text, who)), wait).await?
            }
            Effect::End { text, .. } => cx.say(line(&text, None)).await?,
            Effect::Move { who, steps, wait } => {
                let walker = cx.context().scene().find(&who);
                let walker =
                    walker.ok_or_else(|| invalid!("no entity is named `{who}`, to move"))?;
                self.start(Some(walker), self.walk(cx, walker, steps), wait).await?;
            }
            Effect::WaitForAll => self.wait_for_all().await,
            Effect::Pause(time) => cx.wait(time).await?,
            Effect::Tone(color, time) => self.tone(&mut cx.context(), color, time),
            Effect::Animate { name, at } => {
                let subject = self.subject_at(&cx.context(), at);
                let subject =
                    subject.ok_or_else(|| invalid!("no one is there to play `{name}`"))?;
                cx.play(subject, &name)?;
            }
            Effect::Sound(name) => {
                let mut path = PathBuf::from(name);
                if path.extension().is_none() {
                    path.set_extension("ogg");
                }
                cx.play_sound(&cx.load(path).await?);
            }
            Effect::Actors(_) | Effect::Block { .. } | Effect::Go { .. } | Effect::Own(_) => {}
        }
        Ok(None)
    }

    async fn start(&self, entity: Option<EntityId>, task: Task, waits: bool) -> Result<()> {
        let awaited = task.clone();
        self.unfinished.borrow_mut().retain(|(_, task)| task.is_running());
        self.unfinished.borrow_mut().push((entity, task));
        if waits { awaited.await } else { Ok(()) }
    }

    pub async fn wait_for_all(&self) {
        for (_, task) in self.unfinished.take() {
            // One whose entity is gone is over too.
            _ = task.await;
        }
    }

    fn last_walk(&self, walker: EntityId) -> Option<Task> {
        let unfinished = self.unfinished.borrow();
        let last =
            unfinished.iter().rfind(|(entity, task)| *entity == Some(walker) && task.is_running());
        last.map(|(_, task)| task.clone())
    }

    fn walk(&self, cx: &Script, walker: EntityId, steps: Vec<IVec2>) -> Task {
        let (grid, earlier) = (self.grid, self.last_walk(walker));
        cx.spawn(async move |cx| {
            if let Some(earlier) = earlier {
                earlier.await?;
            }
            for step in steps {
                let from = cx.edit(walker, |walker| walker.position)?;
                let to = grid.center(grid.cell_at(from).saturating_add(step));
                if let Some(way) = Direction::from_vector(to - from) {
                    // Not every entity can face a way.
                    _ = cx.edit_kind(walker, move |sprite: &mut AnimatedSprite| sprite.face(way));
                }
                cx.tween(Tween::move_to(walker, to, STEP_TIME)).await?;
            }
            Ok(())
        })
    }

    fn subject_at(&self, cx: &Context, cell: Option<IVec2>) -> Option<EntityId> {
        let Some(cell) = cell else { return cx.scene().find(PLAYER) };
        let mut sprites = cx.scene().iter().filter(|(_, it)| it.kind::<AnimatedSprite>().is_some());
        sprites.find(|(_, it)| self.grid.cell_at(it.position) == cell).map(|(id, _)| id)
    }

    /// `actor` is `None` for one who is absent.
    pub fn actor(&self, cx: &mut Context, name: &str, actor: Option<&Actor>) -> Result<()> {
        let Some(id) = cx.scene().find(name) else { return Ok(()) };
        cx.entity_mut(id)?.visible = actor.is_some();
        let Some(actor) = actor else { return Ok(()) };
        if self.last_walk(id).is_none() {
            cx.entity_mut(id)?.teleport(self.grid.center(actor.at));
        }
        // It may have one look only, or be no sprite.
        _ = cx.detached(|cx| cx.play(id, &actor.look));
        Ok(())
    }

    fn tone(&self, cx: &mut Context, color: Color, time: Duration) {
        self.untoned.update(|known| known.or(Some(cx.camera().ambient)));
        cx.history_mut().insert(TONE, color);
        let ambient = Property::camera(cx.stage().world_view(), |camera| &mut camera.ambient);
        let toning = cx.tween(Tween::to(ambient, color, time));
        self.unfinished.borrow_mut().push((None, toning));
    }

    pub fn tone_as_stored(&self, cx: &mut Context) -> Result<()> {
        if let Some(&color) = cx.history().get_any::<Color>(TONE)?.or(self.untoned.get().as_ref()) {
            self.untoned.update(|known| known.or(Some(cx.camera().ambient)));
            cx.camera_mut().ambient = color;
        }
        Ok(())
    }
}
