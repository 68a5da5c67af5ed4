//! Smoke, spray and splinters. Each is worked out from an event and its age, so it needs no state,
//! plays backwards in a replay, and cannot touch the simulation.

use super::pen::Pen;
use super::render_state::{AFTERMATH, ShipView};
use crate::app::chance::random_at;
use crate::app::theme;
use crate::geometry::{Heading, Pose, Vec2, vec2};
use crate::scenario::Thing;
use crate::sim::{Event, EventKind, Line};
use egui::{Color32, Stroke};

const SMOKE: Color32 = Color32::from_rgb(0xe6, 0xe2, 0xd8);
const SOOT: Color32 = Color32::from_rgb(0x34, 0x30, 0x2e);
const FLAME: Color32 = Color32::from_rgb(0xff, 0xb0, 0x3a);
const FLASH: Color32 = Color32::from_rgb(0xff, 0xf4, 0xc8);
const EMBER: Color32 = Color32::from_rgb(0xe8, 0x54, 0x1e);
const SPLINTER: Color32 = Color32::from_rgb(0xe8, 0xc0, 0x80);

/// Draws the effect of each recent event. `seconds` runs from the start of the events' turn, and
/// may be past its end.
pub fn draw(pen: &Pen<'_>, events: &[Event], seconds: f32) {
    if pen.clock.reduced {
        return;
    }
    for event in events {
        let age = seconds - event.tick.seconds();
        if !(0.0..AFTERMATH).contains(&age) {
            continue;
        }
        let blast_radius = blast_radius(pen, event);
        if !pen.sees(event.position, blast_radius.unwrap_or(0.0) + 80.0) {
            continue;
        }
        let effect = VisualEffect { pen, at: event.position, age };
        match event.what {
            EventKind::Fire { by, guns, bearing, .. } => effect.broadside(by, guns, bearing),
            EventKind::Skip { .. } => effect.splash(3.2),
            EventKind::Sink { .. } | EventKind::KegDropped { .. } | EventKind::Touch { .. } => {
                effect.splash(2.2);
            }
            EventKind::Hit { damage, .. } => effect.splinters(if damage > 0.0 { 9.0 } else { 4.0 }),
            EventKind::Collision { speed, .. } => effect.splinters(speed.min(14.0)),
            EventKind::Explosion { .. } | EventKind::Burst { .. } => {
                if let Some(radius) = blast_radius {
                    effect.blast(radius);
                }
            }
            EventKind::Parted { .. }
            | EventKind::Anchor { line: Line::Parted | Line::CastOff, .. }
            | EventKind::Grapple { .. } => effect.splinters(4.0),
            EventKind::Anchor { .. } => effect.splash(6.0),
            EventKind::Lobbed { .. } => effect.fireball(5.0),
            EventKind::Boarding { .. } => effect.melee(),
            EventKind::Captured { team, .. } => {
                effect.capture_rings(theme::team(pen.scenario, team));
            }
            EventKind::Fouled { .. } => effect.splinters(22.0),
            EventKind::Wrecked { .. } => effect.fireball(11.0),
            EventKind::Pickup { .. } => effect.splash(9.0),
            EventKind::Graze { .. }
            | EventKind::Blast { .. }
            | EventKind::Struck { .. }
            | EventKind::ZoneHeld { .. } => {}
        }
    }
}

fn blast_radius(pen: &Pen<'_>, event: &Event) -> Option<f32> {
    match event.what {
        EventKind::Explosion { body } => Some(pen.scenario.body(body).charge?.radius),
        EventKind::Burst { by } => Some(pen.scenario.ship(by).class.mortar?.radius),
        _ => None,
    }
}

/// Draws smoke from a ship that is badly hurt, and flames once she is nearly gone.
pub fn fire_aboard(pen: &Pen<'_>, ship: ShipView) {
    let heat = ((ship.condition.hull_lost - 0.45) / 0.55).min(1.0) * (1.0 - 0.6 * ship.settled);
    if heat <= 0.0 || !pen.sees(ship.pose.position, 40.0) {
        return;
    }
    let source = ship.pose.to_map(vec2(0.0, 0.12 * pen.scenario.ship(ship.id).class.length));
    // These effects are seeded by her id and not her position, so they keep their shape as she
    // moves.
    let seed = ship.id.0 as f32;
    for puff in 0..6 {
        let life = (pen.clock.seconds * 0.3 + f32::from(puff) / 6.0).fract();
        let smoke = VisualEffect { pen, at: vec2(seed, 0.0), age: life * 5.0 };
        let centre = source + smoke.drift() + smoke.scatter(puff) * 3.0 * life;
        let colour = SOOT.gamma_multiply((0.25 + 0.4 * heat) * (1.0 - life));
        smoke.puff(centre, 2.0 + 5.0 * life, colour);
    }
    let fire = VisualEffect { pen, at: vec2(seed, 1.0), age: 0.0 };
    let flames = ((heat - 0.35) * 8.0) as u8;
    for flame in 0..flames {
        let flicker = 0.75 + 0.25 * (pen.clock.seconds * 9.0 + 2.4 * f32::from(flame)).sin();
        let root = source + ship.pose.turn(fire.scatter(flame) * vec2(1.4, 5.5));
        let to_tip = (pen.wind.downwind() + fire.scatter(flame) * 0.4) * 4.5 * flicker;
        fire.flame(root, to_tip, [EMBER, FLAME]);
    }
}

