//! The part of the world that a file means.

use super::features::{Extent, area, edges};
use super::projection::Projection;
use glam::DVec2;

/// Room round what is not cut off, as a share of its longer side.
const MARGIN: f64 = 0.2;
/// The most of the land's area that may be left out for being far from the rest.
const FAR_SHARE: f64 = 0.25;
/// The times larger that far land must make the frame's area, to be left out.
const FAR_COST: f64 = 2.5;

/// The points in an outline that nobody drew by hand.
const DETAILED: usize = 24;

/// For each side at which the data was cut off, how far inside its extent that is.
type Cuts = [Option<f64>; 4];

/// A shape that the frame should hold.
#[derive(Clone, Copy)]
pub struct Shape<'a> {
    pub points: &'a [DVec2],
    pub kind: Kind,
    /// The points in its outline and its holes.
    pub detail: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Land,
    Water,
    /// A coast with two loose ends.
    Open,
}

pub struct Framing {
    /// What the shapes cover, without those left out.
    tight: Extent,
    /// The sides at which the data was cut off, in the order of [`Extent::depths`].
    cut: [bool; 4],
    /// The map's edges.
    pub frame: Extent,
    /// How many shapes were left out for being far off, and the frame that would hold them too.
    pub left_out: Option<(usize, Extent)>,
}

