//! Following links, in the window and on the command line.

use crate::sandbox::{Sandbox, eventually};
use crate::window::autosave;
use crate::xvfb::Window;

/// The frozen link of one kind.
fn link(kind: &str) -> &'static str {
    let mut links = include_str!("../fixtures/links-1.txt").lines();
    links.find(|link| link.starts_with(&format!("#{kind}="))).unwrap()
}

fn paste(window: &Window, sandbox: &Sandbox, text: &str) {
    sandbox.write("pasted.txt", text);
    window.copy(&sandbox.path("pasted.txt"));
    window.keys("ctrl+v");
}

#[test]
fn play_opens_a_linked_map_and_tells_of_a_bad_link_before_any_window() {
    let sandbox = Sandbox::new();
    assert!(sandbox.error(&format!("play {:.30}", link("chart"))).contains("cut short"));
    assert!(sandbox.error("play #map=narows").contains("narrows"));
    assert!(sandbox.error("play #map=narrows --hot-seat").contains("no flags"));
    let window =
        Window::open(sandbox.command(&format!("play https://example.org/{}", link("chart"))));
    window.find("Play the turn");
    window.keys("p");
    assert_eq!(eventually("the turn is played", || autosave(&sandbox))["map"]["name"], "Pond");
}

#[test]
fn a_voyages_link_fills_in_the_page_and_is_sent_on_unchanged() {
    let sandbox = Sandbox::new();
    let window = Window::open(sandbox.command(""));
    window.click("Skirmish");
    window.find("Open a file");
    paste(&window, &sandbox, link("voyage"));
    window.click("Seed 1805");
    sandbox.write("nothing.txt", "nothing");
    window.copy(&sandbox.path("nothing.txt"));
    window.click("Send");
    window.click("Copy the link");
    eventually("the link is copied", || {
        window.clipboard().filter(|it| it.ends_with(link("voyage")))
    });
}

#[test]
fn a_code_that_is_pasted_on_the_title_finds_its_duel_and_does_no_harm_again() {
    let sandbox = Sandbox::new();
    let code = include_str!("../fixtures/duel-1-code.txt");
    let save = "data/dead-reckoning/saves/duel.json";
    sandbox.write(save, include_str!("../fixtures/duel-1-guest.json"));
    let window = Window::open(sandbox.command(""));
    window.find("Paste a link");
    paste(&window, &sandbox, link("code"));
    window.find("not saved here");
    window.click("Carry on");
    paste(&window, &sandbox, code);
    eventually("the turn is played", || sandbox.read_json(save)["turns"].get(0).cloned());
    drop(window);

    let before = sandbox.read(save);
    let window = Window::open(sandbox.command(&format!("play #{code}")));
    window.find("received already");
    assert_eq!(sandbox.read(save), before);
}

#[test]
fn the_duel_commands_read_a_link_as_they_do_a_code() {
    let sandbox = Sandbox::new();
    sandbox.output("duel new narrows --record a.json");
    let refusal = |command: &str, link: &str| sandbox.error(&format!("duel {command} {link}"));
    assert!(refusal("receive --record a.json", link("code")).contains("another match"));
    assert!(refusal("receive --record a.json", link("duel")).contains("is an invitation"));
    assert!(refusal("join --record b.json", link("code")).contains("not an invitation"));
    assert!(refusal("join --record b.json", &link("duel")[..40]).contains("cut short"));
}
