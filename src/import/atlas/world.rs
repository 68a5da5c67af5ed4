//! The world's shores, rounded off and cut to a frame.

use crate::geometry::{Bounds, Region, Segment, Vec2, outline};
use crate::import::geo::{Extent, MapTransform, Projection};
use glam::{DVec2, IVec2};
use std::io::Read;
use std::sync::LazyLock;

/// Stored points are in whole steps, of which a degree has so many.
const STEPS: f64 = 400.0;
/// The least distance between points, and the most that a line strays from the curve. Both are in
/// the units that land is drawn in: metres on a map, and pixels in a picture.
const GRAIN: f32 = 1.0;
const SLACK: f32 = 0.25;
/// Square units below which an islet or a pond is left out.
const SPECK: f64 = 6.0;
/// How many times a shore's corners are cut off.
const ROUNDINGS: usize = 3;

struct Shore {
    points: Vec<DVec2>,
    extent: Extent,
}

/// Land, the lakes in it, and the islands in those.
static LAYERS: LazyLock<[Vec<Shore>; 3]> = LazyLock::new(|| {
    let layers: [Vec<Vec<[i32; 2]>>; 3] =
        unpack(include_bytes!("../../../resources/atlas/shores.gz"));
    layers.map(|rings| rings.iter().map(|steps| Shore::of(steps)).collect())
});

pub(super) fn unpack<T: serde::de::DeserializeOwned>(packed: &[u8]) -> T {
    let mut bytes = Vec::new();
    flate2::read::GzDecoder::new(packed).read_to_end(&mut bytes).expect("the atlas is gzip");
    postcard::from_bytes(&bytes).expect("the atlas is as scripts/atlas writes it")
}

/// The land of a frame that is drawn so many units wide, with `margin` units more on every side.
pub fn land(frame: Extent, width: f32, margin: f32) -> Vec<Region> {
    let transform = transform_for(frame, width);
    let bounds = Bounds::of_size((frame.size() * transform.scale).as_vec2()).grown(margin);
    let [land, lakes, islands] = LAYERS.each_ref().map(|shores| {
        let drawn = shores.iter().flat_map(|shore| {
            let laps = transform.laps(shore.extent, bounds).into_iter();
            laps.map(|lap| shore.draw(&transform, lap, bounds))
        });
        Region::merge(
            &drawn.filter(|region| is_more_than_a_speck(&region.outline)).collect::<Vec<_>>(),
            bounds,
        )
    });
    let mut regions = Region::union(&Region::difference(&land, &lakes), &islands);
    regions.retain(|region| is_more_than_a_speck(&region.outline));
    for region in &mut regions {
        region.holes.retain(|hole| is_more_than_a_speck(hole));
    }
    regions
}

pub(super) fn transform_for(frame: Extent, width: f32) -> MapTransform {
    MapTransform {
        projection: Projection::Mercator,
        frame,
        scale: f64::from(width) / frame.size().x,
    }
}

fn is_more_than_a_speck(ring: &[Vec2]) -> bool {
    outline::signed_area(ring).abs() > SPECK
}

impl Shore {
    /// Each point is stored as a step from the one before.
    fn of(steps: &[[i32; 2]]) -> Self {
        let mut at = IVec2::ZERO;
        let point = |&step: &[i32; 2]| {
            at += IVec2::from(step);
            Projection::Mercator.project(at.as_dvec2() / STEPS)
        };
        let points: Vec<_> = steps.iter().map(point).collect();
        Self { extent: Extent::of(&points), points }
    }

    fn draw(&self, transform: &MapTransform, lap: f64, bounds: Bounds) -> Region {
        let mut ring = transform.ring(&self.points, lap);
        // Some islands come in two halves, which must still meet at the date line.
        let date_line_lap = Projection::Mercator.laps_towards(180.0, transform.frame.centre().x);
        let date_line = transform.ring(&[DVec2::X * 180.0], date_line_lap)[0].x;
        let is_pinned = |at: Vec2| (at.x - date_line).abs() < 0.01;
        ring.dedup_by(|next, kept| next.distance(*kept) < GRAIN && !is_pinned(*next));
        ring = seen_from(bounds, &ring);
        for _ in 0..ROUNDINGS {
            ring = rounded(&ring, is_pinned);
        }
        Region::inside(&outline::on_grid(&outline::simplified(&ring, SLACK)))
    }
}

/// The ring without the points that change nothing within the bounds, even once it is rounded: those
/// that lie beyond one side together with two neighbours each way.
fn seen_from(bounds: Bounds, ring: &[Vec2]) -> Vec<Vec2> {
    // Each of four bits says whether the point lies beyond one side.
    let sides_beyond =
        |at: &Vec2| at.cmplt(bounds.min).bitmask() | at.cmpgt(bounds.max).bitmask() << 2;
    let mut kept = Vec::<Vec2>::new();
    for (index, &at) in ring.iter().enumerate() {
        if let Some(before) = kept.last_chunk::<2>()
            && let Some(from_here) = ring[index..].first_chunk::<3>()
        {
            let shared_sides =
                before.iter().chain(from_here).fold(!0, |sides, at| sides & sides_beyond(at));
            if shared_sides != 0 {
                continue;
            }
        }
        kept.push(at);
    }
    kept
}

/// The ring with every corner cut off, unless that is pinned.
fn rounded(ring: &[Vec2], is_pinned: impl Fn(Vec2) -> bool) -> Vec<Vec2> {
    let mut points = Vec::with_capacity(2 * ring.len());
    for Segment { a, b } in outline::edges(ring) {
        if is_pinned(a) {
            points.push(a);
        }
        points.extend([a.lerp(b, 0.25), a.lerp(b, 0.75)]);
    }
    points
}
