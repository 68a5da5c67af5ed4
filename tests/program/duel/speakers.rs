//! The live speaker and microphone code, against a private sound server whose input is its output.

use super::Script;
use crate::sandbox::{Running, Sandbox, eventually};
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

/// For how many seconds the other player listens to each playing of one code. A busy machine leaves
/// gaps in the sound and is slow to decode it, so each repeat is given longer.
const PATIENCE: [u32; 6] = [8, 12, 16, 24, 32, 48];

fn sound_server(sandbox: &Sandbox) -> Running {
    let socket = format!(
        "module-native-protocol-unix auth-anonymous=1 socket={}",
        sandbox.path("sound").display()
    );
    let mut server = Command::new("pulseaudio");
    server.args(["-n", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"]);
    server.args(["-L", "module-null-sink norewinds=1", "-L", &socket]);
    server
        .env("HOME", sandbox.path(""))
        .env("XDG_RUNTIME_DIR", sandbox.path(""))
        .env_remove("XDG_CONFIG_HOME")
        .env_remove("DISPLAY");
    let server = server
        .stderr(Stdio::null())
        .spawn()
        .map(Running)
        .expect("pulseaudio is needed; scripts/test installs it");
    eventually("the sound server is up", || sandbox.path("sound").exists().then_some(()));
    server
}

/// One player listens for so many seconds while the other plays her code. An error holds all that
/// the two commands said.
fn play_once(sandbox: &Sandbox, send: &str, receive: &str, seconds: u32) -> Result<(), String> {
    let mut command = sandbox.command(&format!("{receive} --listen {seconds}"));
    let mut listener =
        Running(command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
    let mut listeners_errors = BufReader::new(listener.0.stderr.take().unwrap());
    let mut listener_said = String::new();
    listeners_errors.read_line(&mut listener_said).unwrap();
    assert!(listener_said.starts_with("listening: "), "{receive}: {listener_said}");

    let (_, sender_said) = sandbox.expect(0, &format!("{send} --aloud"));
    listeners_errors.read_to_string(&mut listener_said).unwrap();
    match listener.0.wait().unwrap().code() {
        Some(0) => {
            assert_eq!(sender_said, "");
            Ok(())
        }
        Some(1) => Err(sender_said + &listener_said),
        _ => panic!("{receive} crashed: {listener_said}"),
    }
}

/// Plays a code until it is heard, but only once for each entry of `patience`. Gives the number of
/// playings, or what was said at each miss.
///
/// Each playing has a new listener. One who has heard a broken chirp spends seconds trying to
/// decode it, and on a busy machine would fall further behind with every repeat.
fn play_until_heard(
    sandbox: &Sandbox,
    send: &str,
    receive: &str,
    patience: &[u32],
) -> Result<usize, Vec<String>> {
    let mut misses = Vec::new();
    for &seconds in patience {
        match play_once(sandbox, send, receive, seconds) {
            Ok(()) => return Ok(misses.len() + 1),
            Err(said) => misses.push(said),
        }
    }
    Err(misses)
}

/// Starts a duel of two turns, whose invitation goes as a code.
fn joined_duel() -> Script {
    let script = Script::on_pond(2);
    let invitation = script.sandbox.output("duel new pond.json --record a.json");
    script.sandbox.output(&format!("duel join {invitation} --record b.json --map pond.json"));
    script
}

#[test]
fn a_whole_battle_is_played_through_speaker_and_microphone() {
    let script = joined_duel();
    let _server = sound_server(&script.sandbox);
    let mut playings = Vec::new();
    script.alternate(|send, receive| {
        let mut patience = PATIENCE.to_vec();
        if playings.is_empty() {
            // Nobody hears the battle's first playing, so that a repeat is needed on any machine.
            patience.insert(0, 0);
        }
        match play_until_heard(&script.sandbox, send, receive, &patience) {
            Ok(count) => playings.push(count),
            Err(misses) => panic!("{send} was never heard: {misses:#?}"),
        }
    });
    println!("playings of each code: {playings:?}");
    assert!(playings[0] >= 2, "{playings:?}");
    script.assert_both_played_it();
}

#[test]
fn with_no_devices_every_playing_is_missed_and_both_players_are_told_why() {
    let Script { sandbox, .. } = joined_duel();
    let send = "duel send --record a.json";
    let receive = "duel receive --record b.json";
    let misses = play_until_heard(&sandbox, send, receive, &PATIENCE).unwrap_err();
    assert_eq!(misses.len(), PATIENCE.len());
    for said in misses {
        assert!(said.contains("no speaker") && said.contains("no microphone"), "{said}");
    }
}
