//! The choice of a player who has no idea of her own, and takes the helm ring's best heading.

use crate::geometry::Heading;
use crate::predict::{Ring, Spoke};

/// What it counts against her to be about to run aground, in hulls.
const SHORE_AHEAD: f32 = 0.25;
/// A difference of fewer hulls than this does not show as one per cent.
const AS_GOOD: f32 = 0.005;
/// A difference of fewer hulls than this is not worth a longer turn.
const AS_SAFE: f32 = 0.05;

/// Of the headings that are as good as any, the safest if the enemy turns, and of those the one that
/// is the least turn from `present`.
pub fn best_heading(ring: &Ring, present: Heading) -> Heading {
    let most = ring.spokes.iter().map(worth).fold(f32::MIN, f32::max);
    let good = ring.spokes.iter().filter(|spoke| worth(spoke) >= most - AS_GOOD);
    let safest = good.clone().map(|spoke| spoke.worst_taken).fold(f32::MAX, f32::min);
    let safe = good.filter(|spoke| spoke.worst_taken <= safest + AS_SAFE);
    let best = safe.min_by(|a, b| a.angle_to(present).total_cmp(&b.angle_to(present)));
    best.map_or(present, |spoke| spoke.heading)
}

fn worth(spoke: &Spoke) -> f32 {
    spoke.exchange.worth_to_her_side() - SHORE_AHEAD * f32::from(spoke.has_shore_ahead)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::predict::{Detail, Exchange};

    #[test]
    fn of_headings_that_gain_alike_the_best_is_safe_from_a_reply_and_from_the_shore() {
        let spoke = |(degrees, dealt, worst_taken): (f32, f32, f32)| Spoke {
            heading: degrees.into(),
            exchange: Exchange { dealt, taken: 0.3, ..Exchange::default() },
            worst_taken,
            has_shore_ahead: false,
        };
        let spokes = [(140.0, 0.3, 0.8), (160.0, 0.3, 0.6), (170.0, 0.3, 0.58), (180.0, 0.1, 0.3)];
        let mut ring = Ring { spokes: spokes.map(spoke).into(), detail: Detail::WithReplies };
        assert_eq!(best_heading(&ring, 130.0.into()).degrees(), 160.0);
        ring.spokes[1].has_shore_ahead = true;
        assert_eq!(best_heading(&ring, 130.0.into()).degrees(), 170.0);
    }
}
