//! Real desktops for tests to open windows on: X11 under Xvfb, and Wayland under a headless sway.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::LazyLock;
use std::thread::sleep;

use proscenium::secs;
use serde_json::Value;
use tempfile::TempDir;

const ADVICE: &str = "this test needs Xvfb, sway and their tools; `./dev test` installs them";
const NOBODY: u32 = 65_534;

pub static EDITOR: LazyLock<PathBuf> = LazyLock::new(|| build_example("editor"));
pub static TOWER: LazyLock<PathBuf> = LazyLock::new(|| build_example("tower"));
pub static PROBE: LazyLock<PathBuf> = LazyLock::new(|| build_example("probe"));

/// `cargo test` builds an example with tests only as a test.
fn build_example(name: &str) -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    // Build scripts that watch these would run again if they saw the ones set for this test.
    for (variable, _) in std::env::vars() {
        if variable.starts_with("CARGO_PKG_") || variable.starts_with("CARGO_MANIFEST_") {
            cargo.env_remove(variable);
        }
    }
    cargo.args(["build", "--example", name, "--all-features", "--message-format=json"]);
    let build = cargo.output().unwrap();
    assert!(build.status.success(), "{}", String::from_utf8_lossy(&build.stderr));
    let messages = serde_json::Deserializer::from_slice(&build.stdout).into_iter::<Value>();
    let programs = messages.flatten().filter_map(|it| it["executable"].as_str().map(PathBuf::from));
    programs.last().unwrap()
}

/// Killed when the test ends, however it does.
pub struct Process(pub Child);

impl Process {
    pub fn spawn(command: &mut Command) -> Self {
        Self(command.spawn().expect(ADVICE))
    }

    #[track_caller]
    pub fn wait(&mut self) -> ExitStatus {
        poll(|| self.0.try_wait().unwrap()).expect("the program did not end")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

/// Tries for about a minute to get a value.
pub fn poll<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    for _ in 0..1200 {
        if let Some(value) = attempt() {
            return Some(value);
        }
        sleep(secs(0.05));
    }
    None
}

/// Asks until the answer contains `expected`, and returns that answer.
#[track_caller]
pub fn wait_for(mut ask: impl FnMut() -> String, expected: &str) -> String {
    let mut answer = String::new();
    let found = poll(|| {
        answer = ask();
        (!answer.is_empty() && answer.contains(expected)).then_some(())
    });
    assert!(found.is_some(), "the answer is `{answer}`, with no `{expected}`");
    answer
}

/// A number in the probe's title.
pub fn figure(title: &str, name: &str) -> u32 {
    let (_, rest) = title.split_once(&format!(";{name}=")).unwrap();
    rest.split(';').next().unwrap().parse().unwrap()
}

fn output_of(command: &mut Command) -> String {
    String::from_utf8_lossy(&command.output().expect(ADVICE).stdout).trim().into()
}

pub struct X11 {
    display: String,
    _processes: Vec<Process>,
}

impl X11 {
    /// `size` is as in `1920x1080`.
    pub fn start(size: &str) -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", &format!("{size}x24"), "-noreset"]);
        let mut server = Process::spawn(server.stdout(Stdio::piped()).stderr(Stdio::null()));
        let output = BufReader::new(server.0.stdout.take().unwrap());
        let number = output.lines().next().unwrap().unwrap();
        let mut desktop = Self { display: format!(":{number}"), _processes: vec![server] };
        // A window that opens before the manager is ready may never be shown.
        let mut manager = desktop.command("openbox");
        manager.args(["--startup", "echo ready"]).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut manager = Process::spawn(&mut manager);
        let output = BufReader::new(manager.0.stdout.as_mut().unwrap());
        assert!(output.lines().map_while(Result::ok).any(|line| line == "ready"));
        desktop._processes.insert(0, manager);
        desktop
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display).env_remove("WAYLAND_DISPLAY");
        command.env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    /// Runs a program with its arguments, which have no spaces in them.
    pub fn run(&self, line: &str) -> String {
        let mut words = line.split(' ');
        output_of(self.command(words.next().unwrap()).args(words))
    }

    pub fn xdotool(&self, arguments: &str) -> String {
        self.run(&format!("xdotool {arguments}"))
    }

    /// Waits for a window whose title matches a pattern, gives it the keyboard, and returns its id.
    #[track_caller]
    pub fn activate(&self, pattern: &str) -> String {
        let window =
            wait_for(|| self.xdotool(&format!("search --onlyvisible --name {pattern}")), "");
        self.xdotool(&format!("windowactivate {window}"));
        self.wait_for_focus(&window, true);
        window
    }

    /// Keys go by the server's focus, which can lag behind the manager's idea of the active window.
    #[track_caller]
    pub fn wait_for_focus(&self, window: &str, has_it: bool) {
        let is_so = || (self.xdotool("getwindowfocus -f") == window) == has_it;
        assert!(poll(|| is_so().then_some(())).is_some(), "focus did not move");
    }

    #[track_caller]
    pub fn wait_for_title(&self, window: &str, words: &str) -> String {
        wait_for(|| self.xdotool(&format!("getwindowname {window}")), words)
    }

    #[track_caller]
    pub fn wait_for_size(&self, window: &str, size: &str) {
        wait_for(|| self.xdotool(&format!("getwindowgeometry {window}")), size);
    }
}

pub struct Wayland {
    _compositor: Process,
    folder: TempDir,
    socket: PathBuf,
}

impl Wayland {
    /// A display of 1920x1080 on which windows float, as they do on most desktops.
    pub fn start(scale: f32) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let config = folder.path().join("config");
        let rules =
            "for_window [title=\".*\"] floating enable\ndefault_border none\nxwayland disable";
        std::fs::write(&config, format!("output * mode 1920x1080 scale {scale}\n{rules}\n"))
            .unwrap();
        let mut sway = Command::new("sway");
        sway.arg("--config").arg(config).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        sway.env("XDG_RUNTIME_DIR", folder.path()).env("WLR_BACKENDS", "headless");
        sway.env("WLR_RENDERER", "pixman").env("WLR_LIBINPUT_NO_DEVICES", "1");
        // sway refuses to run as root.
        if folder.path().metadata().unwrap().uid() == 0 {
            std::fs::set_permissions(&folder, PermissionsExt::from_mode(0o777)).unwrap();
            sway.uid(NOBODY).gid(NOBODY);
        }
        let compositor = Process::spawn(sway.stderr(Stdio::null()));
        let socket = poll(|| file_starting(folder.path(), "sway-ipc")).expect("sway did not start");
        let wayland = Self { _compositor: compositor, folder, socket };
        wait_for(|| wayland.swaymsg(&["-t", "get_outputs"]), "1920");
        wayland
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env("XDG_RUNTIME_DIR", self.folder.path()).env("WAYLAND_DISPLAY", "wayland-1");
        command.env("SWAYSOCK", &self.socket).env_remove("DISPLAY");
        command
    }

    pub fn swaymsg(&self, arguments: &[&str]) -> String {
        output_of(self.command("swaymsg").args(arguments))
    }

    /// The title of the only window, or nothing.
    pub fn title(&self) -> String {
        let tree = self.swaymsg(&["-t", "get_tree"]);
        let line = tree.lines().find(|line| line.contains(r#""name": "Probe"#));
        line.unwrap_or_default().into()
    }
}

fn file_starting(folder: &Path, start: &str) -> Option<PathBuf> {
    let mut entries = folder.read_dir().ok()?.flatten();
    entries.find(|it| it.file_name().to_string_lossy().starts_with(start)).map(|it| it.path())
}
