use proscenium::prelude::*;
use proscenium::testing::Snapshot;
use proscenium::ui::{NineSlice, Typewriter};

use crate::support::*;

/// Ten ticks and ten characters a second, and two lines a page.
fn talking(line: &str) -> (Harness, Task) {
    let mut game = Harness::new(app(400, 300).tick_rate(10)).unwrap();
    game.context().configure_dialog(|dialog| (dialog.speed, dialog.lines) = (10.0, 2));
    let said = game.context().say(line);
    game.tick().unwrap();
    (game, said)
}

fn visible(game: &mut Harness) -> String {
    let cx = game.context();
    cx.widget::<Label>(cx.ui_scene().find("dialog_text").unwrap()).unwrap().visible_text().into()
}

fn over_ticks(game: &mut Harness, ticks: usize) -> Vec<String> {
    (0..ticks).map(|_| (game.tick().unwrap(), visible(game)).1).collect()
}

/// A press within one tick.
fn confirm(game: &mut Harness) -> String {
    game.send(InputEvent::KeyDown(Key::Enter));
    game.send(InputEvent::KeyUp(Key::Enter));
    over_ticks(game, 1).remove(0)
}

#[test]
fn it_types_by_grapheme_at_the_speeds_and_pauses_that_the_codes_give() {
    let (mut game, _) = talking("ae\u{301}👩‍👧\\w[5]bc\\w[20]de\\w\\p[0.2]f");
    let events = record::<UiEvent>(&mut game);
    assert_eq!(visible(&mut game), "");
    let counts: Vec<_> = over_ticks(&mut game, 12)
        .iter()
        .map(|text| text.replace("e\u{301}👩‍👧", "23").replace("e\u{301}", "2"))
        .collect();
    assert_eq!(
        counts,
        [
            "a", "a2", "a23", "a23", "a23b", "a23b", "a23bc", "a23bcde", "a23bcde", "a23bcde",
            "a23bcdef", "a23bcdef"
        ]
    );
    let blips = events.take().into_iter().filter(|event| matches!(event, UiEvent::Typed(_)));
    assert_eq!(blips.count(), 8);
}

#[test]
fn a_half_typed_word_stands_where_it_will_end() -> Result<()> {
    let (mut game, _) = talking("The first line is nearly full, see: extraordinary");
    game.ticks(38)?;
    assert!(visible(&mut game).ends_with(": ex"));
    let half = game.screenshot()?;
    confirm(&mut game);
    let whole = game.screenshot()?;
    let bright: Vec<_> = all_pixels(&half).filter(|(_, pixel)| pixel[0] > 200).collect();
    assert!(
        bright.len() > 300 && bright.iter().all(|(at, _)| whole.get(at.x, at.y).unwrap()[0] > 200)
    );
    Ok(())
}

#[test]
fn the_first_press_completes_a_page_and_the_second_turns_it() {
    let (mut game, said) = talking(r"one\ntwo\nthree\signal[s]\pagefour\key five\key");
    let events = record::<UiEvent>(&mut game);
    let pages: Vec<_> = (0..7).map(|_| confirm(&mut game)).collect();
    assert_eq!(pages, ["one\ntwo\n", "t", "three\u{c}", "f", "four", "four ", "four five"]);
    assert!(said.is_running());
    confirm(&mut game);
    assert_eq!(said.result(), Some(&()));
    assert_eq!(
        events.take().iter().filter(|event| **event == UiEvent::Signal("s".into())).count(),
        1
    );
}

#[test]
fn a_signal_is_sent_when_typing_reaches_it() -> Result<()> {
    let (mut game, _) = talking(r"ab\signal[ring]c");
    let events = record::<UiEvent>(&mut game);
    let rung = (0..4)
        .map(|_| game.tick().is_ok() && events.take().contains(&UiEvent::Signal("ring".into())));
    assert_eq!(rung.collect::<Vec<_>>(), [false, true, false, false]);
    Ok(())
}

/// Talks when the player confirms or taps, as a world with an NPC does.
struct Talker(Log);

impl Screen for Talker {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        if cx.input().pressed("confirm") {
            cx.say("Hello there");
            self.0.push("talk")?;
        }
        Ok(())
    }

    fn pointer(&mut self, cx: &mut Context, event: &PointerEvent) -> Result<()> {
        if event.phase == PointerPhase::Down {
            cx.say("Hello there");
            self.0.push("talk")?;
        }
        Ok(())
    }
}

