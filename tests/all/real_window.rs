//! Plays the tower and the probe in real windows, with real key and mouse events.

use std::fs::File;
use std::os::unix::process::ExitStatusExt;
use std::path::Path as FilePath;
use std::process::{Command, Stdio};

use proscenium::prelude::*;

use crate::desktops::{EDITOR, PROBE, Process, TOWER, Wayland, X11, figure, poll, wait_for};
use crate::support::*;

#[test]
fn the_tower_is_played_by_keys_and_mouse_through_resizing_minimising_and_fullscreen() {
    let (tower, desktop, folder) = (&*TOWER, X11::start("1400x1000"), tempfile::tempdir().unwrap());
    let screenshot = folder.path().join("last.png");
    let recording = folder.path().join("run.replay");
    let mut command = desktop.command(tower);
    command.arg("--screenshot").arg(&screenshot).arg("--record").arg(&recording);
    let mut game = Process::spawn(command.arg("--data").arg(folder.path()));
    let window = desktop.activate("Tower.of.Dawn");
    let title_says = |text: &str| desktop.wait_for_title(&window, text);
    let size_is = |size: &str| desktop.wait_for_size(&window, size);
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

    // Two presses during one slow frame count as one, so this goes on until the game has begun.
    for _ in 0..60 {
        if desktop.xdotool(&format!("key Return sleep 1 getwindowname {window}")).contains("health")
        {
            break;
        }
    }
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

    assert!(game.wait().success());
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
    let folder = tempfile::tempdir().unwrap();
    let mut no_display = Command::new(&*TOWER);
    no_display.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    let mut no_driver = without_gl(&TOWER);
    no_driver.arg("--screenshot").arg(folder.path().join("title.png"));
    for (mut command, package) in
        [(no_display, "libxkbcommon-x11-0"), (no_driver, "libgl1-mesa-dri")]
    {
        let output = command.output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{message}");
        assert!(message.contains("apt-get install") && message.contains(package), "{message}");
    }
}

fn without_gl(program: &FilePath) -> Command {
    let mut command = Command::new(program);
    command.arg("--headless").env("__EGL_VENDOR_LIBRARY_FILENAMES", "/nowhere.json");
    command
}

/// The probe in a window, with a data folder, a recording and a log.
struct Run<'a> {
    desktop: &'a X11,
    process: Process,
    window: String,
}

impl<'a> Run<'a> {
    fn start(desktop: &'a X11, data: &FilePath) -> Self {
        Self::of(desktop, &mut probe_on(desktop.command(&*PROBE), data))
    }

    fn of(desktop: &'a X11, command: &mut Command) -> Self {
        let process = Process::spawn(command);
        Self { desktop, process, window: desktop.activate("Probe.ticks") }
    }

    #[track_caller]
    fn sees(&self, fact: &str) -> String {
        self.desktop.wait_for_title(&self.window, &format!(";{fact}"))
    }

    #[track_caller]
    fn has_size(&self, size: &str) {
        self.desktop.wait_for_size(&self.window, size);
    }

    fn press(&self, keys: &str) {
        self.desktop.xdotool(&format!("key {keys}"));
    }

    #[track_caller]
    fn close(mut self) {
        // As its close button would. The window manager does not always hear a shortcut.
        self.desktop.run(&format!("wmctrl -i -c {}", self.window));
        assert!(self.process.wait().success());
    }
}

fn probe_on(mut command: Command, data: &FilePath) -> Command {
    command.arg("--data").arg(data).arg("--record").arg(data.join("run.replay"));
    command.stderr(File::create(data.join("log")).unwrap());
    command
}

fn read(path: impl AsRef<FilePath>) -> String {
    std::fs::read_to_string(path).unwrap()
}

/// Plays a recording of the probe with no window and no GL, and returns whether it ended well.
fn replay(file: &FilePath) -> (bool, String) {
    let output = without_gl(&PROBE).arg("--replay").arg(file).output().unwrap();
    (output.status.success(), String::from_utf8_lossy(&output.stderr).into())
}

fn has_closed(data: &FilePath) -> bool {
    Saves::in_folder(data).setting("closed").unwrap() == Some(true)
}

/// The editor's screen is as large as its window, and it fits its map to that as it opens.
#[test]
fn a_game_starts_at_its_windows_size() {
    let (desktop, data) = (X11::start("1400x1000"), tempfile::tempdir().unwrap());
    let process = Process::spawn(&mut probe_on(desktop.command(&*EDITOR), data.path()));
    Run { desktop: &desktop, process, window: desktop.activate("Map.editor") }.close();
    let recording: serde_json::Value = read(data.path().join("run.replay")).parse().unwrap();
    assert_eq!(recording["commands"][0][1]["Setup"]["size"], serde_json::json!([1280.0, 760.0]));
}

