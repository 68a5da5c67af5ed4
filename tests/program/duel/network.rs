//! Duels over TCP, all on loopback.

use super::Script;
use crate::sandbox::{Running, eventually};
use std::io::{Read, Result, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::process::Stdio;

/// Bytes in the greeting, and in a frame that only shows that the line is alive.
const GREETING: usize = 32;
const PING: usize = 17;

impl Script {
    /// Starts a host, and gives its address too. Without a map, the host goes on from its record.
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
    let sandbox = &script.sandbox;
    let (host, address) = script.host("pond.json");
    let call = |address: &str, record: &str| {
        format!(
            "duel connect {address} {} --record {record} --orders all.json",
            script.invitation()
        )
    };
    let refused = |address: &str| {
        // One caller has yet to get the map, and one has joined with her own copy.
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
fn a_records_warnings_are_printed_once_when_its_invitation_is_given_again() {
    let script = Script::on_pond(3);
    let sandbox = &script.sandbox;
    let (_host, address) = script.host("pond.json");
    let connect = format!("duel connect {address} {} --record b.json", script.invitation());
    sandbox.output(&format!("{connect} --turns 1"));
    sandbox.write("b.json", sandbox.read("b.json").replacen('{', "{\"weather\": 1,", 1));
    let (_, said) = sandbox.expect(0, &format!("{connect} --turns 2"));
    assert_eq!(said.lines().filter(|line| line.contains("weather")).count(), 1, "{said}");
}

#[test]
fn a_resignation_reaches_the_host() {
    let script = Script::on_pond(3);
    let sandbox = &script.sandbox;
    let (mut host, address) = script.host("pond.json");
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
        if length > PING {
            if has_spoken {
                return to.write_all(&frame[..length / 2]);
            }
            has_spoken = true;
        }
        to.write_all(&frame)?;
    }
}

/// Relays both ways between two connections, until one way is cut.
fn relay_until_cut(guest: &TcpStream, host: &TcpStream) {
    std::thread::scope(|scope| {
        for (from, to) in [(guest, host), (host, guest)] {
            scope.spawn(move || {
                let _ = relay(from, to);
                let _ = from.shutdown(Shutdown::Both);
                let _ = to.shutdown(Shutdown::Both);
            });
        }
    });
}

#[derive(Clone, Copy, PartialEq)]
enum Killed {
    Nobody,
    Host,
    Guest,
}

/// Every message is lost once on its way. At each loss, `killed` is killed and started again.
fn play_through_cuts(killed: Killed) {
    let script = Script::on_pond(3);
    let (mut host, mut address) = script.host("pond.json");
    script
        .sandbox
        .output(&format!("duel join {} --record b.json --map pond.json", script.invitation()));
    let middle = TcpListener::bind("127.0.0.1:0").unwrap();
    middle.set_nonblocking(true).unwrap();
    let call = || script.guest(&middle.local_addr().unwrap().to_string());
    let mut guest = call();
    let mut cuts = 0;
    let guest_has_it_all = || {
        script.sandbox.read_json("b.json")["turns"].as_array().unwrap().len() == script.hashes.len()
    };
    let next_call = || {
        eventually("the guest calls", || {
            if guest_has_it_all() {
                return Some(None);
            }
            let (stream, _) = middle.accept().ok()?;
            Some(Some(stream))
        })
    };
    while let Some(from_guest) = next_call() {
        from_guest.set_nonblocking(false).unwrap();
        relay_until_cut(&from_guest, &TcpStream::connect(&address).unwrap());
        cuts += 1;
        assert!(cuts < 100, "it makes no headway");
        if killed == Killed::Host {
            drop(host);
            let (new_host, new_address) = script.host("");
            host = new_host;
            address = new_address;
        }
        if killed == Killed::Guest {
            drop(guest);
            guest = call();
        }
    }
    assert!(cuts >= 2 * script.hashes.len(), "{cuts}");
    script.assert_both_played_it();
}

#[test]
fn a_battle_survives_a_cut_at_every_step() {
    play_through_cuts(Killed::Nobody);
}

#[test]
fn a_battle_survives_either_player_being_killed_at_every_step() {
    play_through_cuts(Killed::Host);
    play_through_cuts(Killed::Guest);
}
