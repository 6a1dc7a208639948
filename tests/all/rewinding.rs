//! Restoring and saving in a running game.

use proscenium::prelude::*;

use crate::support::*;

struct Field(Log<(bool, bool)>);

impl Screen for Field {
    fn restored(&mut self, _: &mut Context, restored: &Restored) -> Result<()> {
        self.0.push((restored.changed("gold"), restored.changed("map")))
    }
}

fn field() -> Result<(Harness, Log<(bool, bool)>)> {
    let log = Log::new();
    let screen = Field(log.clone());
    let game = Harness::new(app(8, 8).screen(|cx| {
        cx.history_mut().insert("gold", 0);
        cx.history_mut().insert("map", 0);
        cx.history_mut().checkpoint("")?;
        Ok(screen)
    }))?;
    Ok((game, log))
}

fn earn(cx: &mut Context) -> Result<()> {
    cx.history_mut().get_mut::<i32>("gold").map(|gold| *gold += 1)
}

#[test]
fn restoring_cancels_scripts_and_tweens_and_tells_the_screen_what_changed() -> Result<()> {
    let (mut game, log) = field()?;
    let heard = record::<u8>(&mut game);
    let script = game.context().spawn(async |cx| {
        cx.with(earn)?;
        cx.say("One more?").await?;
        cx.with(earn)
    });
    let timer = game.context().after(secs(1), earn);
    game.ticks(5)?;
    assert!(game.context().restore(Restore::Back)?);
    assert!(!script.is_running() && !timer.is_running());
    game.run_for(secs(2))?;
    assert_eq!(
        (log.take(), *game.context().history().get::<i32>("gold")?),
        (vec![(true, false)], 0)
    );
    assert!(!game.context().is_talking() && !game.context().restore(Restore::Back)?);
    game.context().send(7_u8)?;
    assert_eq!(heard.take(), [7]);

    game.context().restore(History::new(1))?;
    game.tick()?;
    assert_eq!(log.take(), [(true, true)]);
    Ok(())
}

#[test]
fn a_save_waits_for_scripts_but_not_for_background_ones_or_its_own() -> Result<()> {
    let (mut game, _) = field()?;
    game.context().spawn(async |cx| cx.wait(secs(99)).await).in_background();
    game.context().spawn(async |cx| {
        cx.with(earn)?;
        cx.wait(secs(1)).await?;
        cx.with(earn)
    });
    let saver = game.context().spawn(async |cx| {
        cx.spawn(async |cx| cx.save("inn", SaveInfo::new("")).await).await?;
        cx.with(earn)?;
        Ok(cx.save("../inn", SaveInfo::new("")).await.is_err())
    });
    game.run_for(secs(0.5))?;
    assert!(!game.context().saves().exists("inn"));
    game.run_for(secs(1))?;
    assert_eq!(game.context().saves().load("inn")?.get::<i32>("gold")?, &2);
    assert_eq!(saver.result(), Some(&true));
    Ok(())
}

#[test]
fn a_game_can_take_its_own_screenshot_without_the_bars() -> Result<()> {
    let mut game = Harness::new(app(8, 8).window_size(32, 16).scaling(Scaling::PixelPerfect))?;
    game.context().add(square(8, RED));
    assert_eq!(game.context().screenshot()?, Pixels::from_fn((16, 16), |_, _| RED)?);
    Ok(())
}
