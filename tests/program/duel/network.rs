//! All on loopback.

use super::Script;
use crate::sandbox::{Running, eventually};
use std::io::{Read, Result, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::process::Stdio;

/// Bytes in the greeting, and in a frame that only shows that the line is alive.
const GREETING: usize = 32;
const PING: usize = 17;

impl Script {
    /// Also gives its address. Without a map, it goes on from its record.
    fn host(&self, map: &str) -> (Running, String) {
        self.sandbox.start_until(
            &format!("duel host {map} --listen 127.0.0.1:0 --record a.json --orders all.json"),
            "listening: ",
        )
    }

    fn guest(&self, address: &str) -> Running {
        let line = format!(
            "duel connect {address} {} --record b.json --orders all.json",
            self.invitation()
        );
        Running(
            self.sandbox
                .command(&line)
                .stdout(Stdio::null())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        )
    }

    fn invitation(&self) -> String {
        self.sandbox.read_json("a.json")["duel"]["invitation"].as_str().unwrap().to_owned()
    }
}

#[test]
fn a_whole_battle_is_played_while_strangers_crowd_the_door() {
    let script = Script::on_narrows();
    let (mut host, address) = script.host("narrows");
    let mut strangers: Vec<_> = (0..100).map(|_| TcpStream::connect(&address).unwrap()).collect();
    strangers[98].write_all(&[0xff; 4096]).unwrap();
    let other = script.sandbox.output("duel new narrows --record other.json");
    let error =
        script.sandbox.error(&format!("duel connect {address} {other} --record c.json --wait 60"));
    assert!(error.contains("does not have this invitation"), "{error}");

    let mut guest = script.guest(&address);
    eventually("both are done", || (guest.is_done() && host.is_done()).then_some(()));
    script.assert_both_played_it();
    let mut overheard = Vec::new();
    let _ = strangers[99].read_to_end(&mut overheard);
    assert_eq!(overheard.len(), GREETING);
}

#[test]
fn a_custom_map_is_sent_along() {
    let script = Script::on_pond(3);
    let (mut host, address) = script.host("pond.json");
    std::fs::remove_file(script.sandbox.path("pond.json")).unwrap();
    let mut guest = script.guest(&address);
    eventually("both are done", || (guest.is_done() && host.is_done()).then_some(()));
    script.assert_both_played_it();
}

#[test]
fn hosting_afresh_does_not_replace_an_unfinished_duel() {
    let sandbox = crate::sandbox::Sandbox::new();
    let record = include_str!("../../fixtures/duel-1-inviter.json");
    sandbox.write("a.json", record);
    assert!(
        sandbox
            .error("duel host narrows --listen 127.0.0.1:0 --wait 0 --record a.json")
            .contains("unfinished duel")
    );
    assert_eq!(sandbox.read("a.json"), record);
}

#[test]
fn a_third_person_is_told_that_the_seat_is_taken_and_the_match_goes_on() {
    let script = Script::on_pond(3);
    let (sandbox, (host, address)) = (&script.sandbox, script.host("pond.json"));
    let call = |address: &str, record: &str| {
        format!(
            "duel connect {address} {} --record {record} --orders all.json",
            script.invitation()
        )
    };
    let refused = |address: &str| {
        // One has yet to get the map, and one has joined with her own copy.
        for record in ["c.json", "d.json"] {
            let error = sandbox.error(&call(address, record));
            assert!(error.contains("the seat is taken"), "{error}");
        }
    };
    sandbox.output(&format!("duel join {} --record d.json --map pond.json", script.invitation()));
    sandbox.output(&format!("{} --turns 1", call(&address, "b.json")));
    refused(&address);

    drop(host);
    let (mut host, address) = script.host("");
    refused(&address);
    sandbox.output(&call(&address, "b.json"));
    eventually("the host is done", || host.is_done().then_some(()));
    script.assert_both_played_it();
}

#[test]
fn a_resignation_reaches_the_host() {
    let script = Script::on_pond(3);
    let (sandbox, (mut host, address)) = (&script.sandbox, script.host("pond.json"));
    sandbox.output(&format!(
        "duel connect {address} {} --record b.json --turns 1",
        script.invitation()
    ));
    sandbox.output("duel resign --record b.json");
    sandbox.output(&format!("duel connect {address} --record b.json"));
    eventually("the host is done", || host.is_done().then_some(()));
    assert_eq!(sandbox.report("replay a.json --no-paths")["winner"], "red");
}

/// Passes on the one message that each side starts with, and cuts the line half way through any other.
fn relay(mut from: &TcpStream, mut to: &TcpStream) -> Result<()> {
    let mut read = |count: usize| {
        let mut bytes = vec![0; count];
        from.read_exact(&mut bytes).map(|()| bytes)
    };
    to.write_all(&read(GREETING)?)?;
    let mut has_spoken = false;
    loop {
        let head = read(4)?;
        let length = u32::from_le_bytes(*head.first_chunk().unwrap()) as usize;
        let frame = [head, read(length)?].concat();
        if length > PING && std::mem::replace(&mut has_spoken, true) {
            return to.write_all(&frame[..length / 2]);
        }
        to.write_all(&frame)?;
    }
}

/// Every message is lost once on its way, and at each loss these are killed.
fn play_through_cuts(kill_host: bool, kill_guest: bool) {
    let script = Script::on_pond(3);
    let (mut host, mut address) = script.host("pond.json");
    script
        .sandbox
        .output(&format!("duel join {} --record b.json --map pond.json", script.invitation()));
    let middle = TcpListener::bind("127.0.0.1:0").unwrap();
    middle.set_nonblocking(true).unwrap();
    let call = || script.guest(&middle.local_addr().unwrap().to_string());
    let (mut guest, mut cuts) = (call(), 0);
    let guest_has_it_all = || {
        script.sandbox.read_json("b.json")["turns"].as_array().unwrap().len() == script.hashes.len()
    };
    while let Some(near) = eventually("the guest calls", || {
        if guest_has_it_all() { Some(None) } else { middle.accept().ok().map(Some) }
    }) {
        let ends = [near.0, TcpStream::connect(&address).unwrap()];
        ends[0].set_nonblocking(false).unwrap();
        std::thread::scope(|scope| {
            for (from, to) in [(&ends[0], &ends[1]), (&ends[1], &ends[0])] {
                scope.spawn(move || {
                    (relay(from, to), [from, to].map(|end| end.shutdown(Shutdown::Both)))
                });
            }
        });
        cuts += 1;
        assert!(cuts < 100, "it makes no headway");
        if kill_host {
            drop(host);
            (host, address) = script.host("");
        }
        if kill_guest {
            drop(guest);
            guest = call();
        }
    }
    assert!(cuts >= 2 * script.hashes.len(), "{cuts}");
    script.assert_both_played_it();
}

#[test]
fn a_battle_survives_a_cut_at_every_step() {
    play_through_cuts(false, false);
}

#[test]
fn a_battle_survives_either_player_being_killed_at_every_step() {
    play_through_cuts(true, false);
    play_through_cuts(false, true);
}
