//! Saves under kills, full disks, damage and a second copy of the game.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use proscenium::prelude::*;

use crate::saves::with_gold;
use crate::support::assert_error;

const AS_SAVER: [&str; 4] = ["--exact", "save_faults::saver", "--ignored", "--nocapture"];

fn noise(turn: u32) -> Vec<u64> {
    let mut dice = Random::new(turn.into());
    (0..300).map(|_| dice.bits()).collect()
}

/// Checks that a history is from one turn throughout, and returns which.
fn turn_of(history: &History) -> Result<u32> {
    let turn = *history.get("turn")?;
    assert_eq!(history.get::<Vec<u64>>("noise")?, &noise(turn));
    Ok(turn)
}

fn save_turn(saves: &Saves, history: &mut History, turn: u32) -> Result<()> {
    history.insert("turn", turn);
    history.insert("noise", noise(turn));
    history.checkpoint("")?;
    // Pruning has the file written whole, and the other turns add to it.
    if turn.is_multiple_of(3) {
        history.prune(2);
    }
    saves.save("auto", history, &SaveInfo::new(turn.to_string()))
}

fn first_save() -> (tempfile::TempDir, Saves) {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::in_folder(folder.path());
    save_turn(&saves, &mut History::new(0), 0).unwrap();
    (folder, saves)
}

#[test]
#[ignore = "the other tests here run this as a process"]
fn saver() -> Result<()> {
    let Some(folder) = std::env::var_os("SAVER_FOLDER") else { return Ok(()) };
    let saves = Saves::in_folder(folder);
    let mut history = saves.load("auto")?;
    let first = turn_of(&history)? + 1;
    for turn in first..first + 200 {
        save_turn(&saves, &mut history, turn)?;
        println!("saved {turn}");
    }
    Ok(())
}

fn as_saver<'a>(command: &'a mut Command, folder: &Path) -> &'a mut Command {
    command.args(AS_SAVER).env("SAVER_FOLDER", folder).stdout(Stdio::piped()).stderr(Stdio::piped())
}

fn this_program() -> Command {
    Command::new(std::env::current_exe().unwrap())
}

fn saved_turn(line: &str) -> Option<u32> {
    line.rsplit_once("saved ")?.1.parse().ok()
}

#[test]
fn a_kill_at_any_moment_leaves_the_old_save_or_the_new() -> Result<()> {
    let ((folder, saves), mut dice) = (first_save(), fastrand::Rng::with_seed(1));
    for _ in 0..300 {
        let mut child = as_saver(&mut this_program(), folder.path()).spawn().unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines();
        let mut turns = lines.filter_map(|line| saved_turn(&line.unwrap()));
        let first = turns.next().expect("the saver should have saved");
        std::thread::sleep(Duration::from_micros(dice.u64(..3000)));
        child.kill().unwrap();
        child.wait().unwrap();
        let (told, found) = (turns.last().unwrap_or(first), turn_of(&saves.load("auto")?)?);
        assert!(found == told || found == told + 1, "{told} was saved, and {found} is there");
        assert_eq!(saves.info("auto")?.title(), found.to_string());
    }
    assert_eq!(saves.list()?.len(), 1);
    Ok(())
}

#[test]
fn two_running_copies_never_mix_their_saves() -> Result<()> {
    let (folder, saves) = first_save();
    let mut copies =
        [(); 2].map(|()| as_saver(&mut this_program(), folder.path()).spawn().unwrap());
    while copies.iter_mut().any(|copy| copy.try_wait().unwrap().is_none()) {
        let mut history = saves.load("auto")?;
        while turn_of(&history).and_then(|_| history.back())?.is_some() {}
    }
    assert!(copies.iter_mut().all(|copy| copy.wait().unwrap().success()));
    Ok(())
}

/// A limit on the size of files fails a write partway, as a full disk does.
#[cfg(unix)]
#[test]
fn a_full_disk_is_reported_and_harms_nothing() -> Result<()> {
    // With the first, an append fails; with the second, so does writing the file whole.
    for (turn, blocks) in [(0, 14), (2, 2)] {
        let (folder, saves) = first_save();
        save_turn(&saves, &mut History::new(0), turn)?;
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$@\""), "sh"]);
        let output =
            as_saver(shell.arg(this_program().get_program()), folder.path()).output().unwrap();
        let complaint = String::from_utf8_lossy(&output.stderr);
        assert!(complaint.contains("auto.save: File too large"), "{complaint}");
        let told =
            String::from_utf8_lossy(&output.stdout).lines().filter_map(saved_turn).next_back();
        assert_eq!(turn_of(&saves.load("auto")?)?, told.unwrap_or(turn));
    }
    Ok(())
}

