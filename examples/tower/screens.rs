//! The title and the ending.

use proscenium::prelude::*;
use proscenium::ui::Opening;

use crate::data::Stat;
use crate::kit::{GOLD, INK, Kit, UI_ZOOM, play_music};
use crate::play::{Act, CONTINUE, Play};
use crate::rules::State;
use crate::view::Layout;
use crate::view::words::figure;
use crate::windows::{self, Entry, list};

pub fn go_to<S: Screen>(cx: &mut Context, open: impl FnOnce(&mut Context) -> Result<S> + 'static) {
    cx.transition(Transition::Through(INK), secs(0.5));
    cx.replace(open);
}

pub struct Title {
    menu: EntityId,
}

impl Title {
    pub fn open(cx: &mut Context) -> Result<Self> {
        set_stage(cx, "title")?;
        let kit = Kit::of(cx)?;
        let slot = kit.slot(CONTINUE);
        let resume = cx
            .saves()
            .exists(&slot)
            .then(|| Entry::new("ui.continue", move |cx| windows::resume(cx, &slot)));
        let entries = resume.into_iter().chain([
            Entry::new("ui.new_game", windows::difficulties),
            Entry::new("action.load", windows::load),
            Entry::new("ui.settings", windows::settings),
            Entry::new("action.help", windows::help),
            Entry::new("ui.quit", |cx| {
                cx.quit();
                Ok(())
            }),
        ]);
        let is_tall = Layout::of(cx).is_tall;
        let (corner, place) = if is_tall {
            ((24.0, 300.0), vec2(0.5, 0.96))
        } else {
            ((44.0, 90.0), vec2(0.07, 0.62))
        };
        let title = cx.ui_scene_mut().add(heading(&kit, 58.0).at(corner));
        cx.bind_text(title, Phrase::key("title"))?;
        let menu = Window::new(list(entries).width(if is_tall { 400.0 } else { 230.0 }))
            .place(Place::Screen(place));
        Ok(Self {
            menu: cx.open(menu.opening(Opening::Fade).modal().backdrop(Color::TRANSPARENT))?,
        })
    }
}

impl Screen for Title {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        if cx.input().pressed("fullscreen") {
            cx.set_fullscreen(!cx.is_fullscreen());
        }
        let opacity = if windows::is_open(cx) { 0.0 } else { 1.0 };
        if cx.entity(self.menu)?.tint.a != opacity {
            cx.entity_mut(self.menu)?.tint.a = opacity;
        }
        Ok(())
    }

    fn resized(&mut self, cx: &mut Context) -> Result<()> {
        cx.replace(Self::open);
        Ok(())
    }

    fn error(&mut self, cx: &mut Context, error: Error) -> Result<()> {
        windows::complain(cx, &error)
    }
}

fn set_stage(cx: &mut Context, picture: &str) -> Result<()> {
    cx.ui_camera_mut().zoom = UI_ZOOM;
    // The tower stands at the right, so that is the part for a narrow screen to keep.
    let picture = Entity::sprite(cx.load::<Image>(format!("interface/{picture}.png"))?);
    cx.add(picture.anchor(Anchor::TOP_RIGHT).at((cx.stage().size().x, 0.0)));
    play_music(cx, "title")
}

fn heading(kit: &Kit, size: f32) -> Entity {
    let style = TextStyle::new(size)
        .font(kit.font.clone())
        .bold()
        .color(GOLD)
        .outline(4.0, INK)
        .line_height(1.05);
    Entity::new(Text::new("", style).wrap(400.0))
}

pub struct Ending;

impl Ending {
    pub fn open(cx: &mut Context) -> Result<Self> {
        Kit::of(cx)?.play(cx, "win");
        show_ending(cx)
    }
}

impl Screen for Ending {
    fn resized(&mut self, cx: &mut Context) -> Result<()> {
        cx.replace(show_ending);
        Ok(())
    }
}

fn show_ending(cx: &mut Context) -> Result<Ending> {
    set_stage(cx, "ending")?;
    let kit = Kit::of(cx)?;
    let hero = State::new(&kit.tower, cx.history())?.hero.clone();
    let (score, key) = (hero.base(Stat::Hp), kit.slot(format!("best-{}", hero.difficulty)));
    let best = cx.saves().setting(&key).ok().flatten().unwrap_or(0).max(score);
    cx.saves().set_setting(&key, best).or_else(|error| windows::complain(cx, &error))?;

    let back_to = |action: &'static str| {
        move |cx: &mut Context| {
            go_to(cx, move |cx| {
                Play::open(cx).and_then(|play| Act::Named(action).send(cx).map(|()| play))
            });
            Ok(())
        }
    };
    let facts = Phrase::key("ui.facts")
        .with("best", figure(best))
        .with("steps", hero.steps)
        .with("kills", hero.kills);
    let content = Element::column()
        .gap(10.0)
        .child(Label::new(Phrase::key("ui.the_end")).text_size(40.0).bold().tone(Tone::Accent))
        .child(Label::new(Phrase::key(hero.end.unwrap_or_default().1)))
        .child(Label::new(Phrase::key("ui.score")).tone(Tone::Muted).text_size(17.0))
        .child(Label::new(format!(r"\i[hp] {}", figure(score))).text_size(48.0).bold())
        .child(Label::new(facts).tone(Tone::Muted).text_size(17.0))
        .child(list([
            Entry::new("action.replay", back_to("replay")),
            Entry::new("ui.go_back", back_to("undo")),
            Entry::new("ui.title", |cx| {
                go_to(cx, Title::open);
                Ok(())
            }),
        ]));
    cx.open(
        Window::new(content)
            .width(380.0)
            .place(if Layout::of(cx).is_tall { Place::BOTTOM } else { Place::LEFT })
            .margin(36.0)
            .modal()
            .backdrop(Color::TRANSPARENT),
    )
    .map(|_| Ending)
}
