//! The live speaker and microphone code, against a private sound server whose input is its output.

use super::Script;
use crate::sandbox::{Running, Sandbox, eventually};
use std::process::{Command, Stdio};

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
        .env_remove("DISPLAY");
    let server = server
        .stderr(Stdio::null())
        .spawn()
        .map(Running)
        .expect("pulseaudio is needed; scripts/test installs it");
    eventually("the sound server is up", || sandbox.path("sound").exists().then_some(()));
    server
}

#[test]
fn a_whole_battle_is_played_through_speaker_and_microphone() {
    let script = Script::on_pond(2);
    let (sandbox, _server) = (&script.sandbox, sound_server(&script.sandbox));
    let pass = |send: &str, receive: &str| {
        let (mut listener, _) = sandbox.start_until(&format!("{receive} --listen"), "listening: ");
        // A busy machine may drop samples, and then it is played again.
        eventually("it is heard", || {
            assert_eq!(sandbox.expect(0, &format!("{send} --aloud")).1, "");
            (0..10).find(|_| {
                listener.is_done() || {
                    std::thread::sleep(std::time::Duration::from_millis(100));
                    false
                }
            })
        });
    };
    let invitation = sandbox.output("duel new pond.json --record a.json");
    sandbox.output(&format!("duel join {invitation} --record b.json --map pond.json"));
    script.alternate(pass);
    script.assert_both_played_it();
}
