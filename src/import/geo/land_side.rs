//! Settles which side of its shapes is water, where a file does not say, and how sure that is.

use super::area_kind::{AreaKind, NameClue};
use super::features::{Area, LineKind};
use super::frame::Framing;
use super::joining::is_closed;
use super::land::LandFeatures;
use super::projection::Projection;
use super::real_shore::{self, RealLand, RealShore, SPAN};
use super::transform::MapTransform;
use crate::geometry::{Segment, outline};
use crate::text::limits;

/// A true coast may cross itself this often by a slip, and once more for so many edges.
const STRAY_CROSSINGS: usize = 2;
const EDGES_PER_STRAY_CROSSING: usize = 500;
/// Where more lines than this end at one point, they are no coasts, whatever they are called.
const MOST_ENDS_TOGETHER: usize = 32;
/// The atlas lacks most lakes whose frames are fewer kilometres across than this.
const SMALL_LAKE: f64 = 5.0;
/// It lacks some whose frames are up to so many kilometres across.
const LARGE_LAKE: f64 = 100.0;
/// It has every island whose frame is more kilometres across than this.
const LARGE_ISLAND: f64 = 30.0;
/// An outline of so many points was traced from something real, and not made up.
const TRACED_POINTS: usize = 48;

pub enum LandSide {
    /// The land is where the file seems to put it. There may be a reason to doubt that.
    AsWritten(Option<&'static str>),
    /// The land is on the other side, as the atlas shows.
    TurnedByAtlas,
    /// The polygons are a stretch of open sea, as the atlas shows, and the land is what they enclose.
    Enclosed(Vec<Area>),
    /// The land is taken to be on the other side, for this reason.
    TurnedInDoubt(&'static str),
    /// The file's lines are no coasts, for this cause.
    NoCoast(&'static str),
}

const OPPOSITE: &str = "the atlas has it the other way round";
const SURE: LandSide = LandSide::AsWritten(None);

/// The whole file is judged, so that a crop cannot change which side is land. It must have a shape.
pub fn of(land: &LandFeatures, projection: Projection, real_land: RealLand) -> LandSide {
    if land.most_ends_together > MOST_ENDS_TOGETHER {
        return LandSide::NoCoast(
            "many of its lines end at one point, as routes do and coasts do not; draw the land as \
             a polygon",
        );
    }
    if says_what_is_land(land) {
        return SURE;
    }
    let frame = Framing::of(&land.shapes(projection), projection).frame;
    let transform = MapTransform { projection, frame, scale: SPAN / frame.size().max_element() };
    let shore = real_shore::compare(land, &transform, real_land);
    if land.is_inland {
        let is_opposite = shore == RealShore::Opposite;
        return LandSide::AsWritten(is_opposite.then_some(OPPOSITE));
    }
    let longest = land.coasts.iter().max_by_key(|coast| coast.len());
    let is_open = longest.is_some_and(|coast| !is_closed(coast));
    match shore {
        RealShore::Agrees => SURE,
        RealShore::Opposite if land.clue == Some(NameClue::Island) => {
            LandSide::AsWritten(Some(OPPOSITE))
        }
        RealShore::Opposite => LandSide::TurnedByAtlas,
        RealShore::RoundIslands => LandSide::Enclosed(land.enclosed(projection, frame)),
        _ if are_tracks(land, &transform) => LandSide::NoCoast(
            "its lines seem to be tracks or roads, which are no coasts; draw the land as a polygon, \
             or if they are coasts, put \"coastline\" in the file's name",
        ),
        _ if is_open => LandSide::AsWritten(Some("nothing says on which side of them the land is")),
        _ => of_outlines(land, shore, real_shore::kilometres_across(frame)),
    }
}

/// Tags settle it, and so does a file that has both land and water, or both coasts and polygons.
fn says_what_is_land(land: &LandFeatures) -> bool {
    let counts = [land.land.len(), land.water.len(), land.coasts.len()];
    let has_several_kinds = counts.into_iter().filter(|&count| count > 0).count() >= 2;
    let is_tagged =
        |area: &Area| area.kind != AreaKind::Unsaid && area.clue != Some(NameClue::Coast);
    has_several_kinds
        || land.coast_kind == Some(LineKind::TaggedCoast)
        || land.land.iter().any(is_tagged)
}

/// Judges closed shapes whose shore the atlas does not have, in a frame so many kilometres across.
fn of_outlines(land: &LandFeatures, shore: RealShore, kilometres: f64) -> LandSide {
    let outlines: Vec<_> = land.land.iter().map(|area| &area.outline).chain(&land.coasts).collect();
    let is_one_traced_shape = matches!(outlines[..], [only] if only.len() >= TRACED_POINTS);
    // Several rings of coast have voted already on which side the land is.
    let may_turn = land.coasts.len() <= 1;
    let is_called_coast = land.coast_kind == Some(LineKind::AmongCoasts);
    match (land.clue, shore) {
        (Some(NameClue::Island), _) => SURE,
        (Some(NameClue::Sea | NameClue::Lake), RealShore::Afloat) if may_turn => {
            LandSide::TurnedByAtlas
        }
        (Some(NameClue::Lake), RealShore::Inland | RealShore::Unplaced) if may_turn => {
            LandSide::TurnedInDoubt("only a name suggests that they are water")
        }
        (Some(NameClue::Sea | NameClue::Lake), _) => {
            LandSide::AsWritten(Some("a name suggests that they are water"))
        }
        (_, RealShore::Afloat) if kilometres > LARGE_ISLAND => {
            LandSide::AsWritten(Some("the atlas has open water there"))
        }
        (Some(NameClue::Land), _) => SURE,
        (_, RealShore::Inland) if is_one_traced_shape && kilometres < SMALL_LAKE => {
            LandSide::TurnedInDoubt("only its size and its place inland suggest a lake")
        }
        (_, RealShore::Inland) if kilometres < LARGE_LAKE => {
            LandSide::AsWritten(Some("they lie inland, and may be lakes"))
        }
        (None, RealShore::Unplaced) if is_one_traced_shape && !is_called_coast => {
            LandSide::AsWritten(Some("nothing says whether its one shape is an island or a lake"))
        }
        _ => SURE,
    }
}

/// Whether lines that are not called coasts are named like tracks, or cross each other as those do.
fn are_tracks(land: &LandFeatures, transform: &MapTransform) -> bool {
    if land.coast_kind != Some(LineKind::Unsaid) {
        return false;
    }
    let mut edges = Vec::new();
    for coast in &land.coasts {
        let points = transform.ring(coast, 0.0);
        edges.extend(points.windows(2).map(|edge| Segment::new(edge[0], edge[1])));
    }
    let allowed = STRAY_CROSSINGS + edges.len() / EDGES_PER_STRAY_CROSSING;
    land.clue == Some(NameClue::Track)
        || outline::crossings(edges, limits::COUNTED).is_none_or(|count| count > allowed)
}