#[cfg(target_os = "linux")]
#[test]
fn a_read_only_folder_loads_and_refuses_to_save() -> Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::os::unix::process::CommandExt;
    let (folder, saves) = first_save();
    let set_mode = |name, mode| {
        std::fs::set_permissions(folder.path().join(name), PermissionsExt::from_mode(mode)).unwrap()
    };
    [("auto.save", 0o444), (".lock", 0o444), ("", 0o555)]
        .into_iter()
        .for_each(|it| set_mode(it.0, it.1));
    let mut command = Command::new("/proc/self/exe");
    // Permissions do not bind root, so then the saver runs as `nobody`.
    if folder.path().metadata().unwrap().uid() == 0 {
        command.uid(65_534);
    }
    let output = as_saver(&mut command, folder.path()).output().unwrap();
    set_mode("", 0o755);
    let complaint = String::from_utf8_lossy(&output.stderr);
    assert!(complaint.contains("auto.save: Permission denied"), "{complaint}");
    assert_eq!(turn_of(&saves.load("auto")?)?, 0);
    Ok(())
}

#[test]
fn every_cut_and_flipped_bit_is_found_and_never_overwritten() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let (saves, file) = (Saves::in_folder(folder.path()), folder.path().join("a.save"));
    let (history, info) = (with_gold(3), SaveInfo::new("Gate"));
    ["a", "a", "b"].into_iter().try_for_each(|slot| saves.save(slot, &history, &info))?;
    let sound = std::fs::read(&file).unwrap();
    let cuts = (0..sound.len()).map(|length| (sound[..length].to_vec(), "cut short"));
    let flips = (0..sound.len() * 8).map(|bit| {
        let mut bytes = sound.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        (bytes, if bit < 64 { "not a save" } else { "damaged" })
    });
    let mut newer = sound.clone();
    newer[8] = 2;
    let checksum = crc32fast::hash(&newer[..60]).to_le_bytes();
    newer[60..64].copy_from_slice(&checksum);
    for (bytes, cause) in
        cuts.chain(flips).chain([(b"PK zip".to_vec(), "not a save"), (newer, "newer")])
    {
        std::fs::write(&file, &bytes).unwrap();
        assert_error(saves.load("a"), &["a.save", cause]);
        assert_error(saves.import(&file, "b"), &["a.save", cause]);
        assert_error(saves.save("a", &history, &info), &[cause, "not overwritten"]);
        assert_eq!(std::fs::read(&file).unwrap(), bytes);
        assert!(saves.list()?[1].info.is_ok());
    }
    assert!(saves.set_aside("a")?.exists());
    saves.save("a", &history, &info)?;
    assert_eq!(saves.list()?.len(), 2);
    Ok(())
}

#[test]
fn nonsense_under_a_true_checksum_is_an_error_and_no_panic() -> Result<()> {
    let folder = tempfile::tempdir().unwrap();
    let (saves, file) = (Saves::in_folder(folder.path()), folder.path().join("a.save"));
    let sound = std::fs::read(crate::support::project_file("tests/stored/v1/tower.save")).unwrap();
    let (mut dice, mut refusals) = (fastrand::Rng::with_seed(2), 0);
    let mut fields: (u32, u64, u32, u64, u32, u64) = postcard::from_bytes(&sound[12..]).unwrap();
    for _ in 0..2000 {
        let mut body = sound[64..].to_vec();
        let at = dice.usize(..body.len() - 4);
        body[at..][..dice.usize(1..5)].fill([0, 1, 0xff, dice.u8(..)][dice.usize(..4)]);
        fields.2 = crc32fast::hash(&body);
        let mut bytes = postcard::to_extend(&fields, sound[..12].to_vec()).unwrap();
        bytes.resize(60, 0);
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        std::fs::write(&file, [bytes, body].concat()).unwrap();
        let used =
            saves.load("a").and_then(|mut it| it.back().and(it.get::<Vec<u8>>("floor/1").cloned()));
        refusals += u32::from(used.is_err());
    }
    assert!((200..1900).contains(&refusals), "{refusals}");
    Ok(())
}

#[test]
fn a_name_cannot_leave_the_folder() {
    let folder = tempfile::tempdir().unwrap();
    let saves = Saves::in_folder(folder.path().join("saves"));
    for name in
        ["", "..", "../up", "/tmp/x", r"a\b", "C:x", "a\0", " a", "NUL", "com1", &"x".repeat(61)]
    {
        assert_error(saves.save(name, &with_gold(1), &SaveInfo::new("")), &["cannot name a save"]);
        assert_error(saves.delete(name), &["cannot name a save"]);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}
