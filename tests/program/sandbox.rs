//! An empty folder to run the program in, with its own user folders and no display.

use serde_json::Value;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use tempfile::TempDir;

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn read_json(&self, name: &str) -> Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// The program, with arguments split at spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_dead-reckoning"));
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command.env("HOME", self.0.path()).env("XDG_RUNTIME_DIR", self.0.path());
        command.env("XDG_DATA_HOME", self.path("data")).env("XDG_CONFIG_HOME", self.path("config"));
        // Only a sound server that a test has started is to be found.
        command
            .env("PULSE_SERVER", format!("unix:{}", self.path("sound").display()))
            .env("ALSA_CONFIG_PATH", self.path("no-alsa"));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        command
    }

    /// Starts the program, and waits for a line of its standard error with this label. Gives the rest of that line.
    pub fn start_until(&self, line: &str, label: &str) -> (Running, String) {
        let mut child = self
            .command(line)
            .stdout(Stdio::null())
            .stderr(Stdio::piped())
            .spawn()
            .map(Running)
            .unwrap();
        let mut lines = BufReader::new(child.0.stderr.take().unwrap()).lines().map(Result::unwrap);
        let found = lines.find_map(|line| Some(line.strip_prefix(label)?.to_owned()));
        (child, found.unwrap_or_else(|| panic!("{line} never said {label}")))
    }

    /// Standard output and standard error of a run that must end with this status.
    pub fn expect(&self, status: i32, line: &str) -> (String, String) {
        let output = self.command(line).output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(output.status.code(), Some(status), "{line}\n{err}");
        (out, err)
    }

    pub fn output(&self, line: &str) -> String {
        self.expect(0, line).0
    }

    pub fn report(&self, line: &str) -> Value {
        serde_json::from_str(&self.output(&format!("{line} --json"))).unwrap()
    }

    pub fn error(&self, line: &str) -> String {
        self.expect(1, line).1
    }
}

/// A process that ends with the test.
pub struct Running(pub Child);

impl Running {
    /// Whether the process has ended, which it must do with success.
    pub fn is_done(&mut self) -> bool {
        let Some(status) = self.0.try_wait().unwrap() else { return false };
        assert!(status.success(), "{status}");
        true
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Waits for something to come true. The limit only stops a broken test from hanging.
pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let deadline = Instant::now() + Duration::from_secs(120);
    loop {
        if let Some(value) = attempt() {
            return value;
        }
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}
