//! `Debug` for the types that hold closures or caches, so that a game can derive it on its own.

use std::fmt::{self, Debug, Formatter};

use crate::{
    App, assets, audio, effects, game, history, input, map, paint, render, scene, testing, text, ui,
};

macro_rules! opaque {
    ($($($module:ident ::)? {$($name:ident $(<$($parameter:tt),+>)?),+})+) => {$(
        const _: () = {
            $(use $module::*;)?
            $(impl$(<$($parameter),+>)? Debug for $name$(<$($parameter),+>)? {
                fn fmt(&self, formatter: &mut Formatter) -> fmt::Result {
                    formatter.debug_struct(stringify!($name)).finish_non_exhaustive()
                }
            })+
        };
    )+};
}

opaque! {
    {App}
    assets::{Assets, File<'a>}
    audio::{Audio, Sound, Voice}
    effects::{Emitter}
    game::{Context, Inbox<M>, Listener, Loading, Promise<T>, Property<T>, Restore, Script, Task<T>, TaskGuard<T>, Tween}
    history::{Checkpoint, History, Migrated, Player<C, K>, Saves, UndoStack<T>}
    input::{Input}
    map::{Colliders, Search<'a>}
    paint::{Painter<'a>}
    render::{Renderer}
    scene::{Ids<'a>, Registry, Saving, Scene, Stage, Text}
    testing::{Harness}
    text::{Markup, StringTable, Strings, TextLayout}
    ui::{Element, Label, ScrollArea, Tabs, Typewriter, Window}
}

#[cfg(not(target_family = "wasm"))]
opaque! {
    testing::{Playtest}
}

#[cfg(feature = "events")]
use crate::events;
#[cfg(feature = "events")]
opaque! { events::{Events<C>, Interpreter<C>, Runner<C>, Vocabulary<C>} }

#[cfg(feature = "story")]
use crate::story;
#[cfg(feature = "story")]
opaque! { story::{Story} }
