//! The screen on which the tower is played: commands in, outcomes shown.

use proscenium::prelude::*;
use proscenium::ui::Edges;

use crate::art::{Art, GREEN, ORANGE, UI_ZOOM, icon_code};
use crate::board::{Board, corner_of};
use crate::data::{Amounts, Person, Stat};
use crate::effects;
use crate::menus::{self, Choice};
use crate::rules::{Game, Outcome};
use crate::status::{self, Status};

/// Just under seven ticks, so that one step follows another with no pause.
const STEP_TIME: Duration = Duration::from_micros(116_600);
const WALKS: [(&str, Direction); 4] = [
    ("up", Direction::North),
    ("down", Direction::South),
    ("left", Direction::West),
    ("right", Direction::East),
];

/// Sent when the player agrees to a pedlar's price.
#[derive(Clone)]
struct Purchase(u32, Amounts);

pub struct Play {
    pub game: Game,
    art: Art,
    board: Board,
    status: Status,
    presses: KeyController<Direction>,
    held_keys: KeyController<Direction>,
    /// A clicked route, or a press that came in the middle of a step.
    route: CommandQueue<Direction>,
    route_marks: Option<EntityId>,
    /// The step or swing that the hero is in the middle of.
    action: Option<Task>,
    purchases: Inbox<Purchase>,
    pointed_at: Option<IVec2>,
}

impl Play {
    pub fn open(cx: &mut Context) -> Result<Self> {
        cx.ui_camera_mut().zoom = UI_ZOOM;
        let mut theme = Theme::default();
        theme.text.size = 20.0;
        cx.set_theme(theme);
        cx.configure_dialog(|dialog| {
            dialog.margin = Edges { left: 324.0, right: 36.0, ..36.0.into() }
        });
        let (art, game) = (Art::load(cx)?, Game::new(cx.load("tower.toml")?));
        let keys = |bind: fn(KeyController<_>, &str, _) -> _| {
            WALKS
                .into_iter()
                .fold(KeyController::default(), |keys, (action, way)| bind(keys, action, way))
        };
        let play = Self {
            board: Board::new(cx, &art, &game)?,
            status: Status::open(cx, &art)?,
            presses: keys(KeyController::on_press),
            held_keys: keys(KeyController::while_held),
            route: CommandQueue::default(),
            route_marks: None,
            action: None,
            purchases: cx.inbox(),
            pointed_at: None,
            art,
            game,
        };
        play.refresh(cx)?;
        Ok(play)
    }

    fn step(&mut self, cx: &mut Context, direction: Direction) -> Result<()> {
        let (hero, ahead) = (self.board.hero, self.game.position + direction.offset());
        cx.kind_mut::<AnimatedSprite>(hero)?.face(direction);
        let outcome = self.game.step(direction);
        match &outcome {
            Outcome::Blocked => return cx.play(hero, "stand").map(drop),
            Outcome::Walked | Outcome::Took(_) => {
                cx.play(hero, "walk")?;
                self.action = Some(cx.tween(Tween::move_to(hero, corner_of(ahead), STEP_TIME)));
            }
            Outcome::Opened | Outcome::Beat { .. } => {
                self.action = Some(
                    cx.tween(Tween::move_by(hero, direction.vector() * 4.0, secs(0.09)).yoyo()),
                );
            }
            // A key that is still held would bump again at once.
            _ => WALKS.iter().for_each(|(action, _)| cx.consume(action)),
        }
        self.show(cx, outcome, ahead)?;
        self.refresh(cx)
    }

    fn show(&mut self, cx: &mut Context, outcome: Outcome, cell: IVec2) -> Result<()> {
        match outcome {
            Outcome::Blocked | Outcome::Walked => {}
            Outcome::Climbed => {
                cx.remove(self.board.root);
                self.board = Board::new(cx, &self.art, &self.game)?;
                cx.entity_mut(self.board.root)?.opacity = 0.0;
                cx.tween(Tween::fade_to(self.board.root, 1.0, secs(0.25)));
            }
            Outcome::Took(item) => {
                cx.remove(self.board.take(cell)?);
                self.show_gain(cx, &item.gives)?;
                if item.wins {
                    let (trophy, health) =
                        (self.art.items.frame(item.sprite)?, self.game.stat(Stat::Health));
                    open_menu(cx, secs(0.3), move |cx| menus::ending(cx, trophy, health));
                }
            }
            Outcome::Opened => effects::open_door(cx, &mut self.board, cell)?,
            Outcome::Locked(door) => {
                _ = cx.toast(format!("You need a {} for that door.", icon_code(door.key)))?
            }
            Outcome::Beat { damage } => {
                effects::slay(cx, &mut self.board, &self.art, cell)?;
                if damage > 0 {
                    effects::float(
                        cx,
                        &self.board,
                        self.game.position,
                        format!(r"\i[health] -{damage}"),
                        ORANGE,
                    )?;
                    cx.camera_mut().shake(1.0, secs(0.15));
                }
            }
            Outcome::Outmatched(monster) => {
                _ =
                    cx.toast(Phrase::from("{it} is too strong for now.").with("it", monster.name))?
            }
            Outcome::Met(person) => self.talk(cx, person)?,
        }
        Ok(())
    }

