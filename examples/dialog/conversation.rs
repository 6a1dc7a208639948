//! Who says what, and in what order.

use proscenium::prelude::*;

use crate::room::{Mood, Room};

fn words(key: &str) -> Phrase {
    Phrase::key(format!("talk.{key}"))
}

pub async fn hold(cx: &Script, room: &Room) -> Result<()> {
    let keeper = |mood, text| room.keeper.says(mood, text).speaker(Phrase::key("names.keeper"));
    let stranger = Phrase::key("names.stranger");
    cx.say(keeper(Mood::Smiling, words("welcome"))).await?;
    cx.say(room.traveller.says(Mood::Calm, words("weary")).speaker(stranger)).await?;

    let field = TextField::new("").placeholder(Phrase::key("names.hint")).max_length(16);
    let mut name = cx.prompt(keeper(Mood::Calm, words("ask_name")), field).await?.trim().to_owned();
    if name.is_empty() {
        name = cx.with(|cx| cx.strings().get("names.default").unwrap_or_default().to_owned());
    }

    loop {
        let teas = [
            words("jasmine").into(),
            words("moon").into(),
            MenuEntry::new(words("gold")).enabled(false),
        ];
        let served =
            match cx.ask(keeper(Mood::Calm, words("offer").with("name", &name)), teas).await? {
                0 => keeper(Mood::Smiling, words("served_jasmine")),
                _ => keeper(Mood::Surprised, words("served_moon")),
            };
        cx.say(served).await?;
        cx.say(room.traveller.says(Mood::Surprised, words("sip")).speaker(Phrase::plain(&name)))
            .await?;
        cx.say(Line::new(words("cat")).bubble(room.cat)).await?;
        if cx.ask(keeper(Mood::Calm, words("again")), [words("yes"), words("no")]).await? == 1 {
            return cx.say(keeper(Mood::Smiling, words("farewell").with("name", &name))).await;
        }
    }
}
