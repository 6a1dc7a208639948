//! Gives windows and dialog to screen readers through AccessKit, and does what those ask with a
//! player's input.

use std::collections::VecDeque;
use std::hash::BuildHasher;
use std::sync::mpsc::{Receiver, Sender, channel};

use accesskit::{
    Action, ActionHandler, ActionRequest, ActivationHandler, DeactivationHandler, Live, Node,
    NodeId, TreeId, TreeInfo, TreeUpdate,
};
use accesskit_winit::Adapter;
use rustc_hash::{FxBuildHasher, FxHashMap};
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::Window;

use crate::app::session::Session;
use crate::game::Context;
use crate::ui::{Description, Intent, Role, Steer, Target};

const ROOT: NodeId = NodeId(0);

/// What comes from AccessKit, on a thread of its own.
enum News {
    Listening(bool),
    Request(ActionRequest),
}

struct Reporter(Sender<News>);

impl ActivationHandler for Reporter {
    fn request_initial_tree(&mut self) -> Option<TreeUpdate> {
        // Sending fails only once the window is gone. The tree follows with the next frame.
        _ = self.0.send(News::Listening(true));
        None
    }
}

impl ActionHandler for Reporter {
    fn do_action(&mut self, request: ActionRequest) {
        _ = self.0.send(News::Request(request));
    }
}

impl DeactivationHandler for Reporter {
    fn deactivate_accessibility(&mut self) {
        _ = self.0.send(News::Listening(false));
    }
}

pub(super) struct ScreenReader {
    adapter: Adapter,
    news: Receiver<News>,
    is_listening: bool,
    last_sent: Option<TreeUpdate>,
    targets: FxHashMap<NodeId, Target>,
    /// Each with how many more steps it may take.
    requests: VecDeque<(Target, Intent, usize)>,
}

impl ScreenReader {
    /// The window must not have been shown yet.
    pub fn new(event_loop: &ActiveEventLoop, window: &Window) -> Self {
        let (sender, news) = channel();
        let [activation, action, deactivation] = [(); 3].map(|()| Reporter(sender.clone()));
        Self {
            adapter: Adapter::with_direct_handlers(
                event_loop,
                window,
                activation,
                action,
                deactivation,
            ),
            news,
            is_listening: false,
            last_sent: None,
            targets: FxHashMap::default(),
            requests: VecDeque::new(),
        }
    }

    pub fn handle(&mut self, window: &Window, event: &WindowEvent) {
        self.adapter.process_event(window, event);
    }

    /// Call this after a frame's ticks. With nobody listening, it costs nothing.
    pub fn update(&mut self, session: &mut Session) {
        while let Ok(news) = self.news.try_recv() {
            match news {
                News::Listening(is_listening) => {
                    self.is_listening = is_listening;
                    self.last_sent = None;
                }
                News::Request(request) => self.queue(&request),
            }
        }
        self.steer(session);
        if self.is_listening {
            let tree = self.tree_of(&session.runner.context);
            if self.last_sent.as_ref() != Some(&tree) {
                self.adapter.update_if_active(|| self.last_sent.insert(tree).clone());
            }
        }
    }

    fn queue(&mut self, request: &ActionRequest) {
        let intent = match request.action {
            Action::Click => Intent::Press,
            Action::Focus => Intent::Focus(None),
            Action::Increment => Intent::Focus(Some("right")),
            Action::Decrement => Intent::Focus(Some("left")),
            _ => return,
        };
        let target = self.targets.get(&request.target_node);
        self.requests.extend(target.map(|&target| (target, intent, Steer::MAX_STEPS)));
    }

    fn steer(&mut self, session: &mut Session) {
        // The next step depends on what the last one has done.
        if session.runner.context.input.has_waiting() {
            return;
        }
        let Some((target, intent, steps)) = self.requests.pop_front() else { return };
        let steer = session.runner.context.steer(target, intent);
        steer.events().into_iter().flatten().for_each(|event| session.send(event));
        if !steer.is_last() && steps > 0 {
            self.requests.push_front((target, intent, steps - 1));
        }
    }

