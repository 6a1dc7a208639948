//! The screen on which a tower is played.

mod actions;
mod controls;
mod director;
mod keeping;
mod watching;

use std::rc::Rc;

use proscenium::prelude::*;

pub use self::actions::Act;
use self::controls::Controls;
pub use self::controls::{bind_keys, key_name};
use self::director::Director;
use self::keeping::Keeper;

use self::watching::Watching;
use crate::data::Gift;
use crate::kit::{Kit, Preferences, UI_ZOOM};
use crate::rules::{Command, Game, Pending, Route, State, Survey};
use crate::view::{Bar, Board, Overlay, Status};
use crate::{screens, slots, windows};

pub struct Play {
    kit: Rc<Kit>,
    pending: Pending,
    board: Board,
    director: Director,
    controls: Controls,
    overlay: Overlay,
    status: Status,
    bar: Bar,
    keeper: Keeper,
    watching: Option<Watching>,
    acts: Inbox<Act>,
    /// The panel and the overlay wait for the board to catch up with the rules.
    is_stale: bool,
    /// Another screen is about to replace it, so its game is no longer the one to save.
    is_leaving: bool,
}

impl Play {
    /// The name of an entity by which windows know that they are over this screen.
    pub const MARK: &str = "playing";

    /// Shows the game that the context's history holds.
    pub fn open(cx: &mut Context) -> Result<Self> {
        cx.ui_camera_mut().zoom = UI_ZOOM;
        let mut play = Self {
            kit: Kit::of(cx)?,
            pending: Pending::default(),
            board: Board::new(cx)?,
            director: Director::default(),
            controls: Controls::default(),
            overlay: Overlay::default(),
            status: Status::new(),
            bar: Bar::default(),
            keeper: Keeper::new(cx),
            watching: None,
            acts: cx.inbox(),
            is_stale: true,
            is_leaving: false,
        };
        cx.ui_scene_mut().add(Entity::group().named(Self::MARK));
        play.kit.set_theme(cx)?;
        play.show_own_floor(cx).and_then(|()| play.refresh(cx)).map(|()| play)
    }

    pub fn begin(cx: &mut Context, difficulty: &str) -> Result<Self> {
        let (kit, mut pending) = (Kit::of(cx)?, Pending::default());
        Game { tower: &kit.tower, history: cx.history_mut(), pending: &mut pending }
            .start(difficulty)?;
        let mut play = Self { pending, ..Self::open(cx)? }.in_place_of_continue(cx)?;
        play.director.present(cx, &mut play.board, &mut play.pending.messages).map(|()| play)
    }

    /// Makes this the game that Continue loads, and keeps the one that was.
    pub fn in_place_of_continue(mut self, cx: &mut Context) -> Result<Self> {
        self.keeper.note_change();
        let outcome = slots::displace(cx).and_then(|()| self.save_progress(cx));
        outcome.or_else(|error| windows::complain(cx, &error)).map(|()| self)
    }

    pub fn watch(cx: &mut Context, route: &Route) -> Result<Self> {
        let kit = Kit::of(cx)?;
        Game { tower: &kit.tower, history: cx.history_mut(), pending: &mut Pending::default() }
            .start(&route.difficulty)?;
        let mut play = Self::open(cx)?;
        play.start_watching(cx, route, false).map(|()| play)
    }

    fn game<'a>(&'a mut self, cx: &'a mut Context) -> Game<'a> {
        Game { tower: &self.kit.tower, history: cx.history_mut(), pending: &mut self.pending }
    }

    fn state<'a>(&'a self, cx: &'a Context) -> Result<State<'a>> {
        State::new(&self.kit.tower, cx.history())
    }

    /// The floor on the board, which is not the hero's while he browses.
    fn survey<'a>(&'a self, cx: &'a Context) -> Result<Survey<'a>> {
        Survey::new(self.state(cx)?, &self.kit.tower.floors[self.board.floor])
    }

    fn is_browsing(&self, cx: &Context) -> bool {
        cx.entity(self.board.hero).is_ok_and(|hero| !hero.visible)
    }

    /// Whether it is ready for the player's next command.
    pub fn is_idle(&self) -> bool {
        !self.director.is_busy() && !self.pending.is_asking()
    }

    /// Gives the rules a command, and returns whether they took it.
    fn command(&mut self, cx: &mut Context, command: &Command) -> Result<bool> {
        if self.is_browsing(cx) {
            self.show_own_floor(cx)?;
        }
        let outcome = self.game(cx).act(command);
        self.is_stale = true;
        self.keeper.note_change();
        self.director.present(cx, &mut self.board, &mut self.pending.messages).and(outcome)
    }