#[test]
fn the_game_and_the_system_both_change_the_window_and_it_opens_as_it_was_left() {
    let (desktop, data) = (X11::start("1400x1000"), tempfile::tempdir().unwrap());
    let run = Run::start(&desktop, data.path());
    let icon = desktop.run(&format!("xprop -id {} -notype 32c _NET_WM_ICON", run.window));
    assert!(icon.starts_with("_NET_WM_ICON = 256, 256, "), "{}", &icon[..icon.len().min(80)]);
    run.press("s");
    run.has_size("640x360");

    run.press("f");
    run.has_size("1400x1000");
    run.sees("fullscreen=true");
    desktop.run(&format!("wmctrl -i -r {} -b remove,fullscreen", run.window));
    run.sees("fullscreen=false;size=640x360");
    // A stale answer would make this press ask for a window.
    run.press("f");
    run.has_size("1400x1000");
    run.press("f");
    run.has_size("640x360");
    desktop.xdotool(&format!("windowsize {} 700 500", run.window));
    run.sees("size=700x500");
    desktop.run(&format!("wmctrl -i -r {} -b add,fullscreen", run.window));
    run.sees("fullscreen=true;size=700x500");
    run.close();
    assert_eq!(replay(&data.path().join("run.replay")), (true, String::new()));

    let run = Run::start(&desktop, data.path());
    run.has_size("1400x1000");
    run.press("f");
    run.has_size("700x500");
}

#[test]
fn on_a_scaled_display_pixel_art_opens_with_no_bars_and_fits() {
    let (desktop, data) = (X11::start("1920x1080"), tempfile::tempdir().unwrap());
    for scale in ["1.25", "1.5"] {
        let mut tower = desktop.command(&*TOWER);
        tower.env("WINIT_X11_SCALE_FACTOR", scale).arg("--data").arg(data.path());
        let mut game = Process::spawn(&mut tower);
        desktop.wait_for_size(&desktop.activate("Tower.of.Dawn"), "1280x960");
        desktop.xdotool("sleep 0.3 key alt+F4");
        assert!(game.wait().success());
    }
    // A size that the player did not choose is not stored.
    assert!(!data.path().join("settings.toml").exists());
}

#[test]
fn focus_is_told_and_frames_are_capped_while_ticks_go_on() {
    let (desktop, data) = (X11::start("1400x1000"), tempfile::tempdir().unwrap());
    let run = Run::start(&desktop, data.path());
    run.sees("away=false");
    desktop.xdotool(&format!("windowminimize --sync {}", run.window));
    run.sees("away=true;losses=1");
    desktop.xdotool(&format!("windowactivate {}", run.window));
    run.sees("away=false");

    run.press("h i k s");
    let before = run.sees("size=640x360");
    let later =
        || Some(run.sees("")).filter(|it| figure(it, "ticks") >= figure(&before, "ticks") + 120);
    let after = poll(later).unwrap();
    let passed = |name| figure(&after, name) - figure(&before, name);
    // A stall drops ticks, so this allows twice the cap. With no cap there is about a frame a tick.
    assert!((1..=passed("ticks") / 6).contains(&passed("frames")), "{before} then {after}");
    run.close();
}

#[test]
fn keys_are_named_by_the_layout_and_shortcuts_work_on_a_russian_one() {
    let (desktop, data) = (X11::start("1400x1000"), tempfile::tempdir().unwrap());
    // The server takes its layout from the keyboard that typed last, so xdotool's must be that.
    desktop.xdotool("key shift");
    desktop.run("setxkbmap fr");
    let run = Run::start(&desktop, data.path());
    run.sees("q=A");
    // These are the key codes of left Control and of the US keyboard's W, and below of its C.
    run.press("37+25");
    run.sees("shortcuts=z;");
    run.close();

    desktop.run("setxkbmap ru");
    let run = Run::start(&desktop, data.path());
    run.press("37+54");
    run.sees("q=Q;shortcuts=c;");
}

#[test]
fn ctrl_c_and_sigterm_leave_the_closing_save_and_the_recording() {
    let desktop = X11::start("1400x1000");
    for (name, number) in [("INT", 2), ("TERM", 15)] {
        let data = tempfile::tempdir().unwrap();
        let mut run = Run::start(&desktop, data.path());
        desktop.run(&format!("kill -{name} {}", run.process.0.id()));
        assert_eq!(run.process.wait().signal(), Some(number));
        assert!(has_closed(data.path()));
        assert_eq!(replay(&data.path().join("run.replay")), (true, String::new()));
    }
}

