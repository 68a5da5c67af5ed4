//! The part of the world that a file means.

use super::features::{Extent, area, edges};
use super::projection::Projection;
use glam::DVec2;

/// The room that is left round whatever is not cut off, as a share of its longer side.
const MARGIN: f64 = 0.2;
/// The most of the land's area that may be left out for being far from the rest.
const FAR_SHARE: f64 = 0.25;
/// Far land is left out only if it would make the frame's area so many times as large.
const FAR_COST: f64 = 2.5;

/// Land is mere specks if it covers less than this share of the box round it.
const SPECKS: f64 = 0.01;
/// One group of specks is framed by itself if they all span this many times its size.
const SCATTERED: f64 = 8.0;
/// A piece belongs to a group if it is no further off than this many times the group's size.
const GROUP_REACH: f64 = 2.0;
/// Groups are grown no more than this many times.
const ROUNDS: usize = 64;
/// The room that is left past an island on a side where a coast ends, as a share of the longer side.
const ISLAND_MARGIN: f64 = 0.05;
/// A shape that reaches past the frame by less than this share of it has lost nothing to speak of.
const UNNOTICED: f64 = 0.01;

/// A piece with less than this share of the largest one's area is a stray.
const STRAY_SHARE: f64 = 0.002;

/// An outline with so many points was not drawn by hand.
const DETAILED: usize = 24;

/// For each side at which the data was cut off, how far inside its extent that is.
type Cuts = [Option<f64>; 4];

/// A shape that the frame should hold.
#[derive(Clone, Copy)]
pub struct FramedShape<'a> {
    pub points: &'a [DVec2],
    pub kind: ShapeKind,
    /// How many points its outline and its holes have.
    pub detail: usize,
}