    fn show_floor(&mut self, cx: &mut Context, index: usize) -> Result<()> {
        let (kit, state) = (self.kit.clone(), self.state(cx)?);
        let floor = &kit.tower.floors[index];
        let (now, actors) = (state.of(floor)?.clone(), floor.events.actors(&state)?);
        let hero = (index == state.floor.index).then_some(state.hero.at);
        self.is_stale = true;
        self.controls = self.controls.reset(cx);
        self.board.show(cx, floor, &now, &actors, hero)
    }

    fn show_own_floor(&mut self, cx: &mut Context) -> Result<()> {
        let floor = self.state(cx)?.floor;
        let (index, music) = (floor.index, floor.settings.music.clone());
        music.map_or(Ok(()), |music| crate::kit::play_music(cx, &music))?;
        self.show_floor(cx, index)
    }

    fn refresh(&mut self, cx: &mut Context) -> Result<()> {
        self.forget_hovered(cx);
        let survey = self.survey(cx)?;
        let hero = survey.state.hero.clone();
        let is_marked =
            cx.state::<Preferences>()?.overlay && hero.has(&self.kit.tower, Gift::Manual);
        Overlay::plan(is_marked.then_some(&survey))(&mut self.overlay, cx);
        self.board.dress(cx, &hero)?;
        self.status.update(cx, self.board.floor)
    }

    fn advance(&mut self, cx: &mut Context) -> Result<()> {
        if let Some(choice) = self.director.advance(cx, &mut self.board)? {
            self.command(cx, &Command::Choose(choice))?;
        }
        self.take_keys(cx)?;
        while !self.director.is_busy()
            && let Some(act) = self.acts.pop()
        {
            self.act(cx, act.into_inner())?;
        }
        if self.watching.is_some() {
            self.watch_on(cx)?;
        } else if self.is_idle() {
            self.steer(cx)?;
        }
        self.board.rest(cx)?;
        if self.director.is_in_scene() {
            // Figures worked out from the end of a scene would give it away.
            self.director.has_changed_floor().then(|| Overlay::plan(None)(&mut self.overlay, cx));
        } else if self.director.is_caught_up() && std::mem::take(&mut self.is_stale) {
            self.refresh(cx)?;
            self.show_end(cx)?;
        }
        self.show_bar(cx)?;
        self.show_hovered(cx)?;
        self.keep(cx)
    }

    fn show_end(&mut self, cx: &mut Context) -> Result<()> {
        match self
            .state(cx)?
            .hero
            .end
            .clone()
            .filter(|_| self.watching.is_none() && !self.is_leaving)
        {
            Some((true, _)) => {
                self.save_progress(cx)?;
                cx.transition(Transition::Through(Color::hex(0xfff2a6)), secs(2.0));
                cx.replace(screens::Ending::open);
                Ok(())
            }
            Some((false, words)) => windows::defeat(cx, &words),
            None => Ok(()),
        }
    }

    fn show_bar(&mut self, cx: &mut Context) -> Result<()> {
        let (buttons, note) = match &self.watching {
            Some(watching) => (Bar::WATCHING, watching.note(cx)),
            None if self.is_browsing(cx) => {
                (Bar::BROWSING, crate::view::words::text(cx, "ui.browsing"))
            }
            None => (Bar::PLAYING, String::new()),
        };
        self.bar.show(cx, buttons, note)
    }
}

impl Screen for Play {
    /// A mistake in a tower's events should not cost its player, or its author, the game.
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        self.advance(cx).or_else(|error| self.error(cx, error))
    }

    fn pointer(&mut self, cx: &mut Context, event: &PointerEvent) -> Result<()> {
        self.point(cx, event).or_else(|error| self.error(cx, error))
    }

    fn resized(&mut self, cx: &mut Context) -> Result<()> {
        self.kit.set_theme(cx)?;
        self.is_stale = true;
        self.board.fit(cx)?;
        self.status.update(cx, self.board.floor)?;
        windows::reopener(cx).map_or(Ok(()), |reopen| reopen(cx))
    }

    fn restored(&mut self, cx: &mut Context, _: &Restored) -> Result<()> {
        (self.pending, self.director) = Default::default();
        cx.camera_mut().filters = Filters::new();
        self.keeper.note_change();
        // A tower that was reloaded replaces this screen.
        if Rc::ptr_eq(&self.kit, &Kit::of(cx)?) {
            self.show_own_floor(cx).and_then(|()| self.refresh(cx))
        } else {
            Ok(())
        }
    }

    fn close_requested(&mut self, cx: &mut Context) -> Result<()> {
        cx.quit();
        self.save_progress(cx)
    }

    /// A browser's page gets no `close_requested`, but loses the focus as it is left.
    fn focus_changed(&mut self, cx: &mut Context, has_focus: bool) -> Result<()> {
        if has_focus {
            return Ok(());
        }
        self.save_progress(cx).or_else(|error| windows::complain(cx, &error))
    }

    fn error(&mut self, cx: &mut Context, error: Error) -> Result<()> {
        windows::complain(cx, &error)
    }
}
