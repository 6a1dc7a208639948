//! The live tools: figures, an inspector and hot reload, on whichever screen is on top.

mod inspector;
mod overlay;
mod properties;
mod reload;

use crate::Result;
use crate::game::Context;
use crate::input::Key;

#[derive(Default)]
struct Tools {
    overlay: overlay::Overlay,
    reloader: reload::Reloader,
}

pub(crate) fn install(cx: &mut Context) -> Result<()> {
    cx.bindings_mut().bind("tools_overlay", Key::F3).bind("tools_inspector", Key::F4);
    cx.set_state(Tools::default());
    cx.before_tick = Some(tick);
    Ok(())
}

fn tick(cx: &mut Context) -> Result<()> {
    let mut tools: Tools = std::mem::take(cx.state_mut()?);
    tools.reloader.tick(cx)?;
    tools.overlay.tick(cx)?;
    inspector::tick(cx)?;
    *cx.state_mut()? = tools;
    Ok(())
}
