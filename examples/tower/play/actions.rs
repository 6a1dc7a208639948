//! What a key, a button or a window can ask of the screen.

use std::rc::Rc;

use proscenium::history::CheckpointId;
use proscenium::prelude::*;

use super::Play;
use crate::data::{Gift, Tool};
use crate::rules::Command;
use crate::{screens, windows};

type Opener = Rc<dyn Fn(&mut Context) -> Result<()>>;

/// These queue up, and each waits for the hero to finish his step.
#[derive(Clone)]
pub enum Act {
    Do(Command),
    /// The action of a key or of a button of the bar.
    Named(&'static str),
    Browse(usize),
    Jump(CheckpointId),
    /// One of a replay's preset speeds.
    Speed(u8),
    /// Opens a window, once the acts before it have changed what it shows.
    Open(Opener),
    /// Saves the last moves, and then goes to another screen.
    Leave(Opener),
}

impl Act {
    pub fn send(self, cx: &mut Context) -> Result<()> {
        cx.send(self).map(drop)
    }

    pub fn open(window: impl Fn(&mut Context) -> Result<()> + 'static) -> Self {
        Self::Open(Rc::new(window))
    }
}

impl Play {
    pub(super) fn act(&mut self, cx: &mut Context, act: Act) -> Result<()> {
        self.stop_walking(cx)?;
        match act {
            Act::Named("fullscreen") => {
                cx.set_fullscreen(!cx.is_fullscreen());
                Ok(())
            }
            Act::Named("refresh") => {
                self.is_stale = true;
                Ok(())
            }
            Act::Leave(go) => {
                self.save_progress(cx).or_else(|error| windows::complain(cx, &error))?;
                self.is_leaving = true;
                go(cx)
            }
            Act::Named(action) if self.watching.is_some() => self.control_replay(cx, action),
            Act::Speed(preset) => {
                self.set_speed(preset);
                Ok(())
            }
            _ if self.watching.is_some() => Ok(()),
            Act::Do(command) => self.command(cx, &command).map(drop),
            Act::Browse(floor) => self.show_floor(cx, floor),
            Act::Jump(checkpoint) => self.travel_in_time(cx, checkpoint.into()),
            Act::Open(window) => window(cx),
            Act::Named(action) => self.act_by_name(cx, action),
        }
    }

    fn act_by_name(&mut self, cx: &mut Context, action: &str) -> Result<()> {
        let hero = self.state(cx)?.hero;
        let (facing, has_manual) = (hero.facing, hero.has(&self.kit.tower, Gift::Manual));
        match action {
            "back" | "menu" if self.is_browsing(cx) => self.show_own_floor(cx),
            "turn" => self.command(cx, &Command::Face(facing.perp())).map(drop),
            "take" => self.command(cx, &Command::Take).map(drop),
            "pickaxe" => self.use_tool(cx, Tool::Pickaxe),
            "bomb" => self.use_tool(cx, Tool::Bomb),
            "mirror_wings" => self.use_tool(cx, Tool::MirrorWings),
            "floor_up" | "floor_down" => self.browse(cx, action == "floor_up"),
            "undo" => self.travel_in_time(cx, Restore::Back),
            "redo" => self.travel_in_time(cx, Restore::Forward),
            "manual" if has_manual => windows::manual(cx, self.board.floor),
            "manual" => cx.toast(Phrase::key("refused.no_manual")).map(drop),
            "teleporter" => match self.game(cx).survey()?.why_no_flight() {
                Some(reason) => cx.toast(Phrase::key(reason)).map(drop),
                None => windows::teleporter(cx),
            },
            "bag" => windows::bag(cx, windows::Pocket::All, 0),
            "tools" => windows::bag(cx, windows::Pocket::Tools, 0),
            "equipment" => windows::bag(cx, windows::Pocket::Equipment, 0),
            "shops" => windows::shops(cx),
            "timeline" => {
                self.game(cx).checkpoint("here", "").and_then(|()| windows::timeline(cx, None))
            }
            "save" => windows::save(cx),
            "load" => windows::load(cx),
            "replay" => {
                self.state(cx)?.route().and_then(|route| self.start_watching(cx, &route, true))
            }
            "stats" => windows::statistics(cx),
            "help" => windows::help(cx),
            "restart" => windows::difficulties(cx),
            "menu" => windows::menu(cx),
            "title" => self.save_progress(cx).map(|()| screens::go_to(cx, screens::Title::open)),
            "quit" => self.close_requested(cx),
            _ => Ok(()),
        }
    }

    fn use_tool(&mut self, cx: &mut Context, tool: Tool) -> Result<()> {
        let mut bag = self.state(cx)?.hero.bag.keys();
        match bag
            .find(|id| self.kit.tower.items.get(*id).is_some_and(|item| item.tool == Some(tool)))
            .cloned()
        {
            Some(item) => self.command(cx, &Command::Use(item)).map(drop),
            None => cx.toast(Phrase::key("refused.no_tool")).map(drop),
        }
    }

    /// Shows the next visited floor above or below, going round at the ends.
    fn browse(&mut self, cx: &mut Context, is_upward: bool) -> Result<()> {
        let mut floors: Vec<_> =
            self.state(cx)?.visited()?.iter().map(|floor| floor.index).collect();
        if !is_upward {
            floors.reverse();
        }
        let mut round =
            floors.iter().skip_while(|&&it| it != self.board.floor).skip(1).chain(&floors);
        round.next().map_or(Ok(()), |&floor| self.show_floor(cx, floor))
    }

    fn travel_in_time(&mut self, cx: &mut Context, to: Restore) -> Result<()> {
        if !matches!(to, Restore::Forward) {
            self.game(cx).checkpoint("here", "")?;
        }
        let has_moved = cx.restore(to)?;
        self.kit.play(cx, if has_moved { "undo" } else { "refuse" });
        Ok(())
    }
}
