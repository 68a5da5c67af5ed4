use crate::sandbox::{Sandbox, eventually};
use crate::window::autosave;
use crate::xvfb::Window;
use serde_json::json;

fn drag(window: &Window, path: &[[f64; 2]]) {
    let moves: Vec<_> = path
        .iter()
        .map(|&at| window.on_chart(at))
        .map(|[x, y]| format!("mousemove {x:.0} {y:.0}"))
        .collect();
    window.input(&format!("{} mousedown 1 {} mouseup 1", moves[0], moves[1..].join(" ")));
}

fn place(window: &Window, tool: &str, at: [f64; 2]) {
    window.click(tool);
    window.find("Click to place her");
    window.click_at(window.on_chart(at));
    window.find("Under way");
}

#[test]
fn an_island_and_two_ships_are_drawn_saved_and_played() {
    let sandbox = Sandbox::new();
    let window = Window::open(sandbox.command("edit"));
    window.find("Play it");
    drag(&window, &[[400.0, 150.0], [450.0, 170.0], [500.0, 150.0]]);
    place(&window, "Your ship", [200.0, 400.0]);
    place(&window, "Enemy ship", [450.0, 160.0]);
    window.find("is on land");
    drag(&window, &[[450.0, 160.0], [600.0, 300.0], [700.0, 400.0]]);
    window.keys("ctrl+s");
    window.find("Save the map");
    window.input("type Skerry");
    window.find("Skerry");
    window.keys("Return");
    let file = "data/dead-reckoning/maps/skerry.json";
    eventually("it is saved", || sandbox.path(file).exists().then_some(()));
    let map = sandbox.read_json(file);
    assert_eq!((&map["name"], map["islands"].as_array().unwrap().len()), (&json!("Skerry"), 1));
    assert!((map["ships"][1]["position"][0].as_f64().unwrap() - 700.0).abs() < 3.0, "{map}");
    assert_eq!(sandbox.report("run skerry")["turns"].as_array().unwrap().len(), 1);

    window.find("Saved");
    window.keys("F5");
    window.click("Play the turn");
    window.find("Turn 2");
    window.keys("F5");
    window.find("Saved");
    assert_eq!(autosave(&sandbox), None);
}

#[test]
fn unsaved_work_outlives_a_window_that_is_killed() {
    let sandbox = Sandbox::new();
    let window = Window::open(sandbox.command("edit"));
    place(&window, "Your ship", [200.0, 400.0]);
    eventually("there is a draft", || {
        sandbox.path("data/dead-reckoning/drafts").read_dir().ok()?.next()?.ok()
    });
    drop(window);
    let window = Window::open(sandbox.command(""));
    window.click("Chart room");
    window.click("Unsaved: New waters");
    window.find("There is no enemy ship yet");
}

#[test]
fn a_town_is_typed_and_fought_off() {
    let sandbox = Sandbox::new();
    let window = Window::open(sandbox.command(""));
    window.click("Chart room");
    window.find("Type a town's name");
    window.input("type tromso");
    window.find("Tromsø, Norway");
    window.keys("Return");
    window.click("Set sail");
    window.click("Play the turn");
    let record = eventually("it is saved", || autosave(&sandbox));
    assert_eq!(record["map"]["name"], "Off Tromsø");
    assert_eq!(record["map"]["ships"][0]["id"], "Speedy");
    assert!(record["map"]["ships"].as_array().unwrap().len() > 6);
    assert_eq!(record["crew"]["open"], json!([1]));
}

#[test]
fn a_tiled_map_whose_land_is_unclear_is_settled_in_the_window_and_played() {
    let sandbox = Sandbox::new();
    let layer = |name, cell| {
        let data: Vec<_> = (0..1600).map(|index| u8::from(index == cell)).collect();
        json!({"type": "tilelayer", "name": name, "width": 40, "height": 40, "data": data})
    };
    let map = json!({"width": 40, "height": 40, "tilewidth": 8, "tileheight": 8, "layers": [layer("One", 41), layer("Two", 78)]});
    sandbox.write("odd.tmj", map.to_string());
    let window = Window::open(sandbox.command("play odd.tmj --record r.json"));
    window.find("The file does not say");
    window.click("Two");
    window.click("Set sail");
    window.click("Play the turn");
    eventually("the record is written", || sandbox.path("r.json").exists().then_some(()));
    assert_eq!(sandbox.read_json("r.json")["map"]["islands"].as_array().unwrap().len(), 2);
}

#[test]
fn atlas_writes_a_playable_map_or_says_why_not() {
    let sandbox = Sandbox::new();
    sandbox.output("atlas fiji.json --bbox 178,-18.5,-178,-16 --width 2400 --ships 2");
    assert_eq!(sandbox.read_json("fiji.json")["size"][0], 2400.0);
    assert_eq!(sandbox.report("run fiji.json")["turns"][0]["ships"].as_object().unwrap().len(), 4);
    assert!(sandbox.error("atlas x.json --bbox 5,22,8,24").contains("there is no water here"));
    assert!(sandbox.error("atlas x.json --place Madrid").contains("try --place"));
    assert!(sandbox.error("atlas x.json --place Marseile").contains("Marseille, France"));
    assert!(!sandbox.path("x.json").exists());
}
