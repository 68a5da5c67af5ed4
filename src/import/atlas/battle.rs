//! From a frame of the world to a map with two fleets.

use super::globe::{frame_of, is_within, kilometres_across};
use super::naming;
use super::sea_room::HomeWaters;
use super::towns::Town;
use super::world::Drawing;
use crate::fleets;
use crate::geometry::{Bounds, Coast, Heading, Region, Vec2};
use crate::import::bbox::Bbox;
use crate::import::geo::{Extent, Projection};
use crate::import::imported::check_width;
use crate::map::{Island, LAND_MARGIN, MapFile, Weather};
use crate::rules::Rules;
use crate::scenario::{Scenario, TeamId, compile};
use crate::text::{Diagnostic, Result, limits};
use std::num::NonZeroUsize;

/// A map's widths in metres. The first that gives the fleets room is taken.
const WIDTHS: [f32; 7] = [1200.0, 1500.0, 1800.0, 2400.0, 3000.0, 3600.0, 4800.0];
/// A map is made no wider than this for a harbour's mouth, or its town would be out of sight.
const WIDEST_FOR_A_MOUTH: f32 = 3000.0;
/// A frame that is wider than so many kilometres shows a coast and not a harbour.
const WIDEST_HARBOUR: f64 = 30.0;
/// A battle's shores show detail down to so many metres.
const GRAIN: f32 = 1.0;
const CLASSES: [&str; 4] = ["sloop", "brig", "sloop", "frigate"];
const CREDIT: &str =
    "Shores from GSHHG, by Wessel and Smith (LGPL 3 or later). Towns from GeoNames (CC BY 4.0).";

#[derive(Clone, Copy)]
pub struct AtlasRequest {
    pub frame: Extent,
    /// What the map is named after, in place of the nearest. In a harbour's frame, the fleets meet there.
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

    /// The battle is named after the town only if that is in the frame.
    pub fn off(town: Option<&'static Town>, frame: Extent) -> Self {
        Self { town: town.filter(|town| is_within(town.at, frame)), ..Self::of(frame) }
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
    let mut widths: Vec<_> =
        widths.into_iter().filter(|&width| request.height(width) <= limits::MAP_SIDE).collect();
    let least = chart(request, widths[0], GRAIN);
    let coast = coast_of(&least);
    if Region::outside(coast.regions(), Bounds::of_size(least.size)).is_empty() {
        return Err(Diagnostic::new("there is no water here; choose a coast or a great lake"));
    }
    if widths.len() > 1
        && let Some(town) = harbour_town(&least)
    {
        let waters =
            HomeWaters::new(&coast, least.size, town, kilometres_across(request.frame) as f32);
        let for_a_mouth = widths.iter().filter(|&&width| width <= WIDEST_FOR_A_MOUTH);
        let factors: Vec<_> = for_a_mouth.map(|width| width / least.size.x).collect();
        widths.drain(..waters.least_enlargement(&factors));
    }

    let mut best = None;
    for width in widths {
        let map = chart(request, width, GRAIN);
        let port = request.town.and(harbour_town(&map));
        let Some((scenario, crowding)) = with_fleets(map, port, ships) else { continue };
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

/// Where the town of a real harbour's map is marked. A map of a wider coast has none.
pub fn harbour_town(map: &MapFile) -> Option<Vec2> {
    let is_harbour = kilometres_across(frame_of(Bbox(map.frame_deg?))?) <= WIDEST_HARBOUR;
    let town = map.labels.iter().find(|label| label.town_radius > 0.0)?;
    is_harbour.then_some(town.position)
}

pub fn coast_of(map: &MapFile) -> Coast {
    let land: Vec<_> = map.islands.iter().flat_map(Island::regions).collect();
    Coast::new(&land, Bounds::of_size(map.size).grown(LAND_MARGIN))
}

/// The map with so many ships a side, and their crowding, if they have room.
fn with_fleets(
    map: MapFile,
    port: Option<Vec2>,
    ships: Option<usize>,
) -> Option<(Scenario, usize)> {
    let (scenario, crowding) = fleets::compile_with_fleets_off(port, map, Rules::shipped());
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

/// The coast alone, so many metres across, with no detail that is finer than `grain` metres.
pub fn chart(request: &AtlasRequest, width: f32, grain: f32) -> MapFile {
    let frame = request.frame;
    let size = Vec2::new(width, request.height(width));
    let edges = Projection::Mercator.frame_deg(frame).unwrap_or_default();
    let [_, south, _, north] = edges;
    let town = request.town.or_else(|| naming::nearest_town(frame));
    let (name, description) = naming::title(town, frame, edges);
    let land = Drawing { frame, width, margin: LAND_MARGIN, grain }.land();
    let mut map = MapFile {
        description,
        credit: CREDIT.to_owned(),
        frame_deg: Some(edges),
        wind: Weather { from: prevailing_wind(south.midpoint(north)), ..Weather::default() },
        islands: Island::default().shaped(land),
        ..MapFile::open_sea(name, size)
    };
    map.labels = naming::labels(town, frame, size, &coast_of(&map));
    map
}

/// The trades, the westerlies, or the easterlies of the poles.
fn prevailing_wind(latitude: f64) -> Heading {
    let northern = if (32.0..66.0).contains(&latitude.abs()) { 225.0 } else { 45.0 };
    Heading::from_degrees(if latitude < 0.0 { 180.0 - northern } else { northern })
}
