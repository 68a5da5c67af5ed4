//! The SVG chart: the land, each ship's track and what she met on the way.

use super::advice::Advice;
use super::news;
use super::palette::{self, INK, LAND, Rgb};
use crate::geometry::{Pose, Region, Vec2, outline};
use crate::map::Role;
use crate::rules::Colour;
use crate::scenario::{BodyId, Scenario, ShipId};
use crate::sim::{EventKind, Snapshot, TurnLog};
use crate::text::printable;

/// Ticks between two points of a drawn track.
const TRACK_STEP: usize = 10;
/// Pixels along the chart's longer side.
const SIDE: f32 = 1200.0;

/// Gathers turns, and draws them when they are all in.
pub struct Chart<'a> {
    scenario: &'a Scenario,
    /// For each ship, her pose at the start and after each turn.
    turn_poses: Vec<Vec<Pose>>,
    tracks: Vec<Vec<Vec2>>,
    /// The place of each event that is marked, and its words.
    events: Vec<(Vec2, String)>,
    end: Snapshot,
    /// The metres that one pixel covers.
    pixel: f32,
}

impl<'a> Chart<'a> {
    pub fn new(scenario: &'a Scenario, start: &Snapshot) -> Self {
        Self {
            scenario,
            turn_poses: start.ships.iter().map(|ship| vec![ship.motion.pose()]).collect(),
            tracks: start.ships.iter().map(|ship| vec![ship.motion.position]).collect(),
            events: Vec::new(),
            end: start.clone(),
            pixel: scenario.map.size.max_element() / SIDE,
        }
    }

    pub fn add(&mut self, log: &TurnLog) {
        for id in self.scenario.ship_ids() {
            if !self.end.is_at_sea(id) {
                // Her track will begin wherever she finds room.
                let pose = log.end.ship(id).motion.pose();
                self.turn_poses[id.0] = vec![pose];
                self.tracks[id.0] = vec![pose.position];
                continue;
            }
            let path = log.tracks.path(id).step_by(TRACK_STEP).skip(1);
            self.tracks[id.0].extend(path.map(|pose| pose.position));
            self.tracks[id.0].dedup();
            self.turn_poses[id.0].push(log.end.ship(id).motion.pose());
            self.turn_poses[id.0].dedup();
        }
        self.end = log.end.clone();
        for (event, text) in news::of_turn(&log.events, self.scenario) {
            if !matches!(event.what, EventKind::Fire { .. }) {
                self.events.push((event.position, format!("Turn {}: {text}", log.end.turn)));
            }
        }
    }

    pub fn svg(&self, advice: &Advice) -> String {
        let Vec2 { x: width, y: height } = self.scenario.map.size;
        let pixel = self.pixel;
        let mut parts = vec![
            format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{:.0}" height="{:.0}" font-family="Georgia, serif" font-size="{}" stroke-linejoin="round" stroke-width="{pixel}">"#,
                (width / pixel).max(1.0),
                (height / pixel).max(1.0),
                14.0 * pixel,
            ),
            format!("<title>{}</title>", escaped(self.scenario.title())),
            format!(r##"<rect width="{width}" height="{height}" fill="#cfe4e4"/>"##),
            self.land(),
        ];
        parts.extend(self.end.present_bodies(self.scenario).map(|id| self.body(id)));
        parts.extend(self.end.reported_ships(self.scenario).map(|id| self.ship(id)));
        parts.extend(self.events.iter().map(|(place, text)| self.event(*place, text)));
        parts.extend([
            self.lines_and_shells(),
            self.advice(advice),
            self.caption(),
            "</svg>\n".to_owned(),
        ]);
        parts.join("\n")
    }