    fn talk(&self, cx: &mut Context, person: Person) -> Result<()> {
        // The box keeps clear of the hero.
        let place = if self.game.position.y > 6 { Place::TOP } else { Place::BOTTOM };
        cx.configure_dialog(|dialog| dialog.place = place);
        if person.price.is_none() {
            self.show_gain(cx, &person.gives)?;
        }
        let (face, gold) =
            (self.art.people.frame_named(&person.sprite.to_string())?, self.game.stat(Stat::Gold));
        cx.spawn(async move |cx| {
            let line = |text: &str| {
                Line::new(text).speaker(Phrase::plain(&person.name)).portrait(face.clone(), 5.0)
            };
            let Some((last, opening)) = person.lines.split_last() else { return Ok(()) };
            for text in opening {
                cx.say(line(text)).await?;
            }
            let Some(price) = person.price else { return cx.say(line(last)).await };
            if cx
                .ask(line(last), [MenuEntry::new("Buy").enabled(gold >= price), "Not now".into()])
                .await?
                == 0
            {
                cx.send(Purchase(price, person.gives)).await?;
            }
            Ok(())
        });
        Ok(())
    }

    fn show_gain(&self, cx: &mut Context, gain: &Amounts) -> Result<()> {
        effects::float(cx, &self.board, self.game.position, status::list(gain, "+"), GREEN)
    }

    fn refresh(&self, cx: &mut Context) -> Result<()> {
        cx.set_title(format!(
            "The Dawn Chalice: floor {}, {} health",
            self.game.level + 1,
            self.game.stat(Stat::Health)
        ));
        self.board.show_costs(cx, &self.game)?;
        self.status.show(cx, &self.game)?;
        self.status.describe(cx, &self.game, self.pointed_at.map(|at| self.game.floor().get(at)))
    }

    fn set_route(&mut self, cx: &mut Context, route: Vec<Direction>) {
        self.route.clear();
        self.route.extend(route);
        self.route_marks.take().map(|marks| cx.remove(marks));
    }
}

impl Screen for Play {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        if cx.input().pressed("fullscreen") {
            cx.set_fullscreen(!cx.is_fullscreen());
        }
        if cx.input().pressed("cancel") {
            open_menu(cx, Duration::ZERO, menus::pause);
        }
        while let Some(Purchase(price, goods)) = self.purchases.pop().map(Message::into_inner) {
            if self.game.buy(price, &goods) {
                self.show_gain(cx, &goods)?;
                self.refresh(cx)?;
            }
        }
        if let Some(direction) = self.presses.next_command(cx.input()) {
            self.set_route(cx, vec![direction]);
        }
        if self.action.as_ref().is_some_and(Task::is_running) {
            return Ok(());
        }
        match self
            .route
            .next_command(cx.input())
            .or_else(|| self.held_keys.next_command(cx.input()))
        {
            Some(direction) => self.step(cx, direction),
            None => cx.play(self.board.hero, "stand").map(drop),
        }
    }

    fn pointer(&mut self, cx: &mut Context, event: &PointerEvent) -> Result<()> {
        let cell = self.board.cell_at(cx, event.position);
        if std::mem::replace(&mut self.pointed_at, cell) != cell {
            self.refresh(cx)?;
        }
        let is_click =
            event.phase == PointerPhase::Down && event.button == Some(PointerButton::Primary);
        if let Some(route) = cell.filter(|_| is_click).and_then(|cell| self.game.route_to(cell)) {
            let marks =
                effects::mark_route(cx, &self.board, self.game.position, &route, STEP_TIME)?;
            self.set_route(cx, route);
            self.route_marks = Some(marks);
        }
        Ok(())
    }
}

/// Opens a menu over the game after a delay, and does what the player chooses there.
fn open_menu(
    cx: &mut Context,
    delay: Duration,
    menu: impl FnOnce(&mut Context) -> Result<()> + 'static,
) {
    cx.spawn(async move |cx| {
        cx.wait(delay).await?;
        match cx.push_for(menu).await? {
            Choice::Resume => {}
            Choice::Restart => cx.with(|cx| cx.replace(Play::open)),
            Choice::Quit => cx.with(Context::quit),
        }
        Ok(())
    });
}
