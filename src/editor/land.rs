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
    let mut dabs = Vec::from_iter(path.first().copied());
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
    let mut area = Region::merge(area, Bounds::of_size(map.size).grown(OVERHANG));
    let (mut joined, cut) = (Vec::new(), area.clone());
    let first = replace_under(map, &cut, |island| match is_alike(island, kind) {
        true => {
            joined.extend(island.regions());
            Vec::new()
        }
        false => Region::difference(&island.regions(), &cut),
    });
    area = Region::union(&area, &joined);
    let at = first.unwrap_or(map.islands.len());
    map.islands.splice(at..at, neat(kind, area));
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
            let mut pulled = Vec::new();
            for edge in outline::edges(ring) {
                let is_held = by != Vec2::ZERO && edge.nearest_to(from).distance(from) < radius;
                let steps =
                    if is_held { (edge.a.distance(edge.b) / radius * 10.0).ceil() } else { 1.0 };
                for step in 0..steps.clamp(1.0, 4000.0) as u16 {
                    let at = edge.a.lerp(edge.b, f32::from(step) / steps);
                    let hold = (1.0 - at.distance(from) / radius).max(0.0);
                    if hold > 0.0 && is_held {
                        pulled.push(
                            ((at + by * hold * hold * (3.0 - 2.0 * hold)) * 8.0).round() / 8.0,
                        );
                    } else if step == 0 || at.distance(from) < 1.2 * radius {
                        pulled.push(at);
                    }
                }
            }
            *ring = pulled;
        }
    }
    untangle(map, near);
}

/// Moves one point of an island, counted through its outline and then its holes.
pub fn move_corner(map: &mut MapFile, island: usize, corner: usize, to: Vec2) {
    map.islands[island]
        .rings_mut()
        .flatten()
        .nth(corner)
        .into_iter()
        .for_each(|at| *at = to.round());
    untangle(map, Bounds::around([to.round()]));
}

/// One that is not would swamp the arithmetic, and is left as it is.
pub(super) fn is_within_limits(island: &Island) -> bool {
    island.rings().flatten().all(|&point| limits::check_point(point).is_ok())
}

pub fn is_alike(island: &Island, other: &Island) -> bool {
    (&island.material, island.height) == (&other.material, other.height)
}

/// Islands of a kind, with points that are short to write wherever that leaves them sound.
pub fn neat(kind: &Island, regions: Vec<Region>) -> Vec<Island> {
    let tidy = |ring: &Vec<Vec2>| {
        let spellings = [outline::on_grid(ring), ring.clone()];
        let is_seen = outline::signed_area(ring).abs() > SPECK;
        is_seen.then(|| {
            spellings.into_iter().find(|ring| check_outline(ring).is_ok()).unwrap_or(ring.clone())
        })
    };
    let region = |Region { outline, holes }: &Region| {
        Some(Region { outline: tidy(outline)?, holes: holes.iter().filter_map(tidy).collect() })
    };
    let bare = Island { material: kind.material.clone(), height: kind.height, ..Island::default() };
    bare.shaped(regions.iter().filter_map(region).collect())
}

/// Gives what is left of each island that the area covers a part of. Says where the first of them was.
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
            map.islands.extend(neat(&island, left(&island)));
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
            let pieces =
                neat(island, Region::alternating(&Vec::from_iter(island.rings().cloned())));
            map.islands.splice(index..=index, pieces);
        }
    }
}