struct VisualEffect<'a> {
    pen: &'a Pen<'a>,
    /// Where it happens. The position also seeds its random scatter.
    at: Vec2,
    /// The seconds since it began.
    age: f32,
}

impl VisualEffect<'_> {
    /// Runs from 0 to 1 over the effect's first `seconds`, and is `None` after them.
    fn progress(&self, seconds: f32) -> Option<f32> {
        (self.age < seconds).then(|| self.age / seconds)
    }

    /// Gives a vector of up to unit length that is always the same for one particle of one effect.
    fn scatter(&self, particle: u8) -> Vec2 {
        let random = |salt: f32| random_at(self.at + vec2(f32::from(particle), salt));
        Heading::from_degrees(random(0.0) * 360.0).direction() * (0.35 + 0.65 * random(1.0))
    }

    fn disc(&self, centre: Vec2, radius: f32, colour: Color32) {
        self.pen.painter.circle_filled(self.pen.at(centre), radius * self.pen.zoom, colour);
    }

    /// Draws a disc that fades away at its rim.
    fn puff(&self, centre: Vec2, radius: f32, colour: Color32) {
        const SIDES: u32 = 9;
        let mut mesh = egui::Mesh::default();
        for side in 0..SIDES {
            let out =
                Heading::from_degrees(360.0 * side as f32 / SIDES as f32).direction() * radius;
            mesh.colored_vertex(self.pen.at(centre + out * 0.55), colour);
            mesh.colored_vertex(self.pen.at(centre + out * 1.3), Color32::TRANSPARENT);
            let inner = side * 2;
            let next_inner = (side + 1) % SIDES * 2;
            // Two triangles make this side's rim, and a third its share of the solid middle.
            mesh.add_triangle(inner, inner + 1, next_inner);
            mesh.add_triangle(next_inner, inner + 1, next_inner + 1);
            mesh.add_triangle(0, inner, next_inner);
        }
        self.pen.painter.add(mesh);
    }

    /// Draws a tongue of fire, with a smaller one of the second colour inside it.
    fn flame(&self, root: Vec2, to_tip: Vec2, colours: [Color32; 2]) {
        let pose = Pose { position: root, forward: to_tip.normalize_or(Vec2::X) };
        let outline = [vec2(0.0, 0.15), vec2(-0.26, -0.2), vec2(0.0, -1.0), vec2(0.26, -0.2)];
        for (colour, size) in colours.into_iter().zip([1.0, 0.6]) {
            let points = outline.map(|at| at * size * to_tip.length());
            self.pen.shape(pose, points, colour, Stroke::NONE);
        }
    }

    /// How far the wind has carried the effect's smoke.
    fn drift(&self) -> Vec2 {
        let wind = self.pen.wind;
        wind.downwind() * wind.speed.min(15.0) * 0.45 * self.age
    }

    fn broadside(&self, by: Thing, guns: u8, bearing: Heading) {
        let (length, beam) = match by {
            Thing::Ship(id) => {
                let class = &self.pen.scenario.ship(id).class;
                (class.length, class.beam)
            }
            _ => (8.0, 12.0),
        };
        let outward = bearing.direction();
        let most_guns = if self.pen.clock.low_quality { 4 } else { 12 };
        let guns = guns.min(most_guns);
        for gun in 0..guns {
            let from_middle = (f32::from(gun) + 0.5) / f32::from(guns) - 0.5;
            let muzzle =
                self.at + outward * beam * 0.6 + outward.perp() * length * 0.56 * from_middle;
            let scatter = self.scatter(gun);
            if let Some(life) = self.progress(AFTERMATH) {
                let billow = 1.0 - (1.0 - life).powi(5);
                // Each puff curls about its own middle as it rolls away.
                let curl = Vec2::from_angle(2.2 * self.age).rotate(scatter);
                let rolled = (outward * (9.0 + 5.0 * scatter.x) + curl * 3.2) * billow;
                let radius = 1.2 + 3.0 * billow + 2.5 * life;
                let colour = SMOKE.gamma_multiply(0.7 * (1.0 - life).powf(1.4));
                self.puff(muzzle + rolled + self.drift(), radius, colour);
            }
            if let Some(life) = self.progress(0.2 + 0.12 * scatter.length()) {
                self.flame(muzzle, outward * 13.0 * (1.0 - life * life), [FLAME, FLASH]);
            }
        }
    }

    fn splash(&self, size: f32) {
        let Some(life) = self.progress(0.9) else { return };
        let foam = Color32::WHITE.gamma_multiply(0.85 * (1.0 - life));
        let ripple = size * life.sqrt() * self.pen.zoom;
        self.pen.painter.circle_stroke(self.pen.at(self.at), ripple, (1.4, foam));
        let height = size * 4.0 * life * (1.0 - life);
        self.disc(self.at - vec2(0.0, height * 0.6), size * 0.3 * (1.0 - life), foam);
    }

    fn splinters(&self, reach: f32) {
        let Some(life) = self.progress(0.6) else { return };
        self.disc(self.at, reach * 0.3 * (1.0 - life * 3.0).max(0.0), FLAME);
        let count = if self.pen.clock.low_quality { 5 } else { 10 };
        let colour = SPLINTER.gamma_multiply(1.0 - life * life);
        for splinter in 0..count {
            let flown = self.scatter(splinter) * reach * life.sqrt();
            self.pen.line([self.at + flown * 0.72, self.at + flown], (1.6, colour));
        }
    }

    /// Pistols flash one after another, and their smoke hangs over the decks.
    fn melee(&self) {
        for pistol in 0..5 {
            let shot = Self { age: self.age - 0.1 * f32::from(pistol), ..*self };
            let place = self.at + self.scatter(pistol) * 7.0;
            if let Some(life) = shot.progress(1.0)
                && life > 0.0
            {
                let smoke = SMOKE.gamma_multiply(0.7 * (1.0 - life));
                self.puff(place + shot.drift(), 0.8 + 2.0 * life, smoke);
                self.disc(place, 1.1 * (1.0 - 7.0 * life).max(0.0), FLASH);
            }
        }
    }

    /// Rings in her new team's colour spread from a prize.
    fn capture_rings(&self, colour: Color32) {
        for seconds in [1.0, 1.6] {
            let Some(life) = self.progress(seconds) else { continue };
            let radius = (12.0 + 30.0 * life.sqrt()) * self.pen.zoom;
            let stroke = (4.0, colour.gamma_multiply(1.0 - life));
            self.pen.painter.circle_stroke(self.pen.at(self.at), radius, stroke);
        }
    }

    /// The shock ring runs out to the edge of the harm, and lingers there.
    fn blast(&self, radius: f32) {
        if let Some(life) = self.progress(1.3) {
            let reach = radius * self.pen.zoom * (1.0 - (1.0 - life).powi(6));
            let fill = FLAME.gamma_multiply(0.3 * (1.0 - life).powi(2));
            let rim = (1.5 + 4.0 * (1.0 - life), FLASH.gamma_multiply(1.0 - life * life));
            self.pen.painter.circle(self.pen.at(self.at), reach, fill, rim);
        }
        self.fireball(radius * 0.5);
    }

    fn fireball(&self, reach: f32) {
        const PUFFS_PER_LAYER: u8 = 7;
        let billow = 1.0 - (1.0 - self.age / AFTERMATH).powi(12);
        let draw_layer = |layer: u8, size: f32, colour: Color32, seconds: f32| {
            let Some(life) = self.progress(seconds) else { return };
            let radius = reach * size * (0.25 + 0.3 * billow);
            let colour = colour.gamma_multiply(0.75 * (1.0 - life * life).powi(2));
            for puff in layer * PUFFS_PER_LAYER..(layer + 1) * PUFFS_PER_LAYER {
                let offset = self.scatter(puff) * reach * size * 0.8 * billow;
                self.puff(self.at + offset + self.drift(), radius, colour);
            }
        };
        // The soot is outermost, and the fire within it burns out first.
        draw_layer(0, 1.0, SOOT, AFTERMATH);
        draw_layer(1, 0.75, EMBER, 1.1);
        draw_layer(2, 0.5, FLAME, 0.8);
        if let Some(life) = self.progress(0.25) {
            self.puff(self.at, reach * (0.5 + 0.5 * life), FLASH.gamma_multiply(1.0 - life));
        }
        self.splinters(2.2 * reach);
    }
}
