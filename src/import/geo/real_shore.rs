//! Lays a file's land over the atlas's, which is a witness wherever the file is in degrees.

use super::features::Extent;
use super::land::{LandFeatures, gaps_in};
use super::projection::Projection;
use super::transform::MapTransform;
use crate::geometry::raster::squares;
use crate::geometry::{Bounds, Coast, Region, Vec2};
use crate::map::LAND_MARGIN;
use glam::IVec2;

/// The file's land and the atlas's are drawn so many units along the frame's longer side.
pub const SPAN: f64 = 512.0;
/// They are compared at so many points each way.
const PROBES: i32 = 64;
/// Land or water on which fewer of those points fall is too small to judge.
const FEWEST_PROBES: usize = 8;
/// The atlas's shores may be so many kilometres from the true ones.
const ATLAS_ERROR: f64 = 1.0;
/// The two agree, or are opposites, if the file's land and its water differ by this much in the
/// share of them that the atlas has as land.
const CLEAR_CONTRAST: f32 = 0.45;
/// A share within this much of none or of all counts as that.
const NEGLIGIBLE: f32 = 0.05;
/// Open sea has less than this share of land in it.
const OPEN_SEA: f32 = 0.2;

/// Gives the atlas's land within a frame that is drawn so many units wide.
pub type RealLand = fn(Extent, f32) -> Vec<Region>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RealShore {
    /// The file is not in degrees, so its place is not known.
    Unplaced,
    Agrees,
    /// The atlas has water where the file has land, and land where it has water.
    Opposite,
    /// The atlas has only land, in the frame and round it.
    Inland,
    /// The atlas has water where the file has land, and round that too.
    Afloat,
    /// The atlas has water where the file's polygons are, and land in the gaps that they enclose.
    RoundIslands,
    Unclear,
}

/// The real length of the frame's longer side, for a file that is in degrees.
pub fn kilometres_across(frame: Extent) -> f64 {
    frame.size().max_element() * Projection::kilometres_a_degree(frame.centre())
}

/// `transform` draws the frame [`SPAN`] units across.
pub fn compare(land: &LandFeatures, transform: &MapTransform, real_land: RealLand) -> RealShore {
    let MapTransform { projection, frame, scale } = *transform;
    if projection != Projection::Mercator {
        return RealShore::Unplaced;
    }
    let size = (frame.size() * scale).as_vec2();
    let bounds = Bounds::of_size(size).grown(LAND_MARGIN);
    if land.check_crossings(transform, bounds).is_err() {
        return RealShore::Unclear;
    }
    let own = Coast::new(&land.regions(transform, bounds), bounds);
    let (on_land, on_water): (Vec<_>, Vec<_>) = probes(size).partition(|&at| own.is_land(at));
    let real = Coast::new(&real_land(frame, size.x), bounds);
    let [of_land, of_water] = [&on_land, &on_water].map(|points| dry_share(&real, points));

    let kilometres = kilometres_across(frame);
    let can_be_judged =
        on_land.len().min(on_water.len()) >= FEWEST_PROBES && kilometres > 2.0 * ATLAS_ERROR;
    let surroundings = frame.grown(frame.size().max_element() * ATLAS_ERROR / kilometres);
    let is_afloat = of_land < 2.0 * NEGLIGIBLE;
    if of_land.min(of_water) > 1.0 - NEGLIGIBLE && is_all_dry(surroundings, real_land) {
        RealShore::Inland
    } else if !can_be_judged {
        RealShore::Unclear
    } else if is_afloat
        && land.coasts.is_empty()
        && !land.is_inland
        && holds_islands(&own, &real, &on_water, bounds)
    {
        RealShore::RoundIslands
    } else if of_land - of_water > CLEAR_CONTRAST {
        RealShore::Agrees
    } else if of_water - of_land > CLEAR_CONTRAST {
        RealShore::Opposite
    } else if is_afloat {
        RealShore::Afloat
    } else {
        RealShore::Unclear
    }
}

/// Whether, of the points that a file leaves `blank`, those that it encloses are land and the rest sea.
fn holds_islands(own: &Coast, real: &Coast, blank: &[Vec2], bounds: Bounds) -> bool {
    let gaps = Coast::new(&gaps_in(own.regions()), bounds);
    let (inside, outside): (Vec<_>, Vec<_>) = blank.iter().partition(|&&at| gaps.is_land(at));
    inside.len().min(outside.len()) >= FEWEST_PROBES
        && dry_share(real, &inside) > CLEAR_CONTRAST
        && dry_share(real, &outside) < OPEN_SEA
}

fn is_all_dry(frame: Extent, real_land: RealLand) -> bool {
    let size = (frame.size() * SPAN / frame.size().max_element()).as_vec2();
    let real = Coast::new(&real_land(frame, size.x), Bounds::of_size(size));
    dry_share(&real, &probes(size).collect::<Vec<_>>()) > 1.0 - NEGLIGIBLE
}

fn probes(size: Vec2) -> impl Iterator<Item = Vec2> {
    squares(IVec2::ZERO, IVec2::splat(PROBES))
        .map(move |probe| (probe.as_vec2() + 0.5) * size / PROBES as f32)
}

fn dry_share(real: &Coast, points: &[Vec2]) -> f32 {
    points.iter().filter(|&&at| real.is_land(at)).count() as f32 / points.len().max(1) as f32
}
