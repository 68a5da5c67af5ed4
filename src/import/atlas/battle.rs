//! From a frame of the world to a map with two fleets.

use super::towns::{Town, towns_within};
use super::world::{land, transform_for};
use crate::fleets;
use crate::geometry::{Bounds, Heading, Region, Vec2};
use crate::import::geo::{Extent, NamedPoint, Projection};
use crate::import::imported::check_width;
use crate::map::{Island, MapFile, Weather};
use crate::rules::Rules;
use crate::scenario::{Scenario, TeamId, compile};
use crate::text::{Diagnostic, Result, limits};
use std::num::NonZeroUsize;

/// A map's widths in metres. The first that gives the fleets room is taken.
const WIDTHS: [f32; 5] = [1200.0, 1800.0, 2400.0, 3600.0, 4800.0];
const TOWNS_NAMED: usize = 6;
/// Towns' names that stand side by side are at least this share of the map's width apart.
const LABEL_GAP: f32 = 0.13;
const CLASSES: [&str; 4] = ["sloop", "brig", "sloop", "frigate"];
const CREDIT: &str = "Shores from Natural Earth (public domain). Towns from GeoNames (CC BY 4.0).";

#[derive(Clone, Copy)]
pub struct AtlasRequest {
    pub frame: Extent,
    /// What the map is named after, in place of its largest port.
    pub town: Option<&'static Town>,
    /// Metres across the map. Without it, a width is chosen that makes a good battle.
    pub width: Option<f32>,
    /// Ships a side. Without it there are three, or as many as have room.
    pub ships: Option<NonZeroUsize>,
}

impl AtlasRequest {
    pub fn of(frame: Extent) -> Self {
        Self { frame, town: None, width: None, ships: None }
    }

    /// Metres from north to south, at this width.
    fn height(&self, width: f32) -> f32 {
        (f64::from(width) * self.frame.size().y / self.frame.size().x).round().max(1.0) as f32
    }
}

pub fn battle(request: &AtlasRequest) -> Result<Scenario> {
    let widths = request.width.map_or(WIDTHS.into(), |width| vec![width]);
    check_width(widths[0])?;
    let ships = request.ships.map(NonZeroUsize::get);
    limits::at_most(ships.unwrap_or(0).saturating_mul(2), limits::SHIPS, "ships")?;
    if request.height(widths[0]) > limits::MAP_SIDE {
        let cause = format!("{} m wide, this frame is more than 20 km long", widths[0]);
        return Err(Diagnostic::new(cause).advising("choose a squarer frame or a smaller width"));
    }
    let mut best = None;
    for width in widths.into_iter().filter(|&width| request.height(width) <= limits::MAP_SIDE) {
        let map = chart(request, width);
        if is_dry(&map) {
            return Err(Diagnostic::new("there is no water here; choose a coast or a great lake"));
        }
        let Some((scenario, crowding)) = with_fleets(map, ships) else { continue };
        if best.as_ref().is_none_or(|&(_, least)| crowding < least) {
            best = Some((scenario, crowding));
        }
        if crowding == 0 {
            break;
        }
    }
    best.map(|(scenario, _)| scenario).ok_or_else(|| {
        let fleets = ships.map_or("a battle".to_owned(), |ships| format!("{ships} ships a side"));
        Diagnostic::new(format!(
            "there is too little water here for {fleets}; frame more of it, or give a larger width"
        ))
    })
}

fn is_dry(map: &MapFile) -> bool {
    let regions: Vec<_> = map.islands.iter().flat_map(Island::regions).collect();
    Region::outside(&regions, Bounds::of_size(map.size)).is_empty()
}

/// The map with so many ships a side, and their crowding, if they have room.
fn with_fleets(map: MapFile, ships: Option<usize>) -> Option<(Scenario, usize)> {
    let (scenario, crowding) = fleets::compile_with_fleets(map, Rules::shipped());
    let mut scenario = scenario.ok()?;
    if is_enemy_nearer_home(&scenario.map) {
        scenario = compile(with_fleets_exchanged(scenario.map), scenario.rules).ok()?;
    }
    if let Some(ships) = ships.filter(|ships| 2 * ships != scenario.ships.len()) {
        let classes: Vec<_> = CLASSES.into_iter().cycle().take(ships).collect();
        scenario =
            scenario.with_fleet(TeamId(0), &classes).ok()?.with_fleet(TeamId(1), &classes).ok()?;
    }
    Some((scenario, crowding?))
}

/// Each ship starts where her opposite number would have, and keeps her own name and team.
fn with_fleets_exchanged(mut map: MapFile) -> MapFile {
    let each = map.ships.len() / 2;
    let (ours, theirs) = map.ships.split_at_mut(each);
    for (ours, theirs) in ours.iter_mut().zip(theirs) {
        std::mem::swap(ours, theirs);
        std::mem::swap(&mut ours.id, &mut theirs.id);
        std::mem::swap(&mut ours.team, &mut theirs.team);
    }
    map
}

/// The first label is the town that the map is named after.
fn is_enemy_nearer_home(map: &MapFile) -> bool {
    let [ours, theirs] = [0, map.ships.len() / 2].map(|flagship| map.ships[flagship].position);
    map.labels
        .first()
        .is_some_and(|home| theirs.distance(home.position) < ours.distance(home.position))
}

/// The coast alone, so many metres across.
pub fn chart(request: &AtlasRequest, width: f32) -> MapFile {
    let frame = request.frame;
    let size = Vec2::new(width, request.height(width));
    let edges = Projection::Mercator.frame_deg(frame);
    let [_, south, _, north] = edges.unwrap_or_default();
    let within = || towns_within(frame).map(|(town, _)| town);
    let ports = within().filter(|town| town.is_port);
    let towns: Vec<_> = request.town.into_iter().chain(ports).chain(within()).take(200).collect();
    let places = towns.iter().map(|town| NamedPoint { name: town.name.to_owned(), at: town.at });
    let mut labels =
        transform_for(frame, width).labels(&places.collect::<Vec<_>>(), size, LABEL_GAP);
    labels.truncate(TOWNS_NAMED);
    for label in &mut labels {
        label.position = label.position.round();
    }
    let (name, description) = match towns.first() {
        Some(town) => (format!("Off {}", town.name), format!("The waters near {town}.")),
        None => (corner_name(edges.unwrap_or_default()), "Waters far from any town.".to_owned()),
    };
    MapFile {
        description,
        credit: CREDIT.to_owned(),
        frame_deg: edges,
        wind: Weather { from: prevailing_wind(south.midpoint(north)), ..Weather::default() },
        islands: Island::default().shaped(land(frame, width, 10.0)),
        labels,
        ..MapFile::open_sea(name, size)
    }
}

/// The north-west corner, as `54°S 37°W`.
fn corner_name([west, .., north]: [f64; 4]) -> String {
    let north_or_south = if north < 0.0 { 'S' } else { 'N' };
    let east_or_west = if west < 0.0 { 'W' } else { 'E' };
    format!("{:.0}°{north_or_south} {:.0}°{east_or_west}", north.abs(), west.abs())
}

/// The trades, the westerlies, or the easterlies of the poles.
fn prevailing_wind(latitude: f64) -> Heading {
    let northern = if (32.0..66.0).contains(&latitude.abs()) { 225.0 } else { 45.0 };
    Heading::from_degrees(if latitude < 0.0 { 180.0 - northern } else { northern })
}
