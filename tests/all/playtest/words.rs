//! Text in each language, and widgets that cannot be reached or seen.

use proscenium::text::StringTable;
use proscenium::ui::{Look, Reply, Widget, WidgetInput};

use super::*;

/// Its second window has a button 160 units wide, and a label of one line.
fn sign(german: &'static str) -> App {
    let assets =
        Assets::new().embed("en.toml", "open = 'Open'\nhint = 'Push'").embed("de.toml", german);
    App::new("Sign")
        .assets(assets)
        .setup(|cx| {
            let [english, german]: [StringTable; 2] = [cx.load("en.toml")?, cx.load("de.toml")?];
            cx.strings_mut().add("en", english).add("de", german).set_language("en")
        })
        .script(async |cx| {
            cx.say("A door.").await?;
            let hint = Label::new(Phrase::key("hint")).lines(1).width(160.0);
            let open = Button::new(Phrase::key("open")).width(160.0).on_event(|cx, _| {
                cx.quit();
                Ok(())
            });
            cx.show(Window::new(Element::column().child(hint).child(open)).modal()).await
        })
}

const SOUND: &str = "open = 'Öffnen'\nhint = 'Drücken'";

#[test]
fn a_key_that_one_language_lacks_is_named() {
    let game = |is_faulty| sign(if is_faulty { "open = 'Öffnen'" } else { SOUND });
    let finding = caught(game, Fault::Text, &["missing key", "`hint`", "`de`"]);
    assert_eq!(finding.presses(), 1);
    assert_eq!(replay(&finding, game).unwrap().context().strings().language(), Some("de"));
}

#[test]
fn a_character_with_no_glyph_is_named() {
    let game =
        |is_faulty| sign(if is_faulty { "open = '\u{e123}'\nhint = 'Drücken'" } else { SOUND });
    caught(game, Fault::Text, &["no glyph", "U+E123", "`de`"]);
}

#[test]
fn a_broken_code_is_named() {
    let game = |is_faulty| sign(if is_faulty { "open = 'Auf'\nhint = '\\q{x}'" } else { SOUND });
    caught(game, Fault::Text, &["broken code", "`de`"]);
}

#[test]
fn text_that_does_not_fit_is_named() {
    let game = |is_faulty| {
        sign(if is_faulty { "open = 'Diese Tür jetzt sofort öffnen'\nhint = 'x'" } else { SOUND })
    };
    caught(game, Fault::Layout, &["Diese Tür", "`de`", "cut off"]);
    let game = |is_faulty| {
        sign(if is_faulty {
            "open = 'x'\nhint = 'Bitte kräftig gegen die Tür drücken'"
        } else {
            SOUND
        })
    };
    caught(game, Fault::Layout, &["Bitte kräftig", "more lines"]);
}

#[test]
fn text_off_screen_is_named_and_text_that_slides_in_is_not() {
    fn banner(is_faulty: bool) -> App {
        App::new("Banner").script(async move |cx| {
            let text = cx.with(|cx| {
                cx.ui_scene_mut()
                    .add(Entity::text("Welcome", TextStyle::new(30.0)).at((-200.0, 9.0)))
            });
            cx.tween(Tween::move_to(text, (if is_faulty { 900.0 } else { 400.0 }, 9.0), secs(3)))
                .await
        })
    }
    caught(banner, Fault::Layout, &["\"Welcome\"", "off screen"]);
}

struct Lever {
    takes_focus: bool,
}

impl Widget for Lever {
    fn draw(&self, _: &mut Painter, _: &Look) {}

    fn is_focusable(&self) -> bool {
        self.takes_focus
    }

    fn input(&mut self, input: &WidgetInput, _: &Look, reply: &mut Reply) {
        if matches!(input, WidgetInput::Pointer(PointerPhase::Tap, _) | WidgetInput::Confirm) {
            reply.send(UiEvent::Pressed);
        }
    }
}

fn panel(content: impl IntoElement + 'static) -> App {
    App::new("Panel").setup(|cx| {
        let quit = Button::new("Quit").on_event(|cx, _| {
            cx.quit();
            Ok(())
        });
        cx.open(Window::new(Element::row().child(quit).child(content)).focused()).map(drop)
    })
}

#[test]
fn a_widget_for_pointers_only_is_named() {
    let game = |is_faulty: bool| {
        panel(Lever { takes_focus: !is_faulty }.width(30.0).height(30.0).named("lever"))
    };
    assert_eq!(caught(game, Fault::Focus, &["cannot reach", "lever"]).presses(), 1);

    fn link(is_faulty: bool) -> App {
        panel(Label::new("Credits").named("link")).setup(move |cx| {
            let link = cx.ui_scene().find("link").unwrap();
            cx.listen_at(link, move |cx, event: &mut Message<PointerEvent>| {
                if is_faulty && event.phase == PointerPhase::Tap {
                    cx.toast("Made with care")?;
                }
                Ok(())
            });
            Ok(())
        })
    }
    caught(link, Fault::Focus, &["cannot reach", "Credits"]);
}

#[test]
fn a_focus_behind_another_window_is_named() {
    fn covered(is_faulty: bool) -> App {
        panel(Label::new("Really?")).setup(move |cx| {
            let place = if is_faulty { Place::CENTER } else { Place::TOP };
            cx.open(
                Window::new(Label::new("A poster").width(400.0).height(100.0))
                    .place(place)
                    .on_top(),
            )
            .map(drop)
        })
    }
    caught(covered, Fault::Focus, &["focus is out of sight", "Quit", "behind"]);
}