#[test]
fn the_opening_press_never_advances_and_the_closing_press_never_reaches_the_world() -> Result<()> {
    let presses: [fn(&mut Harness) -> Result<()>; 2] =
        [|game| game.press(Key::Enter), |game| game.click((50.0, 50.0))];
    for press in presses {
        let log = Log::new();
        let talker = Talker(log.clone());
        let mut game = Harness::new(app(400, 300).screen(|_| Ok(talker)))?;
        press(&mut game)?;
        assert!(visible(&mut game).len() < 2);
        press(&mut game)?;
        assert_eq!(visible(&mut game), "Hello there");
        press(&mut game)?;
        game.run_for(secs(1))?;
        assert!(!game.context().is_talking() && game.context().ui_scene().is_empty());
        assert_eq!(log.take(), ["talk"]);
    }
    Ok(())
}

#[test]
fn lines_take_turns_in_one_box_while_another_script_runs_on() -> Result<()> {
    let (mut game, first) = talking("one");
    let second = game.context().say("two");
    let other = game.context().spawn(async |cx| cx.wait(secs(0.3)).await);
    game.ticks(5)?;
    assert!(other.result().is_some() && first.is_running());
    assert_eq!([visible(&mut game), confirm(&mut game), confirm(&mut game)], ["one", "", "two"]);
    assert_eq!(game.context().ui_scene().roots().count(), 1);
    second.cancel();
    game.ticks(4)?;
    assert!(game.context().ui_scene().is_empty());
    Ok(())
}

#[test]
fn a_question_gives_the_choice_and_a_prompt_the_text() -> Result<()> {
    let mut game = game(500, 300);
    let answers = game.context().spawn(async |cx| {
        let choice = cx
            .ask("Which?", [MenuEntry::new("a"), MenuEntry::new("b").enabled(false), "c".into()])
            .await?;
        Ok((choice, cx.prompt("Name?", TextField::new("")).await?))
    });
    game.run_for(secs(0.5))?;
    game.press(Key::Down)?;
    game.press(Key::Enter)?;
    game.run_for(secs(0.5))?;
    game.type_text(r"\r[red]Bo")?;
    game.press(Key::Tab)?;
    game.press(Key::Enter)?;
    assert_eq!(answers.result(), Some(&(2, r"\r[red]Bo".into())));
    let cx = game.context();
    let log: Vec<_> =
        cx.backlog().map(|entry| cx.rich_text(&entry.text).as_str().to_owned()).collect();
    assert_eq!(log, ["Which?", "c", "Name?", r"\r[red]Bo"]);
    game.context().ask("Nothing?", [""; 0]);
    assert_error(game.tick(), &["at least one choice"]);
    Ok(())
}

#[test]
fn auto_advance_and_skipping_go_on_by_themselves_but_not_past_a_question() -> Result<()> {
    let (mut game, said) = talking(r"ab\pagec");
    game.context().configure_dialog(|dialog| dialog.auto_advance = Some(secs(0.3)));
    assert_eq!(over_ticks(&mut game, 6), ["a", "ab\u{c}", "ab\u{c}", "ab\u{c}", "c", "c"]);
    game.ticks(2)?;
    assert!(!said.is_running());

    let (mut game, said) = talking(&"long ".repeat(60));
    game.send(InputEvent::KeyDown(Key::ControlLeft));
    let asked = game.context().ask("Well?", ["yes"]);
    game.ticks(20)?;
    assert!(said.result().is_some() && asked.is_running());
    Ok(())
}

#[test]
fn the_backlog_opens_over_a_line_and_its_closing_press_does_not_advance_that() -> Result<()> {
    let (mut game, said) = talking("ab");
    game.ticks(3)?;
    game.press(Key::PageUp)?;
    assert_eq!(game.context().ui_scene().roots().count(), 2);
    game.press(Key::Enter)?;
    game.ticks(3)?;
    assert_eq!(game.context().ui_scene().roots().count(), 1);
    assert!(said.is_running());
    Ok(())
}