    fn tree_of(&mut self, cx: &Context) -> TreeUpdate {
        self.targets.clear();
        let mut nodes: Vec<(NodeId, Node)> = Vec::new();
        let mut root = Node::new(accesskit::Role::Window);
        root.set_label(cx.window.title.as_str());
        let (mut focus, mut line) = (None, None);
        for window in cx.shown_windows() {
            let role =
                if window.is_modal { accesskit::Role::Dialog } else { accesskit::Role::Group };
            let mut group = Node::new(role);
            let mut holder = 0;
            for (target, description) in window.targets() {
                let id = NodeId(FxBuildHasher.hash_one(target));
                if target.part.is_some() {
                    nodes[holder].1.push_child(id);
                } else {
                    holder = nodes.len();
                    group.push_child(id);
                }
                nodes.push((id, node_of(cx, description)));
                self.targets.insert(id, target);
                focus = Some(id).filter(|_| description.focused).or(focus);
                line = Some(id).filter(|_| description.role == Role::Line).or(line);
            }
            let id = NodeId(FxBuildHasher.hash_one(window.id));
            root.push_child(id);
            nodes.push((id, group));
        }
        nodes.push((ROOT, root));
        let focus = focus.or(line).unwrap_or(ROOT);
        TreeUpdate { nodes, tree: Some(TreeInfo::new(ROOT)), tree_id: TreeId::ROOT, focus }
    }
}

fn node_of(cx: &Context, description: &Description) -> Node {
    use accesskit::Role as Theirs;
    let Description { role, label, value, selected, enabled, rect, .. } = description;
    let mut node = Node::new(match role {
        Role::Text | Role::Line => Theirs::Label,
        Role::Button => Theirs::Button,
        Role::Checkbox => Theirs::CheckBox,
        Role::Slider => Theirs::Slider,
        Role::Bar => Theirs::ProgressIndicator,
        Role::TextField => Theirs::TextInput,
        Role::Menu => Theirs::Menu,
        Role::MenuEntry => Theirs::MenuItem,
        Role::Tabs => Theirs::TabList,
        Role::Tab => Theirs::Tab,
        Role::Other => Theirs::Group,
    });
    let together = |first: &str, joint, second: &str| match (first, second) {
        ("", only) | (only, "") => only.to_owned(),
        _ => [first, second].join(joint),
    };
    match role {
        // AccessKit wants a text's words as its value.
        Role::Text | Role::Line => node.set_value(together(value, ": ", label)),
        Role::MenuEntry => node.set_label(together(label, ", ", value)),
        _ => {
            node.set_label(label.as_str());
            node.set_value(value.as_str());
        }
    }
    if let (Role::Slider | Role::Bar, Ok(number)) = (role, value.trim_end_matches('%').parse()) {
        node.set_numeric_value(number);
    }
    match role {
        Role::Line => node.set_live(Live::Polite),
        Role::Checkbox => node.set_toggled((*selected).into()),
        Role::Tab => node.set_selected(*selected),
        Role::Button if *selected => node.set_toggled(true.into()),
        _ => {}
    }
    let actions: &[Action] = match role {
        _ if !enabled => &[],
        Role::Text | Role::Bar => &[],
        Role::Slider => &[Action::Focus, Action::Increment, Action::Decrement],
        Role::Menu | Role::Tabs => &[Action::Focus],
        _ => &[Action::Focus, Action::Click],
    };
    actions.iter().for_each(|&action| node.add_action(action));
    if !enabled {
        node.set_disabled();
    }
    let pixels = cx.viewport.pixels_of(*rect);
    let ([x0, y0], [x1, y1]) = (pixels.min.as_dvec2().to_array(), pixels.max.as_dvec2().to_array());
    node.set_bounds(accesskit::Rect { x0, y0, x1, y1 });
    node
}
