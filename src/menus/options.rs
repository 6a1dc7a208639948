//! The options window, and its parts. Each part changes its setting at once.

use std::ops::RangeInclusive;

use super::{frame, show_and_store, text};
use crate::Result;
use crate::game::{Comfort, Context, Script, Task};
use crate::scene::Scaling;
use crate::text::Phrase;
use crate::ui::{Button, Checkbox, Element, IntoElement, Label, Slider, UiEvent};

/// What is left of a flash for a player who wants less. It still tells that something happened.
const FAINT_FLASH: f32 = 0.2;

fn row(name: Phrase, widget: impl IntoElement) -> Element {
    Element::row().child(Label::new(name).width_share(0.4)).child(widget.grow())
}

fn slider(
    name: &str,
    range: RangeInclusive<f32>,
    step: f32,
    value: f32,
    set: impl Fn(&mut Context, f32) + 'static,
) -> Element {
    let slider = Slider::new(range, value).step(step).named(name).on_event(move |cx, event| {
        if let UiEvent::Slid(value) = **event {
            set(cx, value);
        }
        Ok(())
    });
    row(text(name), slider)
}

fn checkbox(name: &str, is_on: bool, set: fn(&mut Context, bool)) -> Element {
    Checkbox::new(text(name), is_on).named(name).on_event(move |cx, event| {
        if let UiEvent::Toggled(is_on) = **event {
            set(cx, is_on);
        }
        Ok(())
    })
}

/// A button that shows a value, and that each press turns to the next.
fn cycler(
    name: &str,
    show: fn(&Context) -> Phrase,
    cx: &Context,
    turn: fn(&mut Context) -> Result<()>,
) -> Element {
    let button = Button::new(show(cx)).named(name).on_event(move |cx, event| {
        let (UiEvent::Pressed, Some(button)) = (&**event, event.target()) else { return Ok(()) };
        turn(cx)?;
        let value = show(cx);
        cx.widget_mut::<Button>(button).map(|button| button.set_text(value))
    });
    row(text(name), button)
}

/// A slider for the volume of a group.
pub fn volume(cx: &Context, group: &str) -> Element {
    let (name, group) = (format!("volume.{group}"), group.to_owned());
    slider(&name, 0.0..=1.0, 0.05, cx.host.audio.volume(&group), move |cx, volume| {
        cx.audio().set_volume(&group, volume)
    })
}

/// A button that goes through the game's languages, if it has more than one.
pub fn language(cx: &Context) -> Option<Element> {
    let show =
        |cx: &Context| text(&format!("language.{}", cx.strings().language().unwrap_or_default()));
    let turn = |cx: &mut Context| {
        let all = cx.strings().languages();
        let now = all.iter().position(|&it| Some(it) == cx.strings().language());
        let next = all.get(now.map_or(0, |now| (now + 1) % all.len())).map(|it| it.to_string());
        next.map_or(Ok(()), |next| cx.strings_mut().set_language(&next))
    };
    (cx.strings().languages().len() > 1).then(|| cycler("languages", show, cx, turn))
}

/// A checkbox for fullscreen and, in a game of pixel art, one that chooses between
/// [`Scaling::PixelPerfect`] and [`Scaling::Sharp`].
pub fn display(cx: &Context) -> Element {
    let is_pixel_art = matches!(cx.scaling(), Scaling::PixelPerfect | Scaling::Sharp);
    let fill = checkbox("fill", cx.scaling() == Scaling::Sharp, |cx, fills| {
        cx.set_scaling(if fills { Scaling::Sharp } else { Scaling::PixelPerfect });
    });
    let fullscreen = checkbox("fullscreen", cx.is_fullscreen(), Context::set_fullscreen);
    Element::column()
        .gap(cx.theme().inset() / 2.0)
        .child(fullscreen)
        .children(is_pixel_art.then_some(fill))
}

/// The settings of [`Comfort`].
pub fn comfort(cx: &Context) -> Element {
    let Comfort { text_speed, shaking, flashing, .. } = cx.comfort();
    let speed = slider("text_speed", 0.5..=3.0, 0.25, text_speed, |cx, speed| {
        cx.configure_comfort(|comfort| comfort.text_speed = speed);
    });
    // A slider would change its own size under the pointer.
    let show = |cx: &Context| Phrase::plain(format_args!("{:.0}%", cx.comfort().text_size * 100.0));
    let size = cycler("text_size", show, cx, |cx| {
        cx.configure_comfort(|comfort| {
            let larger = [1.0, 1.25, 1.5].into_iter().find(|&size| size > comfort.text_size);
            comfort.text_size = larger.unwrap_or(1.0);
        });
        Ok(())
    });
    let shaking = checkbox("less_shaking", shaking < 1.0, |cx, less| {
        cx.configure_comfort(|comfort| comfort.shaking = if less { 0.0 } else { 1.0 });
    });
    let flashing = checkbox("less_flashing", flashing < 1.0, |cx, less| {
        cx.configure_comfort(|comfort| comfort.flashing = if less { FAINT_FLASH } else { 1.0 });
    });
    Element::column().gap(cx.theme().inset() / 2.0).children([speed, size, shaking, flashing])
}

/// Ready-made windows: see [`menus`](crate::menus).
impl Context {
    /// Opens the options: volumes, language, display and comfort, and a way to
    /// [rebind](Self::show_controls) `actions`, if there are any. A volume group of the game's own
    /// has a slider once its volume has been set.
    ///
    /// They are stored when it closes, which finishes the task. Call [`Self::load_preferences`] as
    /// the game starts.
    #[track_caller]
    pub fn show_options(&mut self, actions: &[&str]) -> Result<Task> {
        let actions: Vec<String> = actions.iter().map(|&action| action.into()).collect();
        let controls = (!actions.is_empty()).then(|| {
            Button::new(text("controls")).named("controls").on_press(move |cx| {
                cx.show_controls(&actions.iter().map(String::as_str).collect::<Vec<_>>()).map(drop)
            })
        });
        let usual = ["music", "effects"];
        let own =
            self.host.audio.volumes().keys().map(String::as_str).filter(|it| !usual.contains(it));
        let content = Element::column()
            .gap(self.theme().inset() / 2.0)
            .children(usual.into_iter().chain(own).map(|group| volume(self, group)))
            .children(language(self))
            .child(comfort(self))
            .child(display(self))
            .children(controls);
        let window = frame(self, text("options"), content);
        show_and_store(self, window)
    }
}

impl Script {
    /// See [`Context::show_options`].
    pub async fn show_options(&self, actions: &[&str]) -> Result<()> {
        let closed = self.context().show_options(actions)?;
        closed.await
    }
}
