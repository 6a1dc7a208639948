//! Finds and works widgets by what they say.

use super::Harness;
use crate::error::{Result, invalid};
use crate::ui::{Description, Intent, Role, ShownWindow, Steer, Target};

/// Widgets by their labels, so that a test needs no names or coordinates.
impl Harness {
    /// Every widget of the top screen that can be seen, from the top window down. The parts of one,
    /// such as a menu's entries, come after it.
    pub fn widgets(&self) -> Vec<Description> {
        self.targets().into_iter().map(|(_, description)| description).collect()
    }

    /// The first of [those](Self::widgets) with a label. One that can be worked comes before plain text,
    /// so a slider is found by the words beside it.
    ///
    /// # Errors
    /// If there is none. The message lists the labels that there are.
    pub fn widget(&self, label: &str) -> Result<Description> {
        self.target(label).map(|(_, description)| description)
    }

    /// Presses a widget or an answer as a player would: waits for its window to open, and clicks it.
    /// If it is scrolled out of sight, keys go there instead.
    ///
    /// # Errors
    /// If there is none with that label, if it is disabled, or if a modal window is over it.
    pub fn press_widget(&mut self, label: &str) -> Result<()> {
        let (target, description) = self.target(label)?;
        if !description.enabled {
            return Err(invalid!("`{label}` is disabled"));
        }
        for _ in 0..Steer::MAX_STEPS {
            let steer = self.context().steer(target, Intent::Press);
            match steer.events() {
                Some(events) => self.play(events)?,
                None if steer.is_last() => break,
                None => self.tick()?,
            }
            if steer.is_last() {
                return Ok(());
            }
        }
        Err(invalid!("`{label}` cannot be reached; is a modal window over it?"))
    }

    /// The whole line of dialog that is on screen, however much of it has been typed.
    pub fn line(&self) -> Option<String> {
        self.widgets().into_iter().find(|it| it.role == Role::Line).map(|line| line.label)
    }

    /// The entries of the menu that has the keyboard: the answers to a question, once it is typed.
    pub fn answers(&self) -> Vec<String> {
        let menu = self.widgets().into_iter().find(|it| it.role == Role::Menu && it.focused);
        menu.into_iter().flat_map(|menu| menu.parts).map(|entry| entry.label).collect()
    }

    fn target(&self, label: &str) -> Result<(Target, Description)> {
        let all = self.targets();
        let alike = all.iter().filter(|(_, it)| it.label == label);
        let found = alike.min_by_key(|(_, it)| matches!(it.role, Role::Text | Role::Line));
        found.cloned().ok_or_else(|| {
            let labels = all.iter().filter(|(_, it)| !it.label.is_empty());
            let labels: Vec<_> = labels.map(|(_, it)| &it.label).take(100).collect();
            invalid!("no widget says {label:?}; these are on screen: {labels:?}")
        })
    }

    fn targets(&self) -> Vec<(Target, Description)> {
        let windows = self.0.session.runner.context.shown_windows();
        let all = windows.iter().rev().flat_map(ShownWindow::targets);
        all.map(|(target, description)| (target, description.clone())).collect()
    }
}
