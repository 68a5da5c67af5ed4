use super::*;
use crate::geometry::{Bounds, Coast, Region, Vec2, angle_between, outline};
use crate::import::Bbox;
use crate::map::check_outline;
use crate::scenario::Scenario;
use std::num::NonZeroUsize;

pub(super) fn frame(edges: [f64; 4]) -> Extent {
    frame_of(Bbox(edges)).unwrap()
}

fn land(frame: Extent, width: f32, margin: f32) -> Vec<Region> {
    Drawing { frame, width, margin, grain: 1.0 }.land()
}

fn is_land(east: f64, north: f64) -> bool {
    let regions = land(frame([east - 0.5, north - 0.05, east + 0.5, north + 0.05]), 1000.0, 0.0);
    let height = Bounds::around(regions.iter().flat_map(|region| region.outline.clone())).max.y;
    let coast = Coast::new(&regions, Bounds::of_size(Vec2::splat(2000.0)));
    coast.is_land(Vec2::new(500.0, 50.0_f32.min(height.abs() / 2.0)))
}

pub(super) fn off(name: &str) -> Scenario {
    let town = find_town(name).unwrap();
    battle(&AtlasRequest::off(Some(town), around(town.at).unwrap())).unwrap()
}

#[test]
fn great_lakes_are_water_and_their_islands_are_land() {
    for (place, east, north) in [
        ("Superior", -87.0, 47.6),
        ("Victoria", 33.0, -1.3),
        ("the Caspian", 51.0, 42.0),
        ("Baikal", 108.3, 53.4),
        ("the Pacific at the date line", 180.0, 10.0),
        ("the Southern Ocean", 100.0, -60.0),
    ] {
        assert!(!is_land(east, north), "{place}");
    }
    for (place, east, north) in [
        ("the Sahara", 10.0, 25.0),
        ("Manitoulin", -82.1, 45.75),
        ("Chukotka, west of the line", 179.0, 67.0),
        ("Chukotka, on it", 180.0, 67.0),
        ("Chukotka, east of it", -178.0, 67.0),
        ("Antarctica", 90.0, -75.0),
        ("Antarctica, at the date line", 180.0, -84.9),
        ("Greenland", -40.0, 72.0),
    ] {
        assert!(is_land(east, north), "{place}");
    }
}

#[test]
fn a_frame_across_the_date_line_has_land_and_towns_on_both_sides() {
    let map = battle(&AtlasRequest::of(frame([178.0, -18.5, -178.0, -16.0]))).unwrap().map;
    assert_eq!(map.frame_deg, Some([178.0, -18.5, -178.0, -16.0]));
    let middles =
        map.islands.iter().map(|island| Bounds::around(island.outline.clone()).centre().x);
    let east = middles.filter(|&x| x > map.size.x * 0.55).count();
    assert!(east > 3 && map.islands.len() - east > 3, "{east} of {}", map.islands.len());
    assert!(map.labels.iter().any(|label| label.text == "Suva"));
}

#[test]
fn a_town_is_found_in_any_case_and_with_or_without_accents() {
    for (typed, found) in [
        ("TROMSO", "Tromsø, Norway"),
        (" tromsø ", "Tromsø, Norway"),
        ("sao paulo", "São Paulo, Brazil"),
        ("Reykjavi\u{301}k", "Reykjavík, Iceland"),
        ("Brest", "Brest, France"),
        ("Cadiz", "Cádiz, Spain"),
        ("Melbourne", "Melbourne, Australia"),
        ("Paris", "Paris, France"),
        ("gothenburg", "Göteborg, Sweden"),
        ("gdansk", "Gdańsk, Poland"),
        ("st petersburg", "Saint Petersburg, Russia"),
        ("New York", "New York City, NY, United States"),
        ("portsmouth, uk", "Portsmouth, United Kingdom"),
        ("Portland, ME", "Portland, ME, United States"),
        ("Cherbourg, Australia", "Cherbourg, Australia"),
        ("Valencia, spa", "Valencia, Spain"),
    ] {
        assert_eq!(find_town(typed).unwrap().to_string(), found);
        assert_eq!(find_town(found).unwrap().to_string(), found);
    }
    for (typed, offered) in [("Marseile", "Marseille, France"), ("Brest, Peru", "Brest, France")] {
        let error = find_town(typed).err().unwrap().to_string();
        assert!(error.contains(offered), "{error}");
    }
    assert!(find_town("").is_err() && find_town(",").is_err());
}

