//! The game in a real window on a private X server, with a real mouse and keyboard.

use crate::sandbox::{Running, eventually};
use image::RgbImage;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

pub struct Window {
    _game: Running,
    _server: Running,
    display: String,
}

impl Window {
    pub fn open(mut game: Command) -> Self {
        let mut server = Command::new("Xvfb")
            .args([
                "-displayfd",
                "1",
                "-screen",
                "0",
                "1280x720x24",
                "-noreset",
                "-nolisten",
                "tcp",
            ])
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Running)
            .expect("Xvfb is needed; scripts/test installs it");
        let mut number = String::new();
        BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut number).unwrap();
        let display = format!(":{}", number.trim());
        let game = game.env("DISPLAY", &display).env("WINIT_X11_SCALE_FACTOR", "1").spawn();
        let window = Self { _game: Running(game.unwrap()), _server: server, display };
        // With no window manager, nobody else gives the window the keyboard.
        eventually("the window opens", || {
            window.tool("xdotool", "search --onlyvisible --name Reckoning windowfocus")
        });
        window
    }

    /// Runs `xdotool` with these arguments.
    pub fn input(&self, arguments: &str) {
        self.tool("xdotool", arguments).expect("xdotool works");
    }

    pub fn keys(&self, names: &str) {
        self.input(&format!("key {names}"));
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
        let png = self.tool("import", "-silent -window root png:-").expect("import works");
        image::load_from_memory(&png).unwrap().to_rgb8()
    }

    /// The first picture that passes the test.
    pub fn see(&self, what: &str, test: impl Fn(&RgbImage) -> bool) -> RgbImage {
        eventually(what, || Some(self.picture()).filter(&test))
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
