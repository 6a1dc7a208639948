use std::collections::{BTreeMap, VecDeque};
use std::path::Path;
use std::rc::Rc;

use super::bus::Bus;
use super::host::Host;
use super::loading::Loadings;
use super::resume::Resumer;
use super::screen::{ScreenData, StackChange};
use super::task::TaskState;
use super::type_map::TypeMap;
use super::window::{WindowMode, WindowState};
use super::{Comfort, Promise, Restored};
use crate::assets::{Asset, Assets};
use crate::audio::Audio;
use crate::color::Color;
use crate::error::{Error, Result, invalid};
use crate::history::{History, Saves};
use crate::input::{Binding, Bindings, Device, Input, PickedFile};
use crate::render::Renderer;
use crate::scene::viewport::Viewport;
use crate::text::{Markup, Phrase, RichText, Strings};
use crate::time::Duration;

const BACKGROUND: Color = Color::hex(0x14101f);

#[doc = include_str!("context.md")]
pub struct Context {
    pub(crate) assets: Assets,
    pub(crate) input: Input,
    pub(crate) renderer: Renderer,
    pub(crate) window: WindowState,
    /// As the app set it.
    pub(crate) usual_window: WindowMode,
    /// The game has loaded its preferences, and so wants the window's stored.
    pub(crate) remembers_window: bool,
    /// The extensions of a file that the host has yet to ask the player for.
    pub(crate) file_request: Option<Vec<String>>,
    pub(super) file_promise: Option<Promise<Option<PickedFile>>>,
    pub(crate) host: Host,
    pub(crate) viewport: Viewport,
    /// What the recorded game found on the clipboard in this tick.
    pub(crate) replayed_clipboard: Option<String>,
    pub(crate) history: History,
    pub(crate) saves: Saves,
    /// What the screens have yet to be told of.
    pub(super) restored: Option<Restored>,
    pub(crate) restore_count: u64,
    /// How many of those have brought another history altogether.
    pub(crate) load_count: u64,
    pub(super) resumer: Resumer,
    pub(crate) tick_length: Duration,
    pub(crate) has_quit: bool,
    /// Changes whenever phrases may read differently.
    pub(crate) text_revision: u64,
    /// Actions that work even while a window has the keyboard.
    pub(crate) global_actions: Vec<String>,
    /// Runs on the top screen before each tick: the live tools.
    pub(crate) before_tick: Option<fn(&mut Self) -> Result<()>>,
    /// Changes whenever keys may be bound or named differently.
    pub(crate) bindings_revision: u64,
    /// The sort of the last device, and the bindings' revision, as texts last saw them.
    pub(super) prompted_for: Option<(std::mem::Discriminant<Device>, u64)>,
    /// What the touch controls call each action.
    pub(crate) touch_labels: BTreeMap<String, Phrase>,
    pub(super) binding_promise: Option<Promise<Binding>>,
    /// The game's own, from before the player's were laid over them.
    pub(super) usual_bindings: Option<Bindings>,
    pub(super) comfort: Comfort,
    pub(super) loadings: Loadings,
    pub(crate) markup: Markup,
    strings: Strings,
    state: TypeMap,
    /// What covered screens see.
    no_input: Input,
    pub(super) bus: Bus,
    /// Bottom first, and never empty.
    pub(super) screens: Vec<ScreenData>,
    pub(super) current: usize,
    pub(super) stack_changes: VecDeque<StackChange>,
    /// The task whose code is running, and so the parent of what is started now.
    pub(super) running: Option<Rc<TaskState>>,
}

impl Context {
    pub(crate) fn new(viewport: Viewport, tick_length: Duration) -> Self {
        Self {
            assets: Assets::new(),
            input: Input::default(),
            renderer: Renderer::default(),
            window: WindowState::default(),
            usual_window: WindowMode::default(),
            remembers_window: false,
            file_request: None,
            file_promise: None,
            host: Host::default(),
            viewport,
            replayed_clipboard: None,
            history: History::default(),
            saves: Saves::in_memory(),
            restored: None,
            restore_count: 0,
            load_count: 0,
            resumer: Resumer::default(),
            tick_length,
            has_quit: false,
            text_revision: 0,
            global_actions: Vec::new(),
            before_tick: None,
            bindings_revision: 0,
            prompted_for: None,
            touch_labels: BTreeMap::new(),
            binding_promise: None,
            usual_bindings: None,
            comfort: Comfort::default(),
            loadings: Loadings::default(),
            markup: Markup::default(),
            strings: Strings::default(),
            state: TypeMap::default(),
            no_input: Input::default(),
            bus: Bus::default(),
            screens: vec![ScreenData::new(0, viewport.size, BACKGROUND, None)],
            current: 0,
            stack_changes: VecDeque::new(),
            running: None,
        }
    }

