//! The cutscene itself. What is awaited happens in turn, and what is not goes on meanwhile.

use proscenium::prelude::*;

use crate::set::{Emote, Set};

pub async fn play(cx: &Script, set: &Set) -> Result<()> {
    let Set { knight, mage, thief, .. } = set;
    mage.emote(cx, Emote::Song).await?;

    thief.walk(cx, [(172.0, 116.0)]);
    cx.say(knight.line(r"The gate shuts at sundown.\p[0.3] Where \bis\b that thief?")).await?;
    cx.all().await;

    mage.face(cx, Direction::East)?;
    join(knight.emote(cx, Emote::Alarm), mage.emote(cx, Emote::Question)).await?;
    cx.say(thief.line(r"It shut already.\p[0.4] So I borrowed the \r[gold]key\r.")).await?;

    // All three walk, the camera pans and Isolde talks, at once.
    thief.walk(cx, [(470.0, 116.0), (470.0, 102.0)]);
    mage.walk(cx, [(150.0, 108.0), (440.0, 108.0)]);
    knight.walk(cx, [(100.0, 122.0), (424.0, 122.0)]);
    let pan = Tween::to(Property::camera_position(set.view), vec2(400.0, 90.0), secs(6.0));
    cx.tween(pan.ease(Ease::InOut(Curve::Sine)));
    cx.say(mage.line(r"Borrowed.\p[0.5] Like my boots, and the bishop's horse?")).await?;
    cx.say(mage.line("One day you will have to show me where you keep it all.")).await?;
    cx.all().await;

    cx.shake(1.5, secs(1.4));
    cx.tween(Tween::move_by(set.gate, (0.0, -40.0), secs(1.4)).ease(Ease::In(Curve::Quad))).await?;
    thief.face(cx, Direction::West)?;
    cx.say(thief.line(r"\wave[1]After you.")).await?;

    thief.walk(cx, [(494.0, 106.0)]);
    for actor in [mage, knight] {
        let (id, arrival) = (actor.id, actor.walk(cx, [(470.0, 108.0), (470.0, 92.0)]));
        cx.spawn(async move |cx| {
            arrival.await?;
            cx.tween(Tween::fade_to(id, 0.0, secs(0.3))).await
        });
        cx.wait(secs(0.4)).await?;
    }
    cx.all().await;
    thief.face(cx, Direction::South)?;
    thief.emote(cx, Emote::Song).await
}
