//! Smoke, spray and splinters. Each is worked out from an event and its age, so it needs no state,
//! plays backwards in a replay, and cannot touch the simulation.

use super::labels::Caption;
use super::pen::Pen;
use super::render_state::{AFTERMATH, Playing, ShipView};
use crate::app::chance::luck;
use crate::app::theme;
use crate::geometry::{Heading, Pose, Vec2, vec2};
use crate::report::words;
use crate::scenario::Thing;
use crate::sim::{Event, EventKind, Line};
use egui::{Align2, Color32, Stroke};

const SMOKE: Color32 = Color32::from_rgb(0xe6, 0xe2, 0xd8);
const SOOT: Color32 = Color32::from_rgb(0x34, 0x30, 0x2e);
const FLAME: Color32 = Color32::from_rgb(0xff, 0xb0, 0x3a);
const FLASH: Color32 = Color32::from_rgb(0xff, 0xf4, 0xc8);
const EMBER: Color32 = Color32::from_rgb(0xe8, 0x54, 0x1e);
const SPLINTER: Color32 = Color32::from_rgb(0xe8, 0xc0, 0x80);

/// A blow that costs less of a hull than this gets no number.
const TRIFLE: f32 = 0.015;

/// `seconds` runs from the start of the events' turn, and may be past its end.
pub fn draw(pen: &Pen<'_>, events: &[Event], seconds: f32) {
    let recent = |event: &&Event| {
        (0.0..AFTERMATH).contains(&(seconds - event.tick.seconds()))
            && pen.sees(event.position, blast_radius(pen, event).unwrap_or(0.0) + 80.0)
    };
    for event in events.iter().filter(recent).filter(|_| !pen.clock.reduced) {
        let effect = Effect { pen, at: event.position, age: seconds - event.tick.seconds() };
        match event.what {
            EventKind::Fire { by, guns, bearing, .. } => effect.broadside(by, guns, bearing),
            EventKind::Skip { .. } => effect.splash(3.2),
            EventKind::Sink { .. } | EventKind::KegDropped { .. } | EventKind::Touch { .. } => {
                effect.splash(2.2)
            }
            EventKind::Hit { damage, .. } => effect.splinters(if damage > 0.0 { 9.0 } else { 4.0 }),
            EventKind::Collision { speed, .. } => effect.splinters(speed.min(14.0)),
            EventKind::Explosion { .. } | EventKind::Burst { .. } => {
                blast_radius(pen, event).into_iter().for_each(|radius| effect.blast(radius))
            }
            EventKind::Parted { .. }
            | EventKind::Anchor { line: Line::Parted | Line::CastOff, .. }
            | EventKind::Grapple { .. } => effect.splinters(4.0),
            EventKind::Anchor { .. } => effect.splash(6.0),
            EventKind::Lobbed { .. } => effect.fireball(5.0),
            EventKind::Boarding { .. } => effect.melee(),
            EventKind::Captured { team, .. } => effect.cheer(theme::team(pen.scenario, team)),
            EventKind::Wrecked { .. } => effect.fireball(11.0),
            EventKind::Pickup { .. } => effect.splash(9.0),
            EventKind::Graze { .. }
            | EventKind::Blast { .. }
            | EventKind::Struck { .. }
            | EventKind::ZoneHeld { .. } => {}
        }
    }
}

