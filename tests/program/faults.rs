//! The game says why it has stopped by itself, and loses no turn by it.

use crate::sandbox::{Sandbox, eventually};
use crate::window::autosave;
use crate::xvfb::Window;

/// Plays a turn, and then has the window suffer a fault. Gives what the game said, and its report.
fn suffer(fault: &str, sandbox: &Sandbox, before: impl FnOnce(&Window)) -> (String, String) {
    let mut game = sandbox.command("play cyclades --record r.json");
    game.env("DEAD_RECKONING_FAULT", fault);
    game.stderr(std::fs::File::create(sandbox.path("said")).unwrap());
    let window = Window::open(game);
    window.find("Play the turn");
    before(&window);
    window.keys("Pause");
    assert_eq!(window.await_end(), Some(1));
    let said = sandbox.read("said");
    let (_, path) = said.split_once("A report for the game's makers is in ").expect(&said);
    let report = sandbox.read(path.trim_end().trim_end_matches('.'));
    (said, report)
}

#[test]
fn a_panic_or_a_lost_device_is_told_and_the_match_goes_on_from_continue() {
    for (fault, cause, detail) in [
        ("panic", "a fault of its own", "a test has asked for this"),
        ("graphics", "the graphics driver no longer answers", "The graphics were lost"),
    ] {
        let sandbox = Sandbox::new();
        let (said, report) = suffer(fault, &sandbox, |window| {
            window.keys("p");
            eventually("the turn is saved", || autosave(&sandbox));
        });
        assert!(said.contains(cause) && said.contains("Your match is saved"), "{said}");
        assert!(report.contains(detail) && report.contains("with vulkan"), "{report}");
        assert!(report.contains(env!("CARGO_PKG_VERSION")), "{report}");

        let window = Window::open(sandbox.command(""));
        window.click("Continue");
        window.find("Turn 2");
    }
}

#[test]
fn a_match_that_could_not_be_saved_is_not_said_to_be() {
    let sandbox = Sandbox::new();
    sandbox.write("data/dead-reckoning/saves", "in the way");
    let (said, _) = suffer("panic", &sandbox, |window| {
        sandbox.write("r.json/in-the-way", "");
        window.keys("p");
        window.find("Not saved");
    });
    assert!(!said.contains("is saved"), "{said}");
}

#[test]
fn a_graphics_api_that_cannot_be_had_is_named() {
    let sandbox = Sandbox::new();
    let output = sandbox.command("play cyclades").env("WGPU_BACKEND", "dx12").output().unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(error.contains("WGPU_BACKEND is \"dx12\"") && error.contains("vulkan"), "{error}");
}
