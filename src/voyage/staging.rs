//! From an offer and the fleet as it is to a battle.

use super::fight::{Fight, Group, Side};
use super::route::{Offer, at_stage, chance, shuffled};
use super::siting::{Plan, Site};
use super::state::{Voyage, unused};
use crate::ai::ComputerPlayers;
use crate::fleets::FIRST_RUN;
use crate::game::Game;
use crate::geometry::{Bounds, Coast, Heading, Pose, Vec2, vec2};
use crate::import::atlas::{self, Request};
use crate::map::{BodyEntry, GoalEntry, GoalKind, Island, MapFile, ShipEntry};
use crate::rules::Rules;
use crate::scenario::{TeamId, compile};
use crate::text::{Check, Checked, ValidationError, names};
use rand::RngExt;
use rand_pcg::Pcg32;

/// Metres across the map. The first on which the fight fits is taken.
const WIDTHS: [f32; 4] = [1200.0, 1700.0, 2400.0, 3600.0];
/// Metres between ships in line abreast, and the radius of a goal's ring.
const ABREAST: f32 = 52.0;
const RING: f32 = 45.0;
const MOST_IN_A_GROUP: usize = 4;

/// The ships of a fight, placed in its own frame.
struct Muster {
    ships: Vec<ShipEntry>,
    /// The id of whatever the goal is about.
    named: Option<String>,
    /// Where each group's middle is.
    middles: Vec<Vec2>,
}

#[derive(Clone, Copy)]
pub enum Location {
    Coast,
    /// With no land in sight, where any plan has room.
    OpenWater,
}

impl Voyage {
    /// The battle that a choice at this stage gives, before its first turn. So that no voyage is
    /// stranded, a fight that has no room on its coast is fought on open water, and one that cannot
    /// be laid out at all gives way to a plain one.
    pub fn battle(&self, choice: usize) -> Checked<Game> {
        let (stage, offer) = (self.stage(), &self.route[self.stage()][choice]);
        let anywhere = |fight: &Fight| {
            self.lay_out(stage, choice, fight, Location::Coast)
                .or_else(|_| self.lay_out(stage, choice, fight, Location::OpenWater))
        };
        anywhere(&self.sea.fights[&offer.fight])
            .or_else(|_| anywhere(&Fight::plain()))
            .of(offer.title())
    }

    /// The battle that one of the route's offers gives with this fight's plan.
    pub(super) fn lay_out(
        &self,
        stage: usize,
        choice: usize,
        fight: &Fight,
        location: Location,
    ) -> Checked<Game> {
        let (offer, random) =
            (&self.route[stage][choice], &mut chance(self.seed, [2, stage, choice]));
        let wind = shuffled(&self.sea.winds, random)[0].clone();
        let muster = self.muster(self.enemy_strength(stage, choice), fight, random)?;
        let (mut map, coast, site) = match location {
            Location::Coast => site(offer, fight, &muster, wind.from, random)?,
            Location::OpenWater => open_site(fight, &muster, wind.from),
        };
        let Muster { ships, mut named, .. } = muster;
        let placed = |ship: ShipEntry| ShipEntry {
            position: site.place(ship.position),
            heading: site.heading(ship.heading),
            ..ship
        };
        map.ships = ships.into_iter().map(placed).collect();
        for emplacement in &fight.forts {
            let (wanted, id) = (site.place(emplacement.at), map.free_id("battery"));
            let shore = coast.nearest_shore(wanted).filter(|shore| shore.distance(wanted) < 60.0);
            let mut fort = BodyEntry::fort(&Side::Enemy.team());
            fort.fort.iter_mut().for_each(|fort| {
                fort.class = self.class("battery").ok().map(|class| class.name.clone())
            });
            named = emplacement.is_named.then(|| id.clone()).or(named);
            map.bodies.push(BodyEntry { id, position: shore.unwrap_or(wanted).round(), ..fort });
        }
        map.goal = fight.goal.as_ref().map(|aim| GoalEntry {
            kind: aim.kind,
            center: aim.at.map(|at| site.place(at)),
            radius: aim.at.map(|_| RING),
            turns: aim.turns,
            team: (aim.kind != GoalKind::Hold).then(|| aim.side.team()),
            ship: match aim.kind {
                GoalKind::Hold | GoalKind::Survive => None,
                _ => named.or((aim.side == Side::Ours).then(|| map.ships[0].id.clone())),
            },
        });
        self.strew_hazards(&mut map, &coast, random);
        (map.name, map.description) = (offer.title(), fight.briefing.clone());
        (map.wind, map.turn_limit) = (wind, fight.turn_limit);
        map.classes = self.sea.terms.classes.clone();
        for ship in self.fleet.iter().filter(|ship| !ship.refits.is_empty()) {
            map.add_design(&self.design(ship)?);
        }
        let captains = self.sea.terms.difficulties[self.difficulty as usize].captains;
        let computer = ComputerPlayers::one(
            TeamId(1),
            captains[usize::from(3 * stage >= self.route.len())],
            random.random::<u32>().into(),
        );
        Ok(Game { computer: Some(computer), ..Game::new(compile(map, Rules::shipped())?) })
    }

