//! Plays the tower in a real window under Xvfb, with real key and mouse events.
#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::thread::sleep;

use proscenium::prelude::*;

use crate::support::*;

const ADVICE: &str = "this test needs Xvfb, xdotool and openbox; `./dev test` installs them";

/// Killed when the test ends, however it does.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

static TOWER: LazyLock<PathBuf> = LazyLock::new(build_tower);

/// `cargo test` builds the tower only as a test.
fn build_tower() -> PathBuf {
    let mut cargo = Command::new(env!("CARGO"));
    // Build scripts that watch these would run again if they saw the ones set for this test.
    let is_for_this_test =
        |name: &str| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_");
    std::env::vars()
        .filter(|(name, _)| is_for_this_test(name))
        .for_each(|(name, _)| _ = cargo.env_remove(name));
    let build = cargo
        .args(["build", "--example", "tower", "--all-features", "--message-format=json"])
        .output()
        .unwrap();
    assert!(build.status.success(), "{}", String::from_utf8_lossy(&build.stderr));
    let messages =
        serde_json::Deserializer::from_slice(&build.stdout).into_iter::<serde_json::Value>();
    messages
        .flatten()
        .filter_map(|message| message["executable"].as_str().map(PathBuf::from))
        .last()
        .unwrap()
}

/// Tries for about a minute to get a value.
fn poll<T>(mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    (0..1200).find_map(|_| {
        attempt().or_else(|| {
            sleep(secs(0.05));
            None
        })
    })
}

struct Desktop {
    display: String,
    _processes: Vec<Process>,
}

impl Desktop {
    fn start() -> Self {
        let mut server = Command::new("Xvfb");
        server.args(["-displayfd", "1", "-screen", "0", "1400x1000x24", "-noreset"]);
        let mut server =
            Process(server.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().expect(ADVICE));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let mut desktop = Self { display: format!(":{number}"), _processes: vec![server] };
        // A window that opens before the manager is ready may never be shown.
        let mut manager = desktop.command("openbox");
        manager.args(["--startup", "echo ready"]).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut manager = Process(manager.spawn().expect(ADVICE));
        let output = BufReader::new(manager.0.stdout.as_mut().unwrap());
        assert!(output.lines().map_while(Result::ok).any(|line| line == "ready"));
        desktop._processes.insert(0, manager);
        desktop
    }

    fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .env("WINIT_X11_SCALE_FACTOR", "1");
        command
    }

    fn xdotool(&self, arguments: &str) -> String {
        let output = self.command("xdotool").args(arguments.split(' ')).output().expect(ADVICE);
        String::from_utf8_lossy(&output.stdout).trim().into()
    }

    /// Keys go by the server's focus, which can lag behind the manager's idea of the active window.
    #[track_caller]
    fn wait_for_focus(&self, window: &str, has_it: bool) {
        let is_so = || (self.xdotool("getwindowfocus -f") == window) == has_it;
        assert!(poll(|| is_so().then_some(())).is_some(), "focus did not move");
    }

    /// Asks xdotool until it gives an answer that contains `expected`.
    #[track_caller]
    fn wait_for(&self, question: &str, expected: &str) -> String {
        let mut answer = String::new();
        let found = poll(|| {
            answer = self.xdotool(question);
            (!answer.is_empty() && answer.contains(expected)).then_some(())
        });
        assert!(found.is_some(), "`xdotool {question}` says `{answer}`, not `{expected}`");
        answer
    }
}

#[test]
fn the_tower_is_played_by_keys_and_mouse_through_resizing_minimising_and_fullscreen() {
    let (tower, desktop, folder) = (&*TOWER, Desktop::start(), tempfile::tempdir().unwrap());
    let screenshot = folder.path().join("last.png");
    let recording = folder.path().join("run.replay");
    let mut command = desktop.command(tower);
    command.arg("--screenshot").arg(&screenshot).arg("--record").arg(&recording);
    let mut game = Process(command.arg("--data").arg(folder.path()).spawn().unwrap());
    let window = desktop.wait_for("search --onlyvisible --name Tower.of.Dawn", "");
    let title_says = |text: &str| desktop.wait_for(&format!("getwindowname {window}"), text);
    let size_is = |size: &str| desktop.wait_for(&format!("getwindowgeometry {window}"), size);
    // The board's corner is 107 and 5 pixels into a screen of 320 by 240, which is centred.
    let click = |cell: (i32, i32), window_size: (i32, i32), scale: i32| {
        let corner = (IVec2::from(window_size) - ivec2(320, 240) * scale) / 2;
        let IVec2 { x, y } = corner + (ivec2(107, 5) + IVec2::from(cell) * 16 + 8) * scale;
        desktop.xdotool(&format!("mousemove --window {window} {x} {y} click 1"));
    };
    // A click during the opening only turns its page, so each is repeated until it has worked.
    let click_until = |cell, window_size, scale, title: &str| {
        let has_worked =
            || desktop.xdotool(&format!("sleep 0.2 getwindowname {window}")).contains(title);
        let clicks = (0..300).map(|_| click(cell, window_size, scale));
        clicks.take_while(|()| !has_worked()).count();
        title_says(title);
    };
    desktop.xdotool(&format!("windowactivate {window}"));
    desktop.wait_for_focus(&window, true);

    desktop.xdotool("key Return sleep 1 key Return");
    title_says("floor 1, 1000 health");
    click_until((6, 7), (960, 720), 3, "982 health");
    desktop.xdotool(&format!("windowsize {window} 700 500"));
    size_is("700x500");
    click_until((6, 4), (700, 500), 2, "964 health");

    desktop.xdotool(&format!("windowminimize --sync {window}"));
    desktop.wait_for_focus(&window, false);
    desktop.xdotool(&format!("windowactivate {window}"));
    desktop.wait_for_focus(&window, true);
    desktop.xdotool("key F11");
    size_is("1400x1000");
    // Only the held key can have opened the door and climbed the stairs.
    desktop.xdotool("keydown Up");
    title_says("floor 2, 964 health");
    desktop.xdotool("keyup Up sleep 1 key alt+F4");

    let status = poll(|| game.0.try_wait().unwrap());
    assert!(status.is_some_and(|status| status.success()), "closing the window gave {status:?}");
    let picture = Pixels::decode(&std::fs::read(screenshot).unwrap()).unwrap();
    assert_eq!(picture.size(), uvec2(1400, 1000));
    assert_pixel(&picture, (10, 10), BLACK);
    assert_ne!(picture.get(700, 100), Some(BLACK));

    assert!(Saves::in_folder(folder.path()).exists("dawn-continue"));
    let verdict = Command::new(tower).arg("verify").arg(recording).output().unwrap();
    let verdict: serde_json::Value = serde_json::from_slice(&verdict.stdout).unwrap();
    assert_eq!((&verdict["floor"], &verdict["hp"]), (&"f2".into(), &964.into()));
}

#[test]
fn with_no_display_or_no_driver_the_error_says_what_to_install() {
    let tower = &*TOWER;
    let no_display =
        Command::new(tower).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output();
    let no_driver = Command::new(tower)
        .arg("--headless")
        .env("__EGL_VENDOR_LIBRARY_FILENAMES", "/nowhere.json")
        .output();
    for (output, package) in
        [(no_display.unwrap(), "libxkbcommon-x11-0"), (no_driver.unwrap(), "libgl1-mesa-dri")]
    {
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{message}");
        assert!(message.contains("apt-get install") && message.contains(package), "{message}");
    }
}
