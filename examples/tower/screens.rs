//! The title and the ending.

use std::path::PathBuf;

use proscenium::prelude::*;
use proscenium::ui::Opening;

use crate::data::{Look, Stat};
use crate::kit::{GOLD, INK, Kit, UI_ZOOM, play_music};
use crate::play::{Act, Play};
use crate::rules::State;
use crate::slots::{self, CONTINUE, EARLIER};
use crate::view::Layout;
use crate::view::words::{figure, phrase};
use crate::windows::{self, Entry, list};

pub fn go_to<S: Screen>(cx: &mut Context, open: impl FnOnce(&mut Context) -> Result<S> + 'static) {
    cx.transition(Transition::Through(INK), secs(0.5));
    cx.replace(open);
}

/// What went wrong before there was a screen to say so on.
pub struct EarlyError(pub Option<Error>);

pub struct Title {
    menu: EntityId,
}

impl Title {
    pub fn open(cx: &mut Context) -> Result<Self> {
        set_stage(cx, "title", |look| &look.title)?;
        let kit = Kit::of(cx)?;
        let saved = [(CONTINUE, "ui.continue"), (EARLIER, "ui.earlier")].into_iter();
        let saved = saved.filter(|(name, _)| slots::exists(cx, name));
        let saved: Vec<_> = saved
            .map(|(name, key)| Entry::new(key, move |cx| windows::resume(cx, name.into())))
            .collect();
        let entries = saved.into_iter().chain([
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
            ((24.0, 200.0), vec2(0.5, 0.98))
        } else {
            ((44.0, 90.0), vec2(0.07, 0.62))
        };
        let title = cx.ui_scene_mut().add(heading(&kit, 58.0).at(corner));
        cx.bind_text(title, Phrase::key("title"))?;
        let menu = Window::new(list(entries).width(if is_tall { 400.0 } else { 230.0 }))
            .place(Place::Screen(place));
        let menu = cx.open(menu.opening(Opening::Fade).modal().backdrop(Color::TRANSPARENT))?;
        // It waits until now, since the menu would cover a window that was opened sooner.
        if let Some(error) = cx.state_mut::<EarlyError>().ok().and_then(|it| it.0.take()) {
            windows::complain(cx, &error)?;
        }
        Ok(Self { menu })
    }
}

impl Screen for Title {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        if cx.input().pressed("fullscreen") {
            cx.set_fullscreen(!cx.is_fullscreen());
        }
        let title = cx.rich_text(&Phrase::key("title"));
        cx.set_title(title.as_str());
        let opacity = if windows::is_open(cx) { 0.0 } else { 1.0 };
        if cx.entity(self.menu)?.tint.a != opacity {
            cx.entity_mut(self.menu)?.tint.a = opacity;
        }
        Ok(())
    }

    fn resized(&mut self, cx: &mut Context) -> Result<()> {
        let reopen = windows::reopener(cx);
        cx.replace(|cx| {
            let title = Self::open(cx)?;
            reopen.map_or(Ok(()), |reopen| reopen(cx)).map(|()| title)
        });
        Ok(())
    }

    fn error(&mut self, cx: &mut Context, error: Error) -> Result<()> {
        windows::complain(cx, &error)
    }
}

fn set_stage(cx: &mut Context, name: &str, own: fn(&Look) -> &Option<PathBuf>) -> Result<()> {
    let kit = Kit::of(cx)?;
    cx.ui_camera_mut().zoom = UI_ZOOM;
    kit.set_theme(cx)?;
    let own = own(&kit.tower.rules.look).as_ref().map(|path| kit.tower.folder.join(path));
    // Our tower stands at the right, so that is the part for a narrow screen to keep.
    let side = if own.is_some() { 0.5 } else { 1.0 };
    let picture: Image = cx.load(own.unwrap_or_else(|| format!("interface/{name}.png").into()))?;
    let screen = cx.stage().size();
    let scale = (screen / picture.size()).max_element().max(f32::from(side == 1.0));
    cx.add(
        Entity::sprite(picture)
            .scale(scale)
            .anchor(Anchor::Fraction(vec2(side, 0.0)))
            .at((screen.x * side, 0.0)),
    );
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
    set_stage(cx, "ending", |look| &look.ending)?;
    let kit = Kit::of(cx)?;
    let hero = State::new(&kit.tower, cx.history())?.hero.clone();
    let (score, key) = (hero.base(Stat::Hp), kit.slot(format!("best-{}", hero.difficulty)));
    let best = cx.saves().setting(&key).ok().flatten().unwrap_or(0);
    let best = if cx.history().contains(slots::BORROWED) { best } else { best.max(score) };
    let stored = cx.saves().set_setting(&key, best);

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
        .child(Label::new(phrase(&hero.end.unwrap_or_default().1)))
        .child(Label::new(Phrase::key("ui.score")).tone(Tone::Muted).text_size(17.0))
        .child(Label::new(format!(r"\i[hp] {}", figure(score))).text_size(48.0).bold())
        .child(Label::new(facts).tone(Tone::Muted).text_size(17.0))
        .child(list([
            Entry::new("action.replay", back_to("replay")),
            Entry::new("ui.export", |cx| windows::export(cx, "")),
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
    )?;
    stored.or_else(|error| windows::complain(cx, &error)).map(|()| Ending)
}