impl Framing {
    /// There must be a shape.
    pub fn of(shapes: &[Shape<'_>], projection: Projection) -> Self {
        let extents = gathered(shapes, projection);
        let union = |wanted: &[bool]| {
            let kept = extents.iter().zip(wanted).filter(|(_, wanted)| **wanted);
            kept.fold(Extent::around([]), |all, (&extent, _)| all.and(extent))
        };
        let (whole, near) =
            (union(&vec![true; shapes.len()]), mainland(shapes, &extents, projection));
        let with_margin = |tight: Extent, cut: [bool; 4]| {
            let margin = tight.size().max_element().max(1e-6) * MARGIN;
            projection.limit(tight.widened(cut.map(|is_cut| if is_cut { 0.0 } else { margin })))
        };
        let [tight, roomy] = [union(&near), with_margin(whole, [false; 4])];
        let frame = with_margin(tight, [false; 4]);
        if roomy.size().element_product() > FAR_COST * frame.size().element_product() {
            let count = extents.iter().filter(|extent| extent.and(frame) != frame).count();
            return Self { tight, cut: [false; 4], frame, left_out: Some((count, roomy)) };
        }
        let [loose, straight] =
            [loose_ends(shapes, projection, whole), straight_sides(shapes, &extents, whole)];
        let cuts: Cuts = std::array::from_fn(|side| loose[side].or(straight[side]));
        let (tight, cut) = (
            whole.widened(cuts.map(|depth| -depth.unwrap_or(0.0))),
            cuts.map(|depth| depth.is_some()),
        );
        if projection.lap().is_some_and(|lap| whole.size().x >= lap - 0.01) {
            // The world is shown as it is in any atlas.
            let world = Extent { min: tight.min.with_x(-180.0), max: tight.max.with_x(180.0) };
            return Self { tight: world, cut, frame: with_margin(world, cut), left_out: None };
        }
        Self { tight, cut, frame: with_margin(tight, cut), left_out: None }
    }

    /// Whether a file's `bbox` only says how far its shapes reach, and so is no choice of a frame.
    pub fn is_restated_by(&self, bbox: Extent, projection: Projection) -> bool {
        let all = self.left_out.map_or(self.tight, |(_, roomy)| roomy);
        let bbox = bbox.moved(projection.towards(bbox.centre().x, all.centre().x));
        let slack = 0.03 * self.tight.size().max_element();
        let is_snug =
            (bbox.min - all.min).abs().max((bbox.max - all.max).abs()).max_element() <= slack;
        let holds_far_land =
            self.left_out.is_some() && bbox.size().length() > 0.6 * all.size().length();
        holds_far_land || is_snug && self.cut != [true; 4]
    }
}

/// Each shape's extent, moved by whole laps into the narrowest window that holds them all.
fn gathered(shapes: &[Shape<'_>], projection: Projection) -> Vec<Extent> {
    let mut extents: Vec<_> = shapes.iter().map(|shape| Extent::of(shape.points)).collect();
    let Some(lap) = projection.lap() else { return extents };
    let into = |west: f64, extent: &Extent| {
        extent.moved(-(extent.min.x - west + 1e-9).div_euclid(lap) * lap)
    };
    let mut spans: Vec<_> = extents.iter().map(|extent| into(-lap / 2.0, extent)).collect();
    spans.sort_by(|a, b| a.min.x.total_cmp(&b.min.x));
    // Starting at each shape in turn, those before it come round again to the east.
    let mut east = spans.iter().map(|span| span.max.x).fold(f64::MIN, f64::max);
    let (mut west, mut width) = (0.0, f64::MAX);
    for span in spans {
        if east - span.min.x < width {
            (west, width) = (span.min.x, east - span.min.x);
        }
        east = east.max(span.max.x + lap);
    }
    extents.iter_mut().for_each(|extent| *extent = into(west, extent));
    extents
}

/// Which shapes are the largest one or near it, or near those. The larger a shape is, the further
/// off it may lie.
fn mainland(shapes: &[Shape<'_>], extents: &[Extent], projection: Projection) -> Vec<bool> {
    const ROUNDS: usize = 64;
    let true_area = |(shape, extent): (&Shape<'_>, &Extent)| match shape.kind {
        Kind::Open => extent.size().length_squared(),
        _ => area(shape.points),
    } / projection.swelling(extent.centre());
    let areas: Vec<_> = shapes.iter().zip(extents).map(true_area).collect();
    let (total, mut near, mut all) =
        (areas.iter().sum::<f64>(), vec![false; shapes.len()], Extent::around([]));
    for _ in 0..ROUNDS {
        let far = (0..shapes.len()).filter(|&index| !near[index]);
        let reach =
            |index: usize| all.size().max_element() * (0.25 + (areas[index] / total).sqrt());
        let mut joining: Vec<_> =
            far.clone().filter(|&index| extents[index].gap_to(all) <= reach(index)).collect();
        if joining.is_empty() {
            // A fight is in one lake, however many others there are.
            let is_enough =
                near.contains(&true) && shapes.iter().all(|shape| shape.kind == Kind::Water);
            if is_enough || far.clone().map(|index| areas[index]).sum::<f64>() < FAR_SHARE * total {
                return near;
            }
            joining.extend(far.max_by(|&a, &b| areas[a].total_cmp(&areas[b])));
        }
        for index in joining {
            (near[index], all) = (true, all.and(extents[index]));
        }
    }
    vec![true; shapes.len()]
}

/// A coast is known only as far as its loose ends, so the side nearest to each comes in to it, if
/// that loses little.
fn loose_ends(shapes: &[Shape<'_>], projection: Projection, whole: Extent) -> Cuts {
    let (mut cuts, size) = (Cuts::default(), whole.size());
    let open = shapes.iter().filter(|shape| shape.kind == Kind::Open);
    for (end, middle) in open.flat_map(|Shape { points, .. }| {
        [0, points.len() - 1].map(|end| (points[end], Extent::of(points).centre()))
    }) {
        let depths = whole.depths(end + DVec2::X * projection.towards(end.x, whole.centre().x));
        // In a corner, it is the side that the coast runs towards.
        let rank = |side: usize| (depths[side], -(end - middle)[side % 2].abs());
        let side = (1..4).fold(0, |best, side| if rank(side) < rank(best) { side } else { best });
        let depth = if depths[side] < 0.25 * size[side % 2] { depths[side] } else { 0.0 };
        cuts[side] = Some(depth.max(cuts[side].unwrap_or(0.0)));
    }
    cuts
}

/// The sides along which outlines run dead straight, as no shore does. A figure that is all square
/// corners was drawn so, and one straight side may be chance unless the rest is detailed.
fn straight_sides(shapes: &[Shape<'_>], extents: &[Extent], whole: Extent) -> Cuts {
    let (span, mut most_points) = (whole.size().max_element(), 0);
    let (mut shares, mut inward) = ([0.0; 4], [0.0_f64; 4]);
    for (shape, extent) in shapes.iter().zip(extents).filter(|(shape, _)| shape.kind != Kind::Open)
    {
        let slanting =
            edges(shape.points).filter(|[a, b]| (*a - *b).abs().min_element() > 1e-5 * span);
        let is_detailed = shape.detail >= DETAILED;
        if shape.kind == Kind::Land
            && slanting.count() < 2
            && shape.detail < shape.points.len() + DETAILED
        {
            continue;
        }
        let whole = whole.moved(Extent::of(shape.points).min.x - extent.min.x);

        for ([a, b], side) in
            edges(shape.points).flat_map(|edge| [0, 1, 2, 3].map(|side| (edge, side)))
        {
            let ([from, to], length) = ([a, b].map(|at| whole.depths(at)[side]), a.distance(b));
            // A cut that was made in another projection is a little aslant, and whole islands may
            // stand out past it.
            let is_long_cut =
                is_detailed && length > 0.02 * span && (from - to).abs() < 0.02 * length;
            if from.max(to) <= if is_long_cut { 0.1 } else { 1e-4 } * span {
                shares[side] += length / whole.size()[1 - side % 2];
                inward[side] = inward[side].max(from.max(to));
                most_points = most_points.max(shape.detail);
            }
        }
    }
    let straight = shares.map(|share| share > 0.03);
    let is_cut = shares.iter().any(|&share| share > 0.3)
        && (most_points >= DETAILED || straight.iter().filter(|is| **is).count() >= 3);
    std::array::from_fn(|side| (is_cut && straight[side]).then_some(inward[side]))
}