    fn land(&self) -> String {
        let rings = self.scenario.land.coast.rings();
        let path = outlines(rings, |point| point);
        format!(r#"<path d="{path}" fill="{}" stroke="{}"/>"#, hex(LAND), hex(INK))
    }

    fn body(&self, id: BodyId) -> String {
        let body = self.scenario.body(id);
        let pose = self.end.motion(id.into(), self.scenario).pose();
        let shapes = body.build.parts.iter().filter(|part| !part.stand_in).filter_map(|part| {
            let paint = match part.role {
                Role::Solid => {
                    format!(r#"fill="{}" stroke="{}""#, hex(part.material.colour.0), hex(INK))
                }
                Role::Fluid => r##"fill="#3f8f9f" opacity="0.25""##.to_owned(),
                Role::Sensor => {
                    format!(r#"fill="none" stroke="{}" stroke-dasharray="4""#, hex(INK))
                }
                Role::Hole | Role::Ram => return None,
            };
            let path =
                outlines(part.form.regions().iter().flat_map(Region::rings), |at| pose.to_map(at));
            Some(format!(r#"<path d="{path}" {paint}/>"#))
        });
        format!("<g><title>{}</title>{}</g>", escaped(&body.id), shapes.collect::<String>())
    }

    fn ship(&self, id: ShipId) -> String {
        let ship = self.scenario.ship(id);
        let colour = hex(palette::team_colour(self.scenario, self.end.owner(id, self.scenario)));
        let ink = hex(INK);
        let poses = &self.turn_poses[id.0];
        let (first, last) = (poses[0], poses[poses.len() - 1]);
        let hull = |pose: Pose| points(ship.class.hull().into_iter().map(|at| pose.to_map(at)));

        let mut svg = format!(
            r#"<polyline points="{}" fill="none" stroke="{colour}" stroke-width="{}"/>"#,
            points(self.tracks[id.0].iter().copied()),
            1.6 * self.pixel,
        );
        for pose in poses {
            let Vec2 { x, y } = pose.position;
            svg += &format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{}"/>"#, 2.5 * self.pixel);
        }
        svg += &format!(r#"<polygon points="{}" fill="none" stroke="{colour}"/>"#, hull(first));
        svg += &format!(r#"<polygon points="{}" stroke="{ink}"/>"#, hull(last));
        svg += &format!(
            r#"<text x="{:.1}" y="{:.1}" text-anchor="middle" fill="{ink}">{}</text>"#,
            last.position.x,
            last.position.y - ship.class.length / 2.0 - 4.0 * self.pixel,
            escaped(&ship.id),
        );
        format!(r#"<g fill="{colour}">{svg}</g>"#)
    }

    /// Cables and grapnels, and the ring where each shell in the air will fall.
    fn lines_and_shells(&self) -> String {
        let pose = |id| self.end.ship(id).motion.pose();
        let line = |from: Vec2, to: Vec2| {
            format!(r#"<polyline class="line" points="{}"/>"#, points([from, to].into_iter()))
        };
        let mut svg = String::new();
        for id in self.scenario.ship_ids() {
            let condition = self.end.ship(id).condition;
            if let Some(cable) = condition.cable {
                svg += &line(pose(id).to_map(cable.end), cable.place);
            }
            if let Some(grapnel) = condition.grapnel {
                let [own_end, far_end] = grapnel.ends;
                svg += &line(pose(id).to_map(own_end), pose(grapnel.to).to_map(far_end));
            }
        }
        for shell in &self.end.shells {
            if let Some(mortar) = self.scenario.ship(shell.by).class.mortar {
                let Vec2 { x, y } = shell.to;
                svg += &format!(
                    r##"<circle class="shell" cx="{x:.1}" cy="{y:.1}" r="{}" fill="#ff9a2e" fill-opacity="0.4"/>"##,
                    mortar.radius
                );
            }
        }
        format!(r#"<g stroke="{}">{svg}</g>"#, hex(INK))
    }

    fn event(&self, place: Vec2, text: &str) -> String {
        format!(
            r##"<circle cx="{:.1}" cy="{:.1}" r="{}" fill="#ffd24a" stroke="{}"><title>{}</title></circle>"##,
            place.x,
            place.y,
            3.5 * self.pixel,
            hex(INK),
            escaped(text),
        )
    }

    fn advice(&self, advice: &Advice) -> String {
        let mut svg = String::new();
        for (_, ends) in &advice.reach {
            svg += &format!(
                r##"<polygon class="reach" points="{}" fill="#fff" fill-opacity="0.4"/>"##,
                points(outline::convex_hull(ends.clone()).into_iter())
            );
        }
        for (id, route) in &advice.routes {
            let Some(route) = route else { continue };
            let mut stops = vec![self.turn_poses[id.0][0].position];
            stops.extend(&route.via);
            stops.push(route.point);
            svg += &format!(
                r#"<polyline class="route" points="{}" fill="none" stroke-dasharray="{}"/>"#,
                points(stops.into_iter()),
                5.0 * self.pixel
            );
        }
        format!(r#"<g stroke="{}">{svg}</g>"#, hex(INK))
    }

    /// The title and the wind at the top, and the map's credit at the bottom.
    fn caption(&self) -> String {
        let pixel = self.pixel;
        let map = &self.scenario.map;
        let x = 16.0 * pixel;
        let title = format!(
            r#"<text x="{x}" y="{}" font-size="{}">{}</text>"#,
            34.0 * pixel,
            24.0 * pixel,
            escaped(self.scenario.title()),
        );
        let wind = map.wind.in_turn(self.end.turn.max(1));
        let legend = format!(
            r#"<text x="{x}" y="{}">Wind from the {}, {} m/s. Dots mark the end of each turn.</text>"#,
            56.0 * pixel,
            wind.from.compass_point(),
            wind.speed,
        );
        let credit = format!(
            r#"<text x="{x}" y="{}" font-size="{}">{}</text>"#,
            map.size.y - 10.0 * pixel,
            11.0 * pixel,
            escaped(&map.credit),
        );
        format!(r#"<g fill="{}">{title}{legend}{credit}</g>"#, hex(INK))
    }
}

fn points(points: impl Iterator<Item = Vec2>) -> String {
    points.map(|point| format!("{:.1},{:.1}", point.x, point.y)).collect::<Vec<_>>().join(" ")
}

fn outlines<'a>(rings: impl Iterator<Item = &'a [Vec2]>, place: impl Fn(Vec2) -> Vec2) -> String {
    rings.map(|ring| format!("M{}Z", points(ring.iter().copied().map(&place)))).collect()
}

fn hex(colour: Rgb) -> String {
    Colour(colour).into()
}

/// A user's text, made safe to stand between two tags.
fn escaped(text: &str) -> String {
    quick_xml::escape::partial_escape(printable(text)).into_owned()
}
