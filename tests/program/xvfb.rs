//! The game in a real window on a private X server, with a real mouse and keyboard.

use crate::sandbox::{Running, eventually};
use image::RgbImage;
use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::process::{ChildStdout, Command, Stdio};
use std::sync::{Arc, Mutex};

/// The game has read a key within so many frames, however slow they are.
const FRAMES_FOR_A_KEY: u32 = 8;

pub struct Window {
    game: Running,
    _server: Running,
    display: String,
    /// What the game has said of its last frame.
    frame: Arc<Mutex<Value>>,
}

/// An X server with room for the usual window and a task bar, and its display's name.
pub fn start_server() -> (Running, String) {
    let mut server = Command::new("Xvfb")
        .args("-displayfd 1 -screen 0 1280x830x24 -noreset -nolisten tcp".split(' '))
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .map(Running)
        .expect("Xvfb is needed; scripts/test installs it");
    let mut number = String::new();
    BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
    (server, format!(":{}", number.trim()))
}

/// Reads the game's description of each frame, and keeps the latest with a `number` added.
fn keep_latest_frame(output: ChildStdout, latest: &Mutex<Value>) {
    let mut number = 0;
    for line in BufReader::new(output).lines().map_while(Result::ok) {
        let Ok(mut frame) = serde_json::from_str::<Value>(&line) else { continue };
        frame["number"] = number.into();
        number += 1;
        *latest.lock().unwrap() = frame;
    }
}

impl Window {
    pub fn open(mut game: Command) -> Self {
        let (server, display) = start_server();
        game.env("DISPLAY", &display)
            .env("WINIT_X11_SCALE_FACTOR", "1")
            .env("DEAD_RECKONING_PROBE", "1");
        let mut game = game.stdout(Stdio::piped()).spawn().unwrap();
        let output = game.stdout.take().unwrap();
        let frame = Arc::<Mutex<Value>>::default();
        let latest = frame.clone();
        std::thread::spawn(move || keep_latest_frame(output, &latest));
        let window = Self { game: Running(game), _server: server, display, frame };
        // With no window manager, nobody else gives the window the keyboard.
        eventually("the window opens", || {
            window.tool("xdotool", "search --onlyvisible --name Reckoning windowfocus")
        });
        window
    }

    /// Waits for the game to end by itself, and gives its status.
    pub fn await_end(mut self) -> Option<i32> {
        eventually("the game ends", || self.game.0.try_wait().unwrap()).code()
    }

    /// Runs `xdotool` with these arguments.
    pub fn input(&self, arguments: &str) {
        self.tool("xdotool", arguments).expect("xdotool works");
    }

    pub fn keys(&self, names: &str) {
        self.input(&format!("key {names}"));
    }

    fn await_frame(&self) {
        let number = || self.frame.lock().unwrap()["number"].clone();
        let before = number();
        eventually("a frame is drawn", || (number() != before).then_some(()));
    }

    fn control(&self, is_it: impl Fn(&Value) -> bool) -> Option<Value> {
        self.frame.lock().unwrap()["controls"]
            .as_array()?
            .iter()
            .find(|control| is_it(control))
            .cloned()
    }

    /// Waits for a control or a text whose label has these words, and gives its middle once it lies still.
    pub fn find(&self, words: &str) -> [f64; 2] {
        let has = |control: &Value| control["label"].as_str().unwrap().contains(words);
        let look = || {
            self.await_frame();
            let found = self.control(|control| control["label"] == words).or(self.control(has))?;
            serde_json::from_value(found["at"].clone()).ok()
        };
        eventually(&format!("\"{words}\" is shown"), || look().filter(|&at| look() == Some(at)))
    }

    /// Waits until no control has this label. One that lies behind a sheet is found, but takes no click.
    pub fn await_gone(&self, label: &str) {
        eventually(&format!("\"{label}\" is gone"), || {
            self.control(|control| control["label"] == label).is_none().then_some(())
        });
    }

    pub fn click(&self, label: &str) {
        self.click_at(self.find(label));
    }

    pub fn click_at(&self, [x, y]: [f64; 2]) {
        self.input(&format!("mousemove {x:.0} {y:.0} click 1"));
    }

    /// Reaches a control by the keyboard alone.
    pub fn tab_to(&self, label: &str) {
        self.find(label);
        let focused = || self.control(|control| control["focused"] == true);
        eventually(&format!("\"{label}\" has the keyboard"), || {
            let before = focused();
            if before.as_ref().is_some_and(|control| control["label"] == label) {
                return Some(());
            }
            self.keys("Tab");
            // Some controls have no label, so the focus may not be seen to move.
            for _ in 0..FRAMES_FOR_A_KEY {
                if focused() != before {
                    break;
                }
                self.await_frame();
            }
            None
        });
    }

    pub fn choose(&self, label: &str) {
        self.tab_to(label);
        self.keys("Return");
    }

    /// Where a point of the map is on screen.
    pub fn on_chart(&self, point: [f64; 2]) -> [f64; 2] {
        let chart = self.frame.lock().unwrap()["chart"].clone();
        [0, 1].map(|axis| {
            chart["origin"][axis].as_f64().unwrap() + point[axis] * chart["zoom"].as_f64().unwrap()
        })
    }

    pub fn clipboard(&self) -> Option<String> {
        String::from_utf8(self.tool("xclip", "-out -selection clipboard")?).ok()
    }

    /// Puts a file's text on the clipboard.
    pub fn copy(&self, file: &std::path::Path) {
        let mut xclip = Command::new("xclip");
        xclip.args(["-selection", "clipboard"]).arg(file).env("DISPLAY", &self.display);
        assert!(xclip.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap().success());
    }

    pub fn picture(&self) -> RgbImage {
        let png = self
            .tool("import", "-silent -window root -crop 1280x720+0+0 +repage png:-")
            .expect("import works");
        image::load_from_memory(&png).unwrap().to_rgb8()
    }

    /// The first picture that passes the test.
    pub fn see(&self, what: &str, test: impl Fn(&RgbImage) -> bool) -> RgbImage {
        eventually(what, || {
            let picture = self.picture();
            test(&picture).then_some(picture)
        })
    }

    fn tool(&self, program: &str, arguments: &str) -> Option<Vec<u8>> {
        let output =
            Command::new(program).args(arguments.split(' ')).env("DISPLAY", &self.display).output();
        let output =
            output.unwrap_or_else(|_| panic!("{program} is needed; scripts/test installs it"));
        output.status.success().then_some(output.stdout)
    }
}

/// How many pixels within `reach` of a place have about this colour.
pub fn count_near(picture: &RgbImage, [x, y]: [f64; 2], reach: u32, colour: [u8; 3]) -> usize {
    let near = |&(px, py, pixel): &(u32, u32, &image::Rgb<u8>)| {
        px.abs_diff(x as u32) <= reach
            && py.abs_diff(y as u32) <= reach
            && pixel.0.iter().zip(colour).all(|(&have, want)| have.abs_diff(want) < 30)
    };
    picture.enumerate_pixels().filter(near).count()
}
