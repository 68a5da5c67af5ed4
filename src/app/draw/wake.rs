//! The foam that a ship leaves, worked out from where she has been.

use super::pen::Pen;
use super::render_state::RenderState;
use super::ship;
use crate::app::chance::luck;
use crate::geometry::vec2;
use crate::scenario::ShipId;
use egui::{Color32, Mesh};

/// Seconds between the ribs of a wake, and how many there are.
const STEP: f32 = 0.2;
const RIBS: u8 = 13;
/// Across a rib: how far out, and how white.
const ACROSS: [(f32, f32); 7] =
    [(-1.0, 0.0), (-0.82, 0.8), (-0.5, 0.12), (0.0, 0.6), (0.5, 0.12), (0.82, 0.8), (1.0, 0.0)];

pub fn draw(pen: &Pen<'_>, moment: &RenderState<'_>, id: ShipId) {
    let class = &pen.scenario.ship(id).class;
    if ship::is_plain(pen, class) || !pen.sees(moment.pose(id).position, class.speed * 5.0) {
        return;
    }
    let mut mesh = Mesh::default();
    for rib in (0..RIBS).step_by(if pen.clock.sparing { 3 } else { 1 }) {
        let (age, life) = (f32::from(rib) * STEP, 1.0 - f32::from(rib) / f32::from(RIBS - 1));
        let Some([pose, before]) =
            moment.pose_ago(id, age).zip(moment.pose_ago(id, age + 0.1)).map(<[_; 2]>::from)
        else {
            break;
        };
        let way = ((pose.position - before.position).dot(pose.forward) * 10.0 / class.speed)
            .clamp(0.0, 1.0);
        let width = class.beam * (0.5 + 0.42 * age);
        for (out, white) in ACROSS {
            let at = pen.at(pose.to_map(vec2(out * width, class.length * 0.3)));
            mesh.colored_vertex(at, Color32::WHITE.gamma_multiply(0.5 * white * way * life));
        }
        let (count, end) = (ACROSS.len() as u32, mesh.vertices.len() as u32);
        for here in (end - count + 1..end).filter(|_| rib > 0) {
            mesh.indices.extend([
                here,
                here - 1,
                here - count,
                here - count,
                here - 1,
                here - count - 1,
            ]);
        }
    }
    pen.painter.add(mesh);
    // Flecks are dropped at fixed moments, so that they lie still in the water.
    let now = moment.playing.map_or(0.0, |now| now.seconds);
    for age in
        (0..RIBS).filter(|_| !pen.clock.sparing).map(|fleck| now % STEP + f32::from(fleck) * STEP)
    {
        let Some(pose) = moment.pose_ago(id, age) else { break };
        let dropped = ((now - age) / STEP).round().rem_euclid(15.0);
        let at = pose.to_map(vec2(
            (luck(vec2(dropped, id.0 as f32)) - 0.5) * class.beam * 1.3,
            class.length * 0.5,
        ));
        let way =
            (pose.position.distance(moment.pose(id).position) / (class.speed * age + 1.0)).min(1.0);
        let foam =
            Color32::WHITE.gamma_multiply(0.55 * way * (1.0 - age / (STEP * f32::from(RIBS))));
        pen.painter.circle_filled(pen.at(at), 0.4 * pen.zoom, foam);
    }
}
