//! Raising, sinking and reshaping land.

use crate::geometry::{Bounds, Heading, Region, Vec2, outline};
use crate::map::{Island, MapFile, check_outline};
use crate::text::limits;

/// Metres past the map's edge to which land is drawn.
pub(super) const OVERHANG: f32 = 20.0;
/// Square metres below which an islet or a pond is left out.
const SPECK: f64 = 3.0;

/// An uneven ring. Its bulges belong to the place, so neighbouring rings make one natural shore.
pub fn blob(centre: Vec2, radius: f32, corners: u8) -> impl Iterator<Item = Vec2> {
    (0..corners).map(move |step| {
        let way = Heading::from_degrees(360.0 * f32::from(step) / f32::from(corners)).direction();
        let Vec2 { x, y } = centre / radius + way;
        let wave = |x: f32, y: f32| libm::sinf(x + 1.3 * libm::sinf(y));
        let bulge =
            0.15 * wave(1.5 * x + 0.6 * y, 1.9 * y) + 0.06 * wave(3.9 * y - 1.7 * x, 3.1 * x);
        centre + way * radius * (1.0 + bulge)
    })
}

/// What a brush covers along a path.
pub fn stroke(path: &[Vec2], radius: f32) -> Vec<Region> {
    let mut dabs: Vec<_> = path.iter().take(1).copied().collect();
    for &to in path {
        let from = dabs[dabs.len() - 1];
        let steps = (from.distance(to) / radius * 4.0) as u16;
        dabs.extend((1..=steps).map(|step| from.lerp(to, f32::from(step) / f32::from(steps))));
    }
    let dab = |&at: &Vec2| Region::inside(&blob(at, radius, 48).collect::<Vec<_>>());
    let mut covered = Region::union(&dabs.iter().map(dab).collect::<Vec<_>>(), &[]);
    for region in &mut covered {
        region.outline = outline::simplified(&region.outline, radius / 150.0);
    }
    covered
}

/// What some corners enclose, even if their sides cross.
pub fn plot(corners: &[Vec2]) -> Vec<Region> {
    Region::alternating(&[corners.iter().map(|corner| corner.round()).collect()])
}

/// Makes an area land of the same material and height as `kind`. It joins what it touches of that kind.
pub fn raise(map: &mut MapFile, area: &[Region], kind: &Island) {
    let area = Region::merge(area, Bounds::of_size(map.size).grown(OVERHANG));
    let mut joined = Vec::new();
    let first = replace_under(map, &area, |island| {
        if is_alike(island, kind) {
            joined.extend(island.regions());
            Vec::new()
        } else {
            Region::difference(&island.regions(), &area)
        }
    });
    let area = Region::union(&area, &joined);
    let at = first.unwrap_or(map.islands.len());
    map.islands.splice(at..at, tidy_islands(kind, area));
}

pub fn sink(map: &mut MapFile, area: &[Region]) {
    replace_under(map, area, |island| Region::difference(&island.regions(), area));
}

/// Drags the shores near a point, as if they were dough. The further they go, the more comes along,
/// so that they never fold over.
pub fn pull(map: &mut MapFile, from: Vec2, by: Vec2, radius: f32) {
    let radius = radius.max(1.7 * by.length());
    let near = Bounds::around([from]).grown(radius);
    for island in map.islands.iter_mut().filter(|island| island.bounds().overlaps(near)) {
        for ring in island.rings_mut() {
            *ring = pulled_ring(ring, from, by, radius);
        }
    }
    untangle(map, near);
}

/// An edge within the radius is split into short steps, so that it can bend.
fn pulled_ring(ring: &[Vec2], from: Vec2, by: Vec2, radius: f32) -> Vec<Vec2> {
    let mut pulled = Vec::new();
    for edge in outline::edges(ring) {
        let is_held = by != Vec2::ZERO && edge.distance_to(from) < radius;
        let steps = if is_held { (edge.a.distance(edge.b) / radius * 10.0).ceil() } else { 1.0 };
        for step in 0..steps.clamp(1.0, 4000.0) as u16 {
            let at = edge.a.lerp(edge.b, f32::from(step) / steps);
            let nearness = (1.0 - at.distance(from) / radius).max(0.0);
            if is_held && nearness > 0.0 {
                // The pull fades by a smooth step, and the point is rounded to an eighth of a metre.
                let moved = at + by * nearness * nearness * (3.0 - 2.0 * nearness);
                pulled.push((moved * 8.0).round() / 8.0);
            } else if step == 0 || at.distance(from) < 1.2 * radius {
                pulled.push(at);
            }
        }
    }
    pulled
}

/// Moves one point of an island, counted through its outline and then its holes.
pub fn move_corner(map: &mut MapFile, island: usize, corner: usize, to: Vec2) {
    if let Some(point) = map.islands[island].rings_mut().flatten().nth(corner) {
        *point = to.round();
    }
    untangle(map, Bounds::around([to.round()]));
}

/// An island that is past the limits would swamp the arithmetic, and is left as it is.
pub(super) fn is_within_limits(island: &Island) -> bool {
    island.rings().flatten().all(|&point| limits::check_point(point).is_ok())
}

pub fn is_alike(island: &Island, other: &Island) -> bool {
    (&island.material, island.height) == (&other.material, other.height)
}

/// Islands of a kind, with points that are short to write wherever that leaves them sound.
pub fn tidy_islands(kind: &Island, regions: Vec<Region>) -> Vec<Island> {
    let region = |Region { outline, holes }: &Region| {
        Some(Region {
            outline: tidy_ring(outline)?,
            holes: holes.iter().filter_map(|hole| tidy_ring(hole)).collect(),
        })
    };
    let bare = Island { material: kind.material.clone(), height: kind.height, ..Island::default() };
    bare.shaped(regions.iter().filter_map(region).collect())
}

/// A ring on the grid if it is sound there, and otherwise as it is. A speck gives `None`.
fn tidy_ring(ring: &[Vec2]) -> Option<Vec<Vec2>> {
    let is_visible = outline::signed_area(ring).abs() > SPECK;
    if !is_visible {
        return None;
    }
    let on_grid = outline::on_grid(ring);
    Some(if check_outline(&on_grid).is_ok() { on_grid } else { ring.to_vec() })
}

/// Replaces each island that the area covers a part of by what `left` leaves of it. Gives the index
/// of the first of them.
fn replace_under(
    map: &mut MapFile,
    area: &[Region],
    mut left: impl FnMut(&Island) -> Vec<Region>,
) -> Option<usize> {
    let bounds = Bounds::around(area.iter().flat_map(|region| region.bounds().corners()));
    let mut first = None;
    for island in std::mem::take(&mut map.islands) {
        if island.bounds().overlaps(bounds)
            && is_within_limits(&island)
            && Region::meet(&island.regions(), area)
        {
            first.get_or_insert(map.islands.len());
            map.islands.extend(tidy_islands(&island, left(&island)));
        } else {
            map.islands.push(island);
        }
    }
    first
}

/// An island that crosses itself becomes the pieces that it encloses, and its first keeps its place.
fn untangle(map: &mut MapFile, near: Bounds) {
    for index in (0..map.islands.len()).rev() {
        let island = &map.islands[index];
        if island.bounds().overlaps(near)
            && is_within_limits(island)
            && island.rings().any(|ring| check_outline(ring).is_err())
        {
            let rings: Vec<_> = island.rings().cloned().collect();
            let pieces = tidy_islands(island, Region::alternating(&rings));
            map.islands.splice(index..=index, pieces);
        }
    }
}