/// One number rises for each broadside or blow, clear of the others.
pub fn numbers(pen: &Pen<'_>, Playing { tracks, events, seconds }: Playing<'_>) {
    /// Seconds for which one is shown.
    const SHOWN: f32 = 1.3;
    let mut written = Vec::<egui::Rect>::new();
    for (event, _) in words::gathered(events) {
        let shown =
            if matches!(event.what, EventKind::Captured { .. }) { AFTERMATH } else { SHOWN };
        let age = (seconds - event.tick.seconds()) / shown;
        let is_shown = (0.0..1.0).contains(&age) && pen.sees(event.position, 0.0);
        let rise = 16.0 + if pen.clock.reduced { 0.0 } else { 24.0 * age };
        let harms = event.what.harms().map(|(thing, share, _)| (thing, share, ""));
        let tolls = event
            .what
            .tolls()
            .map(|toll| (toll.of, toll.share, if toll.is_crew { " crew" } else { " rigging" }));
        let losses = harms.chain(tolls).filter(|harm| harm.1 >= TRIFLE);
        let losses =
            losses.map(|(thing, share, of)| (thing, format!("−{}{of}", words::per_cent(share))));
        let prize = if let EventKind::Captured { ship, .. } = event.what {
            Some((ship.into(), "Taken as a prize!".to_owned()))
        } else {
            None
        };
        for (thing, text) in losses.chain(prize).filter(|_| is_shown) {
            let caption = Caption::harm(&text, pen.harm(thing));
            // A blast or a collision costs several ships, and each has her own number.
            let victim = tracks.pose_at(thing, event.tick.seconds());
            let foot =
                pen.at(victim.map_or(event.position, |pose| pose.position)) - egui::vec2(0.0, rise);
            let mut rect = Align2::CENTER_BOTTOM.anchor_size(foot, caption.size(pen));
            while let Some(other) = written.iter().find(|other| other.intersects(rect)) {
                rect = rect.translate(egui::vec2(0.0, other.top() - rect.bottom() - 1.0));
            }
            caption.paint(&pen.faded((4.0 - 4.0 * age).min(1.0)), rect);
            written.push(rect);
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

/// Smoke from a ship that is badly hurt, and flame once she is nearly gone.
pub fn fire_aboard(pen: &Pen<'_>, look: ShipView) {
    let heat = ((look.condition.hull_lost - 0.45) / 0.55).min(1.0) * (1.0 - 0.6 * look.settled);
    if heat <= 0.0 || !pen.sees(look.pose.position, 40.0) {
        return;
    }
    let hearth = look.pose.to_map(vec2(0.0, 0.12 * pen.scenario.ship(look.id).class.length));
    for puff in 0..6 {
        let life = (pen.clock.seconds * 0.3 + f32::from(puff) / 6.0).fract();
        let effect = Effect { pen, at: vec2(look.id.0 as f32, 0.0), age: life * 5.0 };
        let centre = hearth + effect.drift() + effect.scatter(puff) * 3.0 * life;
        effect.puff(
            centre,
            2.0 + 5.0 * life,
            SOOT.gamma_multiply((0.25 + 0.4 * heat) * (1.0 - life)),
        );
    }
    let effect = Effect { pen, at: vec2(look.id.0 as f32, 1.0), age: 0.0 };
    for tongue in 0..((heat - 0.35) * 8.0) as u8 {
        let flicker = 0.75 + 0.25 * (pen.clock.seconds * 9.0 + 2.4 * f32::from(tongue)).sin();
        let root = hearth + look.pose.turn(effect.scatter(tongue) * vec2(1.4, 5.5));
        let way = (pen.wind.downwind() + effect.scatter(tongue) * 0.4) * 4.5 * flicker;
        effect.flame(root, way, [EMBER, FLAME]);
    }
}

struct Effect<'a> {
    pen: &'a Pen<'a>,
    at: Vec2,
    /// Seconds.
    age: f32,
}

impl Effect<'_> {
    /// From 0 to 1 over so many seconds, and then nothing.
    fn progress(&self, seconds: f32) -> Option<f32> {
        (self.age < seconds).then(|| self.age / seconds)
    }

    /// A vector of up to unit length that is always the same for one piece of one effect.
    fn scatter(&self, piece: u8) -> Vec2 {
        let chance = |salt: f32| luck(self.at + vec2(f32::from(piece), salt));
        Heading::from_degrees(chance(0.0) * 360.0).direction() * (0.35 + 0.65 * chance(1.0))
    }

    fn disc(&self, centre: Vec2, radius: f32, colour: Color32) {
        self.pen.painter.circle_filled(self.pen.at(centre), radius * self.pen.zoom, colour);
    }

    /// A disc that fades away at its rim.
    fn puff(&self, centre: Vec2, radius: f32, colour: Color32) {
        const SIDES: u32 = 9;
        let mut mesh = egui::Mesh::default();
        for side in 0..SIDES {
            let out =
                Heading::from_degrees(360.0 * side as f32 / SIDES as f32).direction() * radius;
            mesh.colored_vertex(self.pen.at(centre + out * 0.55), colour);
            mesh.colored_vertex(self.pen.at(centre + out * 1.3), Color32::TRANSPARENT);
            let [here, next] = [side * 2, (side + 1) % SIDES * 2];
            mesh.indices.extend([here, here + 1, next, next, here + 1, next + 1, 0, here, next]);
        }
        self.pen.painter.add(mesh);
    }

    /// A tongue of fire with a brighter heart.
    fn flame(&self, root: Vec2, way: Vec2, colours: [Color32; 2]) {
        let pose = Pose { position: root, forward: way.normalize_or(Vec2::X) };
        let outline = [vec2(0.0, 0.15), vec2(-0.26, -0.2), vec2(0.0, -1.0), vec2(0.26, -0.2)];
        for (colour, size) in colours.into_iter().zip([1.0, 0.6]) {
            self.pen.shape(pose, outline.map(|at| at * size * way.length()), colour, Stroke::NONE);
        }
    }

    fn drift(&self) -> Vec2 {
        let wind = self.pen.wind;
        wind.downwind() * wind.speed.min(15.0) * 0.45 * self.age
    }

    fn broadside(&self, by: Thing, guns: u8, bearing: Heading) {
        let (length, beam) = match by {
            Thing::Ship(id) => {
                (self.pen.scenario.ship(id).class.length, self.pen.scenario.ship(id).class.beam)
            }
            _ => (8.0, 12.0),
        };
        let (way, guns) =
            (bearing.direction(), guns.min(if self.pen.clock.sparing { 4 } else { 12 }));
        for gun in 0..guns {
            let muzzle = self.at
                + way * beam * 0.6
                + way.perp() * length * 0.56 * ((f32::from(gun) + 0.5) / f32::from(guns) - 0.5);
            if let Some(life) = self.progress(AFTERMATH) {
                let billow = 1.0 - (1.0 - life).powi(5);
                // Each puff curls about its own middle as it rolls away.
                let curl = Vec2::from_angle(2.2 * self.age).rotate(self.scatter(gun));
                let centre = muzzle
                    + (way * (9.0 + 5.0 * self.scatter(gun).x) + curl * 3.2) * billow
                    + self.drift();
                self.puff(
                    centre,
                    1.2 + 3.0 * billow + 2.5 * life,
                    SMOKE.gamma_multiply(0.7 * (1.0 - life).powf(1.4)),
                );
            }
            if let Some(life) = self.progress(0.2 + 0.12 * self.scatter(gun).length()) {
                self.flame(muzzle, way * 13.0 * (1.0 - life * life), [FLAME, FLASH]);
            }
        }
    }

    fn splash(&self, size: f32) {
        let Some(life) = self.progress(0.9) else { return };
        let foam = Color32::WHITE.gamma_multiply(0.85 * (1.0 - life));
        self.pen.painter.circle_stroke(
            self.pen.at(self.at),
            size * life.sqrt() * self.pen.zoom,
            (1.4, foam),
        );
        let height = size * 4.0 * life * (1.0 - life);
        self.disc(self.at - vec2(0.0, height * 0.6), size * 0.3 * (1.0 - life), foam);
    }

    fn splinters(&self, reach: f32) {
        let Some(life) = self.progress(0.6) else { return };
        self.disc(self.at, reach * 0.3 * (1.0 - life * 3.0).max(0.0), FLAME);
        for piece in 0..if self.pen.clock.sparing { 5 } else { 10 } {
            let flown = self.scatter(piece) * reach * life.sqrt();
            self.pen.line(
                [self.at + flown * 0.72, self.at + flown],
                (1.6, SPLINTER.gamma_multiply(1.0 - life * life)),
            );
        }
    }

    /// Pistols flash, and their smoke hangs over the decks.
    fn melee(&self) {
        for piece in 0..5 {
            let shot = Self { age: self.age - 0.1 * f32::from(piece), ..*self };
            let place = self.at + self.scatter(piece) * 7.0;
            if let Some(life) = shot.progress(1.0).filter(|&life| life > 0.0) {
                self.puff(
                    place + shot.drift(),
                    0.8 + 2.0 * life,
                    SMOKE.gamma_multiply(0.7 * (1.0 - life)),
                );
                self.disc(place, 1.1 * (1.0 - 7.0 * life).max(0.0), FLASH);
            }
        }
    }

    /// Rings of her new colours spread from a prize.
    fn cheer(&self, colour: Color32) {
        for life in [1.0, 1.6].into_iter().filter_map(|seconds| self.progress(seconds)) {
            self.pen.painter.circle_stroke(
                self.pen.at(self.at),
                (12.0 + 30.0 * life.sqrt()) * self.pen.zoom,
                (4.0, colour.gamma_multiply(1.0 - life)),
            );
        }
    }

    /// The shock ring runs out to the edge of the harm, and lingers there.
    fn blast(&self, radius: f32) {
        if let Some(life) = self.progress(1.3) {
            let (centre, reach) =
                (self.pen.at(self.at), radius * self.pen.zoom * (1.0 - (1.0 - life).powi(6)));
            let (fill, rim) = (
                FLAME.gamma_multiply(0.3 * (1.0 - life).powi(2)),
                FLASH.gamma_multiply(1.0 - life * life),
            );
            self.pen.painter.circle(centre, reach, fill, (1.5 + 4.0 * (1.0 - life), rim));
        }
        self.fireball(radius * 0.5);
    }

    fn fireball(&self, reach: f32) {
        let life = self.age / AFTERMATH;
        let billow = 1.0 - (1.0 - life).powi(12);
        // Soot outside, and fire within that burns out first.
        for (first, size, colour, lasts) in
            [(0, 1.0, SOOT, AFTERMATH), (7, 0.75, EMBER, 1.1), (14, 0.5, FLAME, 0.8)]
        {
            let Some(life) = self.progress(lasts) else { continue };
            for piece in first..first + 7 {
                let centre =
                    self.at + self.scatter(piece) * reach * size * 0.8 * billow + self.drift();
                self.puff(
                    centre,
                    reach * size * (0.25 + 0.3 * billow),
                    colour.gamma_multiply(0.75 * (1.0 - life * life).powi(2)),
                );
            }
        }
        if let Some(life) = self.progress(0.25) {
            self.puff(self.at, reach * (0.5 + 0.5 * life), FLASH.gamma_multiply(1.0 - life));
        }
        self.splinters(2.2 * reach);
    }
}
