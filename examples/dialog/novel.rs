//! The screen that plays the story.

use std::path::PathBuf;

use proscenium::game::Resumed;
use proscenium::prelude::*;
use proscenium::story::{Story, StoryEvent, Value};

use crate::room::Room;
use crate::title;
use crate::toolbar::Toolbar;

const SCRIPT: &str = "novel";

/// What is played.
#[derive(Clone)]
pub enum Programme {
    TeaHouse,
    File(PathBuf),
    Line(String),
}

pub struct Novel {
    room: Room,
    toolbar: Toolbar,
}

/// Opens the screen, and starts from the top.
pub fn begin(cx: &mut Context, programme: Programme) -> Result<Novel> {
    let novel = open(cx, programme)?;
    cx.start_script(SCRIPT)?;
    Ok(novel)
}

/// Opens the screen. If a game has been loaded, its script goes on by itself.
pub fn open(cx: &mut Context, programme: Programme) -> Result<Novel> {
    let room = Room::build(cx)?;
    let story = story(cx, &programme)?;
    follow_tags(cx, room, story.clone());
    cx.add_script(SCRIPT, async move |cx| {
        match &programme {
            Programme::TeaHouse => return tea_house(cx, &story).await,
            Programme::File(_) => cx.play_story(&story).await?,
            Programme::Line(text) => cx.say(text.as_str()).await?,
        }
        cx.quit();
        Ok(())
    });
    Ok(Novel { room, toolbar: Toolbar::open(cx)? })
}

/// Ink and ordinary Rust take turns, and the player can step back through both.
async fn tea_house(cx: &Script, story: &Story) -> Result<()> {
    cx.play_story(story).await?;

    let portraits: Image = cx.load("portraits.png").await?;
    let question = Line::new(Phrase::key("name.question"))
        .speaker(Phrase::key("speakers.Mei").or("Mei"))
        .portrait(portraits.region((0, 0), (48, 48))?, 2.0);
    let field = TextField::new("").placeholder(Phrase::key("name.hint")).max_length(16);
    let typed = cx.prompt(question, field).await?;
    let named = story.clone();
    cx.with(move |cx| {
        let usual = cx.strings().get("name.usual").unwrap_or_default();
        let name = if typed.trim().is_empty() { usual } else { typed.trim() }.to_owned();
        named.set_variable(cx, "name", name)
    })?;

    cx.play_knot(story, "tea").await?;
    cx.transition(Transition::Dissolve, secs(1.0));
    cx.replace(title::open);
    Ok(())
}

fn story(cx: &Context, programme: &Programme) -> Result<Story> {
    let mut story = match programme {
        Programme::File(path) => Story::new(path),
        _ => Story::new("tea.ink.json"),
    };
    let faces = cx.load::<Image>("portraits.png")?.cells((48, 48))?;
    let moods = |who| ["calm", "smiling", "surprised"].map(|mood| format!("{who}_{mood}"));
    for (name, face) in ["mei", "guest"].into_iter().flat_map(moods).zip(faces) {
        story = story.portrait(&name, face, 2.0);
    }
    Ok(story.bind("reach_ending", |cx, arguments| {
        if let [Value::Text(name)] = arguments {
            title::note_ending(cx, name);
        }
        Ok(None)
    }))
}

fn follow_tags(cx: &mut Context, room: Room, story: Story) {
    cx.listen(move |cx, event: &mut Message<StoryEvent>| match &**event {
        StoryEvent::Tag { name, value, .. } => room.follow(cx, name, value, secs(0.9)),
        _ => Ok(()),
    });
    // Going back sends no tags, so the room is set by the last that it had.
    cx.listen(move |cx, resumed: &mut Message<Resumed>| {
        for name in ["light", "guest"] {
            let value = story.last_tag(cx, name).unwrap_or_default().to_owned();
            room.follow(cx, name, &value, Duration::ZERO)?;
        }
        match **resumed {
            Resumed::SceneStart => _ = cx.toast(Phrase::key("story.changed"))?,
            Resumed::Nowhere => cx.replace(title::open),
            _ => {}
        }
        Ok(())
    });
}

impl Screen for Novel {
    fn tick(&mut self, cx: &mut Context) -> Result<()> {
        self.toolbar.tick(cx)
    }

    fn restored(&mut self, cx: &mut Context, _: &Restored) -> Result<()> {
        self.room.wake(cx)
    }
}