#[test]
fn a_new_theme_pages_the_text_anew_without_losing_the_place() -> Result<()> {
    let text = "one two three four five six seven eight nine ten eleven twelve";
    let (mut game, said) = talking(text);
    assert_eq!(confirm(&mut game), text);
    let mut theme = Theme::default();
    theme.text.size = 40.0;
    game.context().set_theme(theme);
    game.tick()?;
    assert!(visible(&mut game).ends_with("twelve") && !visible(&mut game).contains("one"));
    confirm(&mut game);
    assert!(!said.is_running());
    Ok(())
}

#[test]
fn a_typewriter_works_in_any_window() -> Result<()> {
    let mut game = Harness::new(app(400, 300).tick_rate(10))?;
    game.context().open(
        Window::new(Label::new("sign").named("dialog_text")).component(Typewriter::new(20.0)),
    )?;
    assert_eq!(visible(&mut game), "");
    assert_eq!(over_ticks(&mut game, 2), ["si", "sign"]);
    Ok(())
}

#[test]
fn each_skin_looks_right_at_each_scale_factor() -> Result<()> {
    for (skin, scale_factor) in ["vector", "nine-slice", "rmxp"]
        .into_iter()
        .flat_map(|skin| [1.0, 1.25, 2.0].map(|factor| (skin, factor)))
    {
        let mut game = game(340, 210);
        game.resize((vec2(340.0, 208.0) * scale_factor).as_uvec2(), scale_factor)?;
        let (cx, mut theme) = (game.context(), Theme::default());
        let art = |name| {
            cx.load::<Image>(format!("dialog/{name}.png"))
                .map(|image| image.with_sampling(Sampling::Nearest))
        };
        theme.text = theme
            .text
            .size(15.0)
            .font(Font::default().with_fallback(&cx.load("dialog/NotoSansSC-subset.otf")?));
        if skin == "nine-slice" {
            theme.skin = NineSlice::new(&art("parchment")?, 8.0)?.tiled().scale(2.0).into();
            (theme.text.color, theme.accent) = (Color::hex(0x3f2530), Color::hex(0xa82f45));
        } else if skin == "rmxp" {
            theme.skin = Skin::rpg_maker_xp(&art("windowskin")?, 1.0)?;
        }
        let (face, icon) =
            (art("portraits")?.region((0, 0), (48, 48))?, art("icons")?.region((0, 0), (16, 16))?);
        cx.markup_mut().add_icon("cup", icon);
        cx.set_theme(theme);
        cx.configure_dialog(|dialog| (dialog.lines, dialog.margin) = (2, 8.0.into()));
        let line =
            Line::new(r"A \bfine\b \i[cup] of \r[#459c4e]茉莉花茶\r, fresh from the kettle?");
        cx.ask(
            line.speaker("Mei").portrait(face, 1.0),
            [MenuEntry::new("Yes"), MenuEntry::new("No").enabled(false)],
        );
        game.run_for(secs(2))?;
        let path = project_file(&format!("tests/snapshots/dialog-{skin}-{scale_factor}.png"));
        Snapshot::new(path).check(&game.screenshot()?)?;
    }
    Ok(())
}

#[test]
fn a_line_pauses_with_its_script_and_signals_once_in_any_language() -> Result<()> {
    let assets = Assets::new()
        .embed("a.toml", r"hi = 'a\signal[gold]bc'")
        .embed("b.toml", r"hi = 'x\signal[gold]yz'");
    let mut game = Harness::new(app(400, 300).tick_rate(10).assets(assets))?;
    let (events, cx) = (record::<UiEvent>(&mut game), game.context());
    let (first, second) = (cx.load("a.toml")?, cx.load("b.toml")?);
    cx.strings_mut().add("a", first).add("b", second);
    cx.configure_dialog(|dialog| dialog.speed = 10.0);
    let said = cx.say(Phrase::key("hi"));
    game.ticks(3)?;
    said.set_paused(true);
    assert_eq!(over_ticks(&mut game, 2), ["ab", "ab"]);
    said.set_paused(false);
    game.context().strings_mut().set_language("b")?;
    assert_eq!(over_ticks(&mut game, 5)[4], "xyz");
    assert_eq!(events.take().iter().filter(|event| matches!(event, UiEvent::Signal(_))).count(), 1);
    Ok(())
}