    /// What the enemy's ships cost together in an even action.
    pub(super) fn enemy_strength(&self, stage: usize, choice: usize) -> f32 {
        let terms = &self.sea.terms;
        at_stage(terms.enemy, stage, &self.sea)
            * terms.dangers[self.route[stage][choice].danger].enemy
            * terms.difficulties[self.difficulty as usize].enemy
    }

    fn muster(&self, strength: f32, fight: &Fight, random: &mut Pcg32) -> Checked<Muster> {
        let share = |percent: u8| (percent < 100).then_some(f32::from(percent));
        let ours = self.fleet.iter().map(|ship| ShipEntry {
            id: ship.name.clone(),
            class: ship.rating(),
            hull: share(ship.hull),
            rigging: share(ship.rigging),
            crew: share(ship.crew),
            ..ShipEntry::default()
        });
        let flag = Group { side: Side::Ours, heading: fight.heading, ..Group::default() };
        let mut muster =
            Muster { ships: abreast(ours.collect(), &flag), named: None, middles: Vec::new() };
        let list = shuffled(&self.sea.names, random);
        for group in &fight.groups {
            let classes = match &group.class {
                Some(class) => vec![(class.clone(), group.hull)],
                None => self.squadron(group.share * strength, random)?,
            };
            let ship = |(class, hull)| ShipEntry {
                class,
                hull,
                rigging: group.rigging,
                crew: group.crew,
                ..ShipEntry::default()
            };
            for mut ship in abreast(classes.into_iter().map(ship).collect(), group) {
                let is_taken = |name: &str| {
                    self.has_had(name)
                        || muster.ships.iter().any(|ship| names::same(&ship.id, name))
                };
                ship.id = if fight.is_last && group.is_named {
                    unused(&[&self.sea.flagship], is_taken)
                } else {
                    unused(&list, is_taken)
                };
                muster.named = muster.named.take().or(group.is_named.then(|| ship.id.clone()));
                muster.ships.push(ship);
            }
            muster.middles.push(group.at);
        }
        Ok(muster)
    }

    /// Classes that cost about so much together. The last may be a damaged ship, to make up the sum.
    fn squadron(&self, mut budget: f32, random: &mut Pcg32) -> Checked<Vec<(String, Option<f32>)>> {
        let classes =
            self.sea.ships.iter().map(|name| self.class(name)).collect::<Checked<Vec<_>>>()?;
        let mut ships = Vec::new();
        while ships.len() < MOST_IN_A_GROUP {
            // Small craft are passed over where too few could be sent to make up the strength.
            let least = budget / (MOST_IN_A_GROUP - ships.len()) as f32;
            let mut order = shuffled(&classes, random);
            order.sort_by_key(|class| (class.cost * 0.75 > budget, class.cost < least));
            let cheapest = classes.iter().min_by(|a, b| a.cost.total_cmp(&b.cost));
            let Some(class) =
                order.first().copied().filter(|class| class.cost * 0.75 <= budget).or(cheapest)
            else {
                break;
            };
            if budget < 0.45 * class.cost && !ships.is_empty() {
                break;
            }
            let hull = (100.0 * budget / class.cost).round().max(40.0);
            ships.push((class.name.clone(), (hull < 100.0).then_some(hull)));
            budget -= class.cost;
        }
        Ok(ships)
    }