impl FramedShape<'_> {
    fn is_ring(&self) -> bool {
        matches!(self.kind, ShapeKind::Land | ShapeKind::Water)
    }

    /// A coast that is no ring stands for the land behind it, which is as deep as it is long.
    fn area(&self) -> f64 {
        if self.is_ring() {
            area(self.points)
        } else {
            Extent::of(self.points).size().length_squared()
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum ShapeKind {
    Land,
    Water,
    /// A coast with two loose ends.
    Open,
    /// A coast that goes right round the world, and has no ends.
    RoundTheWorld,
}

pub struct Framing {
    /// What the shapes cover, without those left out.
    tight: Extent,
    /// The sides at which the data was cut off, in the order of [`Extent::depths`].
    cut: [bool; 4],
    /// The map's edges.
    pub frame: Extent,
    /// Whether some shapes were left out for being far from the rest.
    pub leaves_out_far: bool,
    /// The frame that would hold every shape.
    pub whole_frame: Extent,
    extents: Vec<Extent>,
}

impl Framing {
    /// There must be a shape.
    pub fn of(shapes: &[FramedShape<'_>], projection: Projection) -> Self {
        let extents = gathered(shapes, projection);
        let whole = Extent::union_of(extents.iter().copied());
        let is_near = mainland(shapes, &extents, projection);
        let near_shapes: Vec<_> = (0..shapes.len()).filter(|&index| is_near[index]).collect();
        let near = one_group(shapes, &extents, &near_shapes)
            .unwrap_or_else(|| Extent::union_of(near_shapes.iter().map(|&index| extents[index])));
        let with_margin = |tight: Extent, cut: [bool; 4]| {
            let margin = tight.size().max_element().max(1e-6) * MARGIN;
            projection.limit(tight.widened(cut.map(|is_cut| if is_cut { 0.0 } else { margin })))
        };
        let whole_frame = with_margin(whole, [false; 4]);
        let near_frame = with_margin(near, [false; 4]);
        let leaves_out_far =
            whole_frame.size().element_product() > FAR_COST * near_frame.size().element_product();
        let kept = if leaves_out_far { near } else { whole };
        let (kept_shapes, kept_extents): (Vec<FramedShape<'_>>, Vec<Extent>) =
            shapes.iter().zip(&extents).filter(|&(_, &extent)| kept.holds(extent)).unzip();
        let loose = loose_ends(&kept_shapes, &kept_extents, projection, kept);
        let straight = straight_sides(&kept_shapes, &kept_extents, kept);
        let cuts: Cuts = std::array::from_fn(|side| loose[side].or(straight[side]));
        let mut tight = kept.widened(cuts.map(|depth| -depth.unwrap_or(0.0)));
        let cut = cuts.map(|depth| depth.is_some());
        let mut frame = with_margin(tight, cut);
        if projection.lap().is_some_and(|lap| kept.size().x >= lap - 0.01) {
            // The world is shown as it is in any atlas.
            tight = Extent { min: tight.min.with_x(-180.0), max: tight.max.with_x(180.0) };
            frame = Extent { min: frame.min.with_x(-180.0), max: frame.max.with_x(180.0) };
        }
        Self { tight, cut, frame, leaves_out_far, whole_frame, extents }
    }

    /// How many shapes a frame leaves out, wholly or in part.
    pub fn count_cut_by(&self, frame: Extent, projection: Projection) -> usize {
        let reach = frame.grown(UNNOTICED * frame.size().max_element());
        self.count_outside(reach, projection)
    }

    /// How many shapes are not wholly inside an extent. What lies past 85° is on no map, and does
    /// not count.
    pub fn count_outside(&self, frame: Extent, projection: Projection) -> usize {
        let is_world = projection.lap().is_some_and(|lap| frame.size().x >= lap);
        let is_outside = |extent: &&Extent| {
            let Extent { min, max } = projection.beside(projection.limit(**extent), frame);
            let fits_across = is_world || frame.min.x <= min.x && max.x <= frame.max.x;
            !(fits_across && frame.min.y <= min.y && max.y <= frame.max.y)
        };
        self.extents.iter().filter(is_outside).count()
    }

    /// Whether a file's `bbox` only says how far its shapes reach, and so is no choice of a frame.
    pub fn is_restated_by(&self, bbox: Extent, projection: Projection) -> bool {
        let all = if self.leaves_out_far { self.whole_frame } else { self.tight };
        let bbox = projection.beside(bbox, all);
        let slack = 0.03 * self.tight.size().max_element();
        let is_snug =
            (bbox.min - all.min).abs().max((bbox.max - all.max).abs()).max_element() <= slack;
        let holds_far_land =
            self.leaves_out_far && bbox.size().length() > 0.6 * all.size().length();
        holds_far_land || is_snug && self.cut != [true; 4]
    }
}

/// Each shape's extent, moved by whole laps into the narrowest window that holds them all.
fn gathered(shapes: &[FramedShape<'_>], projection: Projection) -> Vec<Extent> {
    let extents: Vec<_> = shapes.iter().map(|shape| Extent::of(shape.points)).collect();
    let Some(lap) = projection.lap() else { return extents };
    let into = |west: f64, extent: &Extent| {
        extent.moved(-(extent.min.x - west + 1e-9).div_euclid(lap) * lap)
    };
    let mut spans: Vec<_> = extents.iter().map(|extent| into(-lap / 2.0, extent)).collect();
    spans.sort_by(|a, b| a.min.x.total_cmp(&b.min.x));
    // Starting at each shape in turn, those before it come round again to the east.
    let mut east = spans.iter().map(|span| span.max.x).fold(f64::MIN, f64::max);
    let mut west = 0.0;
    let mut narrowest = f64::MAX;
    for span in spans {
        if east - span.min.x < narrowest {
            west = span.min.x;
            narrowest = east - span.min.x;
        }
        east = east.max(span.max.x + lap);
    }
    extents.iter().map(|extent| into(west, extent)).collect()
}

/// Says of each shape whether it is the largest one, or near it, or near those that are. The larger
/// a shape is, the further off it may lie.
fn mainland(shapes: &[FramedShape<'_>], extents: &[Extent], projection: Projection) -> Vec<bool> {
    let true_area = |(shape, extent): (&FramedShape<'_>, &Extent)| {
        shape.area() / projection.area_scale(extent.centre())
    };
    let areas: Vec<_> = shapes.iter().zip(extents).map(true_area).collect();
    let total: f64 = areas.iter().sum();
    let are_all_lakes = shapes.iter().all(|shape| shape.kind == ShapeKind::Water);
    let mut is_near = vec![false; shapes.len()];
    let mut covered = Extent::EMPTY;
    for _ in 0..ROUNDS {
        let far: Vec<_> = (0..shapes.len()).filter(|&index| !is_near[index]).collect();
        let is_in_reach = |&index: &usize| {
            let reach = covered.size().max_element() * (0.25 + (areas[index] / total).sqrt());
            extents[index].gap_to(covered) <= reach
        };
        let mut joining: Vec<_> = far.iter().copied().filter(is_in_reach).collect();
        if joining.is_empty() {
            // A fight is in one lake, however many others there are.
            let has_its_lake = are_all_lakes && is_near.contains(&true);
            let far_area: f64 = far.iter().map(|&index| areas[index]).sum();
            if has_its_lake || far_area < FAR_SHARE * total {
                return is_near;
            }
            let largest = far.into_iter().max_by(|&a, &b| areas[a].total_cmp(&areas[b]));
            joining.extend(largest);
        }
        for index in joining {
            is_near[index] = true;
            covered = covered.union(extents[index]);
        }
    }
    vec![true; shapes.len()]
}

/// The group round the largest of the `chosen` shapes, if together they would be specks on an empty sea.
fn one_group(shapes: &[FramedShape<'_>], extents: &[Extent], chosen: &[usize]) -> Option<Extent> {
    let all = Extent::union_of(chosen.iter().map(|&index| extents[index]));
    let span = all.size().max_element();
    let areas: Vec<_> =
        chosen.iter().map(|&index| (shapes[index].area(), extents[index])).collect();
    // A chain of islands is as empty whichever way it runs, so the box is taken to be square.
    if areas.iter().map(|(area, _)| area).sum::<f64>() >= SPECKS * span * span {
        return None;
    }
    let &(_, mut group) = areas.iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
    for _ in 0..ROUNDS {
        let reach = GROUP_REACH * group.size().max_element();
        let grown = Extent::union_of(
            areas.iter().map(|&(_, extent)| extent).filter(|extent| extent.gap_to(group) <= reach),
        );
        if grown == group {
            break;
        }
        group = grown;
    }
    (SCATTERED * group.size().max_element() < span).then_some(group)
}

/// A coast is known only as far as its loose ends, so the side nearest to each comes in to it, if
/// that loses little. It stops short of any island.
fn loose_ends(
    shapes: &[FramedShape<'_>],
    extents: &[Extent],
    projection: Projection,
    whole: Extent,
) -> Cuts {
    let mut cuts = Cuts::default();
    for shape in shapes.iter().filter(|shape| shape.kind == ShapeKind::Open) {
        let middle = Extent::of(shape.points).centre();
        for end in [shape.points[0], shape.points[shape.points.len() - 1]] {
            let laps = projection.laps_towards(end.x, whole.centre().x);
            let depths = whole.depths(end + DVec2::X * laps);
            // In a corner, the nearest side is the one that the coast runs towards.
            let rank = |side: usize| (depths[side], -(end - middle)[side % 2].abs());
            let side =
                (1..4).fold(0, |best, side| if rank(side) < rank(best) { side } else { best });
            let loses_little = depths[side] < 0.25 * whole.size()[side % 2];
            let depth = if loses_little { depths[side] } else { 0.0 };
            cuts[side] = Some(depth.max(cuts[side].unwrap_or(0.0)));
        }
    }
    let islands = shapes.iter().zip(extents).filter(|(shape, _)| shape.is_ring());
    let islands = Extent::union_of(islands.map(|(_, &extent)| extent));
    for (cut, room) in cuts.iter_mut().zip(whole.depths_of(islands)) {
        if cut.is_some_and(|depth| depth > room) {
            *cut = Some(room - ISLAND_MARGIN * whole.size().max_element());
        }
    }
    cuts
}

/// The sides along which outlines run dead straight, as no shore does. One straight side may be
/// chance unless the rest is detailed.
fn straight_sides(shapes: &[FramedShape<'_>], extents: &[Extent], whole: Extent) -> Cuts {
    let span = whole.size().max_element();
    let past_strays = depths_of_strays(shapes, extents, whole);
    // For each side: the share of it along which edges run, and how far inside it those reach.
    let mut shares = [0.0; 4];
    let mut inward = [0.0_f64; 4];
    let mut has_detailed_cut = false;
    for (shape, extent) in shapes.iter().zip(extents) {
        if !shape.is_ring() || is_drawn_square(shape, span) {
            continue;
        }
        let is_detailed = shape.detail >= DETAILED;
        // The shape's extent was moved by whole laps, and its points were not.
        let whole = whole.moved(Extent::of(shape.points).min.x - extent.min.x);
        for [a, b] in edges(shape.points) {
            let length = a.distance(b);
            for side in 0..4 {
                let [from, to] = [a, b].map(|at| whole.depths(at)[side]);
                // A cut that was made in another projection is a little aslant, and whole islands
                // may stand out past it.
                let is_long_cut =
                    is_detailed && length > 0.02 * span && (from - to).abs() < 0.02 * length;
                let tolerance = if is_long_cut { 0.1 } else { 1e-4 };
                let runs_at =
                    |depth: f64| (from - depth).abs().max((to - depth).abs()) <= tolerance * span;
                if runs_at(0.0) || is_detailed && runs_at(past_strays[side]) {
                    shares[side] += length / whole.size()[1 - side % 2];
                    inward[side] = inward[side].max(from.max(to));
                    has_detailed_cut |= is_detailed;
                }
            }
        }
    }
    let is_straight = shares.map(|share| share > 0.03);
    let straight_count = is_straight.into_iter().filter(|&is_straight| is_straight).count();
    let has_long_side = shares.iter().any(|&share| share > 0.3);
    let is_cut = has_long_side && (has_detailed_cut || straight_count >= 3);
    std::array::from_fn(|side| (is_cut && is_straight[side]).then_some(inward[side]))
}

/// For each side of the `whole`, how far inside it there are only stray specks, which may lie past a cut.
fn depths_of_strays(shapes: &[FramedShape<'_>], extents: &[Extent], whole: Extent) -> [f64; 4] {
    let areas: Vec<_> = shapes.iter().map(FramedShape::area).collect();
    let least = STRAY_SHARE * areas.iter().copied().fold(0.0, f64::max);
    let bulk = extents.iter().zip(areas).filter(|&(_, area)| area >= least);
    whole.depths_of(Extent::union_of(bulk.map(|(&extent, _)| extent)))
}

/// Land that is all square corners, with no detailed hole in it, was drawn so and not cut off.
/// `span` is the longer side of all the data.
fn is_drawn_square(shape: &FramedShape<'_>, span: f64) -> bool {
    let slanting = edges(shape.points).filter(|[a, b]| (*a - *b).abs().min_element() > 1e-5 * span);
    shape.kind == ShapeKind::Land
        && slanting.count() < 2
        && shape.detail < shape.points.len() + DETAILED
}