#[test]
fn a_ports_short_name_comes_before_a_small_inland_namesake() {
    assert_eq!(find_town("Cherbourg").unwrap().area, "France");
    assert!(find_town("San").is_ok_and(|town| town.name == "San"), "it is not San Francisco");
}

#[test]
fn london_is_5570_km_from_new_york() {
    let [london, new_york] = ["London", "New York"].map(|name| find_town(name).unwrap().at);
    assert!((kilometres_between(london, new_york) - 5570.0).abs() < 10.0);
}

#[test]
fn a_port_gets_a_battle_with_its_name_on_the_chart() {
    for name in ["Portsmouth", "Chicago", "Bergen", "Suva", "Venice", "Hong Kong"] {
        let scenario = off(name);
        assert_eq!((scenario.ships.len(), &scenario.cautions()), (6, &Vec::new()), "{name}");
        assert_eq!(scenario.map.labels[0].text, name);
        let away = |ship: usize| {
            scenario.map.ships[ship].position.distance(scenario.map.labels[0].position)
        };
        assert!(away(0) <= away(3) && scenario.teams[0] == "red", "{name}");
    }
}

#[test]
fn a_place_with_no_water_says_so_and_has_a_nearest_port() {
    let error = battle(&AtlasRequest::of(frame([5.0, 22.0, 8.0, 24.0]))).err().unwrap();
    assert!(error.to_string().starts_with("there is no water here"), "{error}");
    let madrid = find_town("Madrid").unwrap();
    assert_eq!(around(madrid.at), None);
    let port = nearest_port(madrid.at).unwrap();
    assert_eq!(port.area, "Spain");
    assert!(battle(&AtlasRequest::of(around(port.at).unwrap())).is_ok());
}

#[test]
fn width_and_ships_are_as_asked() {
    let request = AtlasRequest::of(frame([24.2, 36.3, 26.1, 37.8]));
    for ships in [1, 3, 9] {
        let asked =
            AtlasRequest { width: Some(2000.0), ships: NonZeroUsize::new(ships), ..request };
        let scenario = battle(&asked).unwrap();
        assert_eq!((scenario.map.size.x, scenario.ships.len()), (2000.0, 2 * ships));
        assert_eq!(scenario.first_worths[0], scenario.first_worths[1]);
    }
}

#[test]
fn shores_are_curves() {
    let scenario = off("Plymouth");
    let inside = |at: &Vec2| scenario.bounds().contains(*at);
    let corners = scenario.land.coast.rings().flat_map(|ring| {
        let edges = || outline::edges(ring);
        edges().zip(edges().skip(1)).filter(|(before, _)| inside(&before.b))
    });
    let turns: Vec<_> = corners.map(|(a, b)| angle_between(a.b - a.a, b.b - b.a).abs()).collect();
    let sharp = turns.iter().filter(|turn| turn.to_degrees() > 50.0).count();
    assert!(turns.len() > 100 && sharp * 20 < turns.len(), "{sharp} of {}", turns.len());
}

#[test]
fn one_seed_gives_one_random_coast() {
    let maps: Vec<_> = [1, 1, 2, 3, 4].map(|seed| random_coast(seed).unwrap().map).into();
    assert_eq!(maps[0], maps[1]);
    assert!(maps[2..].iter().all(|map| map.name != maps[0].name && !map.ships.is_empty()));
}

#[test]
fn no_shore_crosses_itself_at_any_scale() {
    let ports = super::towns::TOWNS.iter().filter(|town| town.is_port()).step_by(300);
    for (town, reach) in ports.zip([0.04, 0.2, 0.5, 1.5, 6.0].into_iter().cycle()) {
        let frame = Extent { min: town.at - reach, max: town.at + reach };
        for region in land(frame, 1200.0, 10.0) {
            for ring in region.rings() {
                assert_eq!(check_outline(ring), Ok(()), "{town}");
            }
        }
    }
}

#[test]
fn an_island_that_the_date_line_cuts_is_whole() {
    let frame = frame([179.85, -17.05, -179.8, -16.65]);
    let spans = |region: &&Region| region.bounds().min.x < 300.0 && region.bounds().max.x > 800.0;
    assert_eq!(land(frame, 1200.0, 0.0).iter().filter(spans).count(), 1);
}