    /// Round about the fight, but clear of every ship and her first turn's way, of the goal and of each other.
    fn strew_hazards(&self, map: &mut MapFile, coast: &Coast, random: &mut Pcg32) {
        let ring = map.goal.as_ref().and_then(|goal| goal.center);
        let mut taken: Vec<_> = map.ships.iter().map(|ship| ship.position).chain(ring).collect();
        let under_way = map.ships.iter().filter(|ship| ship.under_way);
        let ahead: Vec<_> =
            under_way.map(|ship| ship.position + ship.heading.direction() * FIRST_RUN).collect();
        let (fight, waters) =
            (Bounds::around(taken.clone()).grown(110.0), Bounds::of_size(map.size).grown(-30.0));
        for hazard in self
            .sea
            .hazards
            .iter()
            .flat_map(|hazard| std::iter::repeat_n(hazard, hazard.count.into()))
            .take(100)
        {
            let is_clear = |&at: &Vec2| {
                let is_afloat = !coast.is_land(at)
                    && coast.nearest_shore(at).is_none_or(|shore| shore.distance(at) > 35.0);
                waters.contains(at)
                    && is_afloat
                    && taken.iter().chain(&ahead).all(|other| other.distance(at) > 85.0)
            };
            let mut places = (0..40).map(|_| {
                (fight.min + vec2(random.random(), random.random()) * fight.size()).round()
            });
            let Some(position) = places.find(is_clear) else { continue };
            let heading = Heading::from_degrees(random.random_range(0.0_f32..360.0).round());
            map.bodies.push(BodyEntry {
                id: map.free_id(&hazard.body.id),
                position,
                heading,
                ..hazard.body.clone()
            });
            taken.push(position);
        }
    }
}

fn abreast(mut ships: Vec<ShipEntry>, group: &Group) -> Vec<ShipEntry> {
    // In a fight's frame x is ahead, so a heading's own starboard is this.
    let Vec2 { x: sin, y: up } = group.heading.direction();
    let middle = (ships.len() as f32 - 1.0) / 2.0;
    for (place, ship) in ships.iter_mut().enumerate() {
        ship.position = group.at + vec2(-sin, -up) * ABREAST * (place as f32 - middle);
        (ship.team, ship.heading, ship.under_way) =
            (group.side.team(), group.heading, !group.is_moored);
    }
    ships
}

/// The middle of an empty sea, across the wind.
fn open_site(fight: &Fight, muster: &Muster, wind: Heading) -> (MapFile, Coast, Site) {
    const MARGIN: f32 = 300.0;
    let ships = muster.ships.iter().map(|ship| ship.position);
    let forts = fight.forts.iter().map(|fort| fort.at);
    let places = ships.chain(forts).chain(fight.goal.as_ref().and_then(|aim| aim.at));
    let middle = Vec2::splat(places.map(Vec2::length).fold(0.0, f32::max).round() + MARGIN);
    let map = MapFile::open_sea(String::new(), 2.0 * middle);
    let coast = Coast::new(&[], Bounds::of_size(map.size));
    (map, coast, Site::at(Pose::new(middle, wind.turned(90.0))))
}

/// The offer's coast, at the least scale on which the fight fits. At the worst its forts stand in the sea.
fn site(
    offer: &Offer,
    fight: &Fight,
    muster: &Muster,
    wind: Heading,
    random: &mut Pcg32,
) -> Checked<(MapFile, Coast, Site)> {
    let ring = fight.goal.as_ref().and_then(|aim| aim.at);
    let under_way = muster.ships.iter().filter(|ship| ship.under_way);
    let plan = Plan {
        under_way: under_way.map(|ship| (ship.position, ship.heading)).collect(),
        afloat: muster.ships.iter().map(|ship| ship.position).chain(ring).collect(),
        in_sight: muster.middles.iter().copied().chain(ring).collect(),
        ashore: fight.forts.iter().map(|fort| fort.at).collect(),
    };
    let no_room = || {
        ValidationError::new(format!(
            "there is no room off {} for \"{}\"; make its plan smaller",
            offer.town, offer.fight
        ))
    };
    let frame = atlas::around(offer.at).ok_or_else(no_room)?;
    let town =
        atlas::towns_within(frame).map(|(town, _)| town).find(|town| town.name == offer.town);
    let mut tries =
        [true, false].into_iter().flat_map(|needs_shore| WIDTHS.map(|width| (needs_shore, width)));
    let found = tries.find_map(|(needs_shore, width)| {
        let map = atlas::chart(&Request { town, ..Request::of(frame) }, width);
        let coast = Coast::new(
            &Vec::from_iter(map.islands.iter().flat_map(Island::regions)),
            Bounds::of_size(map.size).grown(10.0),
        );
        let site = Site::find(&plan, &coast, map.size, wind, needs_shore, random)?;
        Some((map, coast, site))
    });
    found.ok_or_else(no_room)
}
