//! The real window under Xvfb, worked with the mouse alone and judged by the battles that it saves.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use crate::{PROGRAM, json, sandtable};

type Pixel = (i32, i32);

const NEW_BATTLE: Pixel = (705, 337);
/// In a battle the Save button is here, so a click that comes on the wrong screen does no harm.
const BLUE_HUMAN: Pixel = (1445, 30);
const PLAY_FIRST_BATTLE: Pixel = (252, 150);
const MAIN_BUTTON: Pixel = (1200, 872);
const SAVE: Pixel = BLUE_HUMAN;

/// Ended when dropped, so that a failed test leaves nothing running.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Desktop {
    _server: Process,
    display: String,
    home: tempfile::TempDir,
}

impl Desktop {
    fn start() -> Option<Self> {
        let tools = Command::new("xdotool").arg("version").output().and_then(|_| {
            Command::new("Xvfb")
                .args(["-displayfd", "1", "-screen", "0", "1600x900x24", "-noreset"])
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
        });
        let Ok(mut server) = tools.map(Process) else {
            assert!(std::env::var_os("SANDTABLE_WINDOW_TEST").is_none(), "Xvfb and xdotool are needed");
            eprintln!("skipped: this test needs Xvfb and xdotool");
            return None;
        };
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        Some(Self {
            _server: server,
            display: format!(":{}", number.trim()),
            home: tempfile::tempdir().unwrap(),
        })
    }

    fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .env("XDG_DATA_HOME", self.home.path())
            .env("XDG_RUNTIME_DIR", self.home.path());
        command
    }

    fn xdotool(&self, words: &str) -> bool {
        let done = self.command("xdotool").args(words.split(' ')).output().unwrap().status.success();
        sleep(Duration::from_millis(250));
        done
    }

    fn click(&self, (x, y): Pixel) {
        self.xdotool(&format!("mousemove {x} {y}"));
        self.xdotool("click 1");
    }

    fn drag(&self, from: Pixel, to: Pixel) {
        let hover = |(x, y): Pixel| format!("mousemove {x} {y}");
        for step in [
            hover(from),
            "mousedown 1".to_owned(),
            hover(((from.0 + to.0) / 2, to.1)),
            hover(to),
            hover(to),
            "mouseup 1".to_owned(),
        ] {
            self.xdotool(&step);
        }
    }

    /// Clicks Save, and gives the file if one appears.
    fn save(&self) -> Option<PathBuf> {
        let folder = self.home.path().join("sandtable/saves");
        let _ = std::fs::remove_dir_all(&folder);
        self.click(SAVE);
        (0..15).find_map(|_| {
            sleep(Duration::from_millis(200));
            folder
                .read_dir()
                .ok()?
                .flatten()
                .map(|entry| entry.path())
                .find(|path| path.extension().is_some_and(|end| end == "ron"))
        })
    }
}

/// A save's text, with no white space.
fn squeezed(save: &Path) -> String {
    std::fs::read_to_string(save).unwrap().split_whitespace().collect()
}

/// The center of a side's middle heavy foot after this many full moves, on `first-battle`'s 52 by 32 inch table.
fn foot(side: &str, moves: usize) -> Pixel {
    let x = -19.0 + 9.0 * moves as f64;
    let scale = 766.0 / 32.0 * if side == "Red" { 1.0 } else { -1.0 };
    (640 + (x * scale) as i32, 449)
}

#[test]
fn from_the_title_screen_through_a_charge_and_its_melee_to_a_save() {
    let Some(desktop) = Desktop::start() else { return };
    let deadline = Instant::now() + Duration::from_secs(400);
    let in_time = || assert!(Instant::now() < deadline, "the window stopped answering");
    // The first frames can be slow, and a click that comes before its screen falls on nothing. If that was the
    // click that makes Blue human, a battle against the computer opens, and the journey begins again.
    let errors = desktop.home.path().join("errors.txt");
    let _game = loop {
        let stderr = std::fs::File::create(&errors).unwrap();
        let game = Process(desktop.command(PROGRAM).stderr(stderr).spawn().unwrap());
        while !desktop.xdotool("search --name Sand.Table windowmove 0 0") {
            in_time();
        }
        let save = loop {
            in_time();
            if let Some(save) = desktop.save() {
                break save;
            }
            for pixel in [NEW_BATTLE, BLUE_HUMAN, PLAY_FIRST_BATTLE] {
                desktop.click(pixel);
                sleep(Duration::from_secs(1));
            }
        };
        if squeezed(&save).contains(r#"players:("human","human")"#) {
            break game;
        }
        // Or the title screen would offer to continue it, and its buttons would move.
        drop(game);
        std::fs::remove_dir_all(desktop.home.path().join("sandtable")).unwrap();
    };

    // The two bodies of foot march twice and once, and then the one that moves last charges.
    let (save, log) = loop {
        in_time();
        let Some(save) = desktop.save() else { continue };
        let replay = json(sandtable("replay").arg(&save));
        let log: Vec<String> = replay["events"]
            .as_array()
            .unwrap()
            .iter()
            .map(|event| event["text"].as_str().unwrap().to_owned())
            .collect();
        let count = |start: &str| log.iter().filter(|text| text.starts_with(start)).count();
        if count("Melee, round 1") > 0 {
            break (save, log);
        }
        let text = squeezed(&save);
        let decision = text.rsplit_once("decision:").unwrap().1;
        let mover = [("Red", "Blue"), ("Blue", "Red")]
            .into_iter()
            .find(|sides| decision.starts_with(&format!("(side:{},question:Move", sides.0)));
        let moves = |side| count(&format!("{side} 1st Heavy Foot move"));
        match mover.filter(|&(side, _)| moves(side) < count("Turn") && count("Charge") == 0) {
            Some((side, enemy)) if moves(enemy) == 2 => desktop.drag(foot(side, 1), foot(enemy, 2)),
            Some((side, _)) => {
                let (from, to) = (foot(side, moves(side)), foot(side, moves(side) + 1));
                desktop.drag(from, (to.0 + (to.0 - from.0) / 4, to.1));
            }
            None if decision.starts_with("None") => {}
            None => desktop.click(MAIN_BUTTON),
        }
    };
    assert!(
        log.iter().any(|text| text.contains("Heavy Foot charge") && text.contains("8″ of the 12″")),
        "{log:#?}"
    );
    assert!(
        log.iter().any(|text| text.starts_with("Melee, round 1") && text.contains("impetus")),
        "{log:#?}"
    );
    sandtable("replay --verify").arg(save).assert().success();
    let errors = std::fs::read_to_string(errors).unwrap();
    assert!(!errors.contains("bevy_render"), "{errors}");
}

#[test]
fn with_no_graphics_driver_the_game_says_so_and_offers_to_simulate() {
    let Some(desktop) = Desktop::start() else { return };
    let none = desktop.home.path().join("no-such-driver.json");
    let output = desktop
        .command(PROGRAM)
        .env("VK_ICD_FILENAMES", &none)
        .env("VK_DRIVER_FILES", &none)
        .env("__EGL_VENDOR_LIBRARY_FILENAMES", &none)
        .output()
        .unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1), "{message}");
    assert!(message.contains("no graphics driver") && message.contains("sandtable simulate"), "{message}");
}