#[test]
fn a_shader_that_browsers_refuse_is_warned_of_and_needs_no_gl_to_replay() {
    let (desktop, data) = (X11::start("1400x1000"), tempfile::tempdir().unwrap());
    let run = Run::start(&desktop, data.path());
    run.press("g");
    wait_for(|| read(data.path().join("log")), "will fail in browsers");
    run.close();
    assert_eq!(replay(&data.path().join("run.replay")), (true, String::new()));
}

#[test]
fn a_failure_is_shown_to_the_player_and_its_report_reproduces_it() {
    let (desktop, data) = (X11::start("1400x1000"), tempfile::tempdir().unwrap());
    Saves::in_folder(data.path()).set_setting("word", "xyzzy").unwrap();
    let failures = [("p", r#"word is Some("xyzzy")"#, 101), ("e", "was told to fail", 1)];
    for (number, (key, message, code)) in (1..).zip(failures) {
        let mut probe = desktop.command(&*PROBE);
        let mut run = Run::of(&desktop, probe.arg("--data").arg(data.path()).stderr(Stdio::null()));
        run.press(key);
        desktop.activate("Probe.has.stopped");
        desktop.xdotool("sleep 0.5 key Return");
        assert_eq!(run.process.wait().code(), Some(code));

        let folder = data.path().join(format!("crashes/{number}"));
        let report = read(folder.join("report.txt"));
        assert!(report.contains(message) && report.contains("Driver: Mesa"), "{report}");
        let (has_ended_well, log) = replay(&folder.join("crash.replay"));
        assert!(!has_ended_well && log.contains(message), "{log}");
    }
}

#[test]
fn on_wayland_a_hidden_window_ticks_and_closes() {
    let (desktop, data) = (Wayland::start(1.0), tempfile::tempdir().unwrap());
    let screenshot = data.path().join("last.png");
    let mut command = probe_on(desktop.command(&*PROBE), data.path());
    let mut game = Process::spawn(command.arg("--screenshot").arg(&screenshot));
    let pass_ticks = |count: u32| {
        let goal = figure(&wait_for(|| desktop.title(), "ticks="), "ticks") + count;
        poll(|| Some(desktop.title()).filter(|it| figure(it, "ticks") >= goal)).expect("no ticks")
    };
    let frames_in_a_second = || {
        let before = figure(&pass_ticks(30), "frames");
        figure(&pass_ticks(60), "frames") - before
    };
    assert!(frames_in_a_second() > 0);
    desktop.swaymsg(&["fullscreen enable"]);
    wait_for(|| desktop.title(), "fullscreen=true");
    desktop.swaymsg(&["fullscreen disable"]);
    wait_for(|| desktop.title(), "fullscreen=false;size=960x540");

    desktop.swaymsg(&["workspace elsewhere"]);
    assert_eq!(frames_in_a_second(), 0);
    desktop.swaymsg(&["workspace back_and_forth"]);
    assert!(frames_in_a_second() > 0);
    desktop.swaymsg(&["workspace elsewhere"]);
    pass_ticks(30);
    desktop.swaymsg(&["[title=Probe] kill"]);
    assert!(game.wait().success() && has_closed(data.path()));
    let picture = Pixels::decode(&std::fs::read(screenshot).unwrap()).unwrap();
    assert_eq!(picture.size(), uvec2(960, 540));
    assert_pixel(&picture, (480, 150), [0xe2, 0x52, 0x4b, 255]);
}

#[test]
fn loading_in_the_background_is_recorded() {
    let (desktop, data) = (X11::start("1400x1000"), tempfile::tempdir().unwrap());
    let run = Run::start(&desktop, data.path());
    run.press("l");
    run.sees("loading=done");
    run.close();
    let (is_sound, log) = replay(&data.path().join("run.replay"));
    assert!(is_sound, "{log}");
}

/// ALSA's configuration stands in for the hardware: at first it has no device, and then one that
/// writes to a file.
#[test]
fn music_is_heard_from_a_device_that_is_plugged_in_later() {
    let (desktop, data) = (X11::start("1400x1000"), tempfile::tempdir().unwrap());
    let [config, next, heard] =
        ["alsa.conf", "next.conf", "heard.raw"].map(|it| data.path().join(it));
    std::fs::write(&config, "").unwrap();
    let mut command = probe_on(desktop.command(&*PROBE), data.path());
    let run = Run::of(&desktop, command.env("ALSA_CONFIG_PATH", &config));
    run.press("b");
    wait_for(|| read(data.path().join("log")), "no sound until a device is plugged in");

    let device = format!("pcm.default {{ type file; slave.pcm {{ type null }} file {heard:?} }}");
    std::fs::write(&next, device).unwrap();
    std::fs::rename(next, config).unwrap();
    let is_loud = |bytes: &Vec<u8>| bytes.iter().filter(|&&byte| byte != 0).count() > 10_000;
    assert!(poll(|| std::fs::read(&heard).ok().filter(is_loud)).is_some());
    run.close();
}