    /// Loads an asset, or finds it in the cache. See [`Assets::load`].
    pub fn load<A: Asset>(&self, path: impl AsRef<Path>) -> Result<A> {
        self.assets.load(path)
    }

    /// The game's assets.
    pub fn assets(&self) -> &Assets {
        &self.assets
    }

    /// The keys and the mouse during this tick. A covered screen sees nothing pressed.
    pub fn input(&self) -> &Input {
        if self.is_on_top() { &self.input } else { &self.no_input }
    }

    /// Hides the keys that now hold an action from everything else, until they are pressed again.
    pub fn consume(&mut self, action: &str) {
        if self.is_on_top() {
            self.input.consume_where(|bindings, key| bindings.triggers(key, action));
        }
    }

    /// What triggers each action.
    pub fn bindings(&self) -> &Bindings {
        &self.input.bindings
    }

    /// What triggers each action, to change.
    pub fn bindings_mut(&mut self) -> &mut Bindings {
        self.bindings_revision += 1;
        std::sync::Arc::make_mut(&mut self.input.bindings)
    }

    /// What to call a key or button when showing it to the player: "Page Up", or "A" for
    /// [`Key::Q`](crate::input::Key::Q) on a French keyboard. Where the system does not tell its
    /// layout, as on macOS and in Firefox, a key has its US name until it has been pressed.
    pub fn binding_name(&self, binding: impl Into<Binding>) -> String {
        self.host.key_labels.name(binding.into())
    }

    /// The registry of control codes, to add codes, colours, fonts and icons to.
    pub fn markup_mut(&mut self) -> &mut Markup {
        self.text_revision += 1;
        &mut self.markup
    }

    /// The string tables.
    pub fn strings(&self) -> &Strings {
        &self.strings
    }

    /// The string tables, to add to or to switch language. Open windows follow at once.
    pub fn strings_mut(&mut self) -> &mut Strings {
        self.text_revision += 1;
        self.strings.set_system_languages(&self.host.languages);
        &mut self.strings
    }

    /// Translates a phrase and reads its control codes.
    pub fn rich_text(&self, phrase: &Phrase) -> RichText {
        let translated = self.strings.translate(phrase);
        let text = self.markup.parse_with(&translated, &|action| self.prompt_for(action));
        self.strings.finish(phrase, text)
    }

    /// Stores a value that every screen, script and listener can reach. There is one of each type.
    pub fn set_state<T: 'static>(&mut self, value: T) {
        self.state.insert(value);
    }

    /// The stored value of a type.
    pub fn state<T: 'static>(&self) -> Result<&T> {
        self.state.get().ok_or_else(no_state::<T>)
    }

    /// The stored value of a type, to change.
    pub fn state_mut<T: 'static>(&mut self) -> Result<&mut T> {
        self.state.get_mut().ok_or_else(no_state::<T>)
    }

    /// The text on the clipboard. In a browser, it is what the player last pasted or the game copied.
    pub fn clipboard_text(&mut self) -> Option<String> {
        let text = self.replayed_clipboard.clone().or_else(|| self.host.clipboard.get());
        text.filter(|text| !text.is_empty())
    }

    /// Puts text on the clipboard.
    pub fn set_clipboard_text(&mut self, text: impl Into<String>) {
        self.host.clipboard.set(text.into());
    }

    /// The speakers.
    pub fn audio(&mut self) -> &mut Audio {
        &mut self.host.audio
    }

    /// Ends the game after this tick.
    pub fn quit(&mut self) {
        self.has_quit = true;
    }

    #[inline]
    pub(super) fn screen(&self) -> &ScreenData {
        &self.screens[self.current]
    }

    #[inline]
    pub(super) fn screen_mut(&mut self) -> &mut ScreenData {
        &mut self.screens[self.current]
    }
}

fn no_state<T>() -> Error {
    invalid!("there is no state of type `{}`; give one to `App::state`", std::any::type_name::<T>())
}
