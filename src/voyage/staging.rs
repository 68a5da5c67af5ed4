//! Making a battle from an offer and the fleet as it is.

use super::edition::Edition;
use super::fight::{ENEMY, EnemyFort, FightGoal, FightPlan, FightSide};
use super::hazards;
use super::lineup::Lineup;
use super::random::{Purpose, random_for, shuffled};
use super::route::BattleOffer;
use super::second_aim;
use super::siting::{Site, SiteNeeds};
use super::state::Voyage;
use crate::ai::ComputerPlayers;
use crate::game::Game;
use crate::geometry::{Bounds, Coast, Heading, Pose, Vec2};
use crate::import::atlas::{self, AtlasRequest};
use crate::map::{BodyEntry, GoalEntry, GoalKind, MapFile, ShipEntry};
use crate::scenario::compile;
use crate::text::{Check, Checked, ValidationError};
use rand::RngExt;
use rand_pcg::Pcg32;

/// The map has the first of these widths, in metres, on which the fight fits.
const WIDTHS: [f32; 4] = [1200.0, 1700.0, 2400.0, 3600.0];
/// Shores show no detail that is finer than so many metres, so that skerries do not decide a fight.
const GRAIN: f32 = 5.0;
/// The radius of a goal's ring, in metres.
const RING_RADIUS: f32 = 45.0;
/// A fort is moved to a shore that is within this many metres of its place.
const FORT_MOVE: f32 = 60.0;
/// A map of open water has this many metres to spare round the fight.
const OPEN_WATER_MARGIN: f32 = 300.0;

#[derive(Clone, Copy)]
pub enum Location {
    Coast,
    /// There is no land in sight, so any fight has room.
    OpenWater,
}

/// A map that is being filled in, and where the fight lies on it.
struct Battlefield {
    map: MapFile,
    coast: Coast,
    site: Site,
}

impl Voyage {
    /// The battle that a choice at this stage gives, before its first turn. So that no voyage is
    /// stranded, a fight that has no room on its coast is fought on open water, and one that cannot
    /// be laid out at all gives way to a plain one.
    pub fn battle(&self, choice: usize) -> Checked<Game> {
        let stage = self.stage();
        let offer = &self.route[stage][choice];
        let lay_out_anywhere = |fight: &FightPlan| {
            self.lay_out(stage, choice, fight, Location::Coast)
                .or_else(|_| self.lay_out(stage, choice, fight, Location::OpenWater))
        };
        lay_out_anywhere(&self.sea.fights[&offer.fight])
            .or_else(|_| lay_out_anywhere(&FightPlan::fallback()))
            .of(offer.title())
    }

    /// The battle that one of the route's offers gives with this fight's plan.
    pub(super) fn lay_out(
        &self,
        stage: usize,
        choice: usize,
        fight: &FightPlan,
        location: Location,
    ) -> Checked<Game> {
        let offer = &self.route[stage][choice];
        let random = &mut random_for(self.seed, Purpose::Battle { stage, choice });
        let wind = shuffled(&self.sea.winds, random)[0].clone();
        let Lineup { ships, designs, mut named } =
            self.line_up(fight, self.opposition(stage, choice), random)?;
        let mut field = match location {
            Location::Coast => Battlefield::on_coast(offer, fight, &ships, wind.from, random)?,
            Location::OpenWater => Battlefield::on_open_water(fight, &ships, wind.from),
        };

        field.add_ships(ships);
        for fort in &fight.forts {
            let class = self.class("battery").ok().map(|class| class.name.clone());
            let id = field.add_fort(fort, class);
            if fort.is_named {
                named = Some(id);
            }
        }
        if let Some(goal) = &fight.goal {
            field.set_goal(goal, named);
        }
        let Battlefield { mut map, coast, .. } = field;
        hazards::scatter(&self.sea.hazards, &mut map, &coast, random);

        map.name = offer.title();
        map.description = fight.briefing.clone();
        map.wind = wind;
        map.turn_limit = fight.turn_limit;
        map.classes = self.sea.own_classes();
        for design in &designs {
            map.add_design(design);
        }
        if offer.bonus > 0 {
            map.second_aim = second_aim::choose(&map, random);
        }
        let seed = random.random::<u32>().into();
        let mut computer = ComputerPlayers::one(ENEMY, self.enemy_level(stage), seed);
        if self.edition == Edition::OpenOrders {
            computer = computer.opened();
        }
        Ok(Game { computer: Some(computer), ..Game::new(compile(map, self.edition.rules())?) })
    }
}

impl Battlefield {
    /// The fight lies in the middle of an empty sea, across the wind.
    fn on_open_water(fight: &FightPlan, ships: &[ShipEntry], wind: Heading) -> Self {
        let ships = ships.iter().map(|ship| ship.position);
        let forts = fight.forts.iter().map(|fort| fort.at);
        let places = ships.chain(forts).chain(fight.ring_centre());
        let furthest = places.map(Vec2::length).fold(0.0, f32::max);
        let middle = Vec2::splat(furthest.round() + OPEN_WATER_MARGIN);
        let map = MapFile::open_sea(String::new(), 2.0 * middle);
        let coast = Coast::new(&[], Bounds::of_size(map.size));
        Self { map, coast, site: Site::at(Pose::new(middle, wind.turned(90.0))) }
    }

    /// The map is the offer's coast, at the least scale on which the fight fits. At the worst, the
    /// fight's forts stand in the sea.
    fn on_coast(
        offer: &BattleOffer,
        fight: &FightPlan,
        ships: &[ShipEntry],
        wind: Heading,
        random: &mut Pcg32,
    ) -> Checked<Self> {
        let ring = fight.ring_centre();
        let under_way = ships.iter().filter(|ship| ship.under_way);
        let mut needs = SiteNeeds {
            under_way: under_way.map(|ship| (ship.position, ship.heading)).collect(),
            afloat: ships.iter().map(|ship| ship.position).chain(ring).collect(),
            ways: fight.ways(),
            ashore: fight.forts.iter().map(|fort| fort.at).collect(),
        };
        if let Some(field) = Self::at_least_scale(offer, &needs, wind, random) {
            return Ok(field);
        }
        needs.ashore.clear();
        Self::at_least_scale(offer, &needs, wind, random).ok_or_else(|| {
            ValidationError::new(format!(
                "there is no room off {} for \"{}\"; make its plan smaller",
                offer.town, offer.fight
            ))
        })
    }

    fn at_least_scale(
        offer: &BattleOffer,
        needs: &SiteNeeds,
        wind: Heading,
        random: &mut Pcg32,
    ) -> Option<Self> {
        let frame = atlas::coast_around(offer.at)?;
        let town =
            atlas::towns_within(frame).map(|(town, _)| town).find(|town| town.name == offer.town);
        for width in WIDTHS {
            let map = atlas::chart(&AtlasRequest { town, ..AtlasRequest::of(frame) }, width, GRAIN);
            let coast = atlas::coast_of(&map);
            if let Some(site) = Site::find(needs, &coast, map.size, wind, random) {
                return Some(Self { map, coast, site });
            }
        }
        None
    }

    /// Moves the ships from the fight's own frame on to the map.
    fn add_ships(&mut self, mut ships: Vec<ShipEntry>) {
        for ship in &mut ships {
            ship.position = self.site.place(ship.position);
            ship.heading = self.site.heading(ship.heading);
        }
        self.map.ships = ships;
    }

    /// Gives the new fort's id.
    fn add_fort(&mut self, plan: &EnemyFort, class: Option<String>) -> String {
        let wanted = self.site.place(plan.at);
        let shore = self.coast.nearest_shore(wanted);
        let position = shore.filter(|shore| shore.distance(wanted) < FORT_MOVE).unwrap_or(wanted);
        let mut body = BodyEntry::fort(&FightSide::Enemy.team());
        if let Some(fort) = &mut body.fort {
            fort.class = class;
        }
        let id = self.map.free_id("battery");
        self.map.bodies.push(BodyEntry { id: id.clone(), position: position.round(), ..body });
        id
    }

    /// `named` is the id of the ship or fort that the goal is about. Without one, a goal of the
    /// player's is about the ship that leads her fleet.
    fn set_goal(&mut self, goal: &FightGoal, named: Option<String>) {
        let ship = if matches!(goal.kind, GoalKind::Hold | GoalKind::Survive) {
            None
        } else if named.is_none() && goal.side == FightSide::Ours {
            Some(self.map.ships[0].id.clone())
        } else {
            named
        };
        self.map.goal = Some(GoalEntry {
            kind: goal.kind,
            center: goal.at.map(|at| self.site.place(at)),
            radius: goal.at.is_some().then_some(RING_RADIUS),
            turns: goal.turns,
            team: (goal.kind != GoalKind::Hold).then(|| goal.side.team()),
            ship,
        });
    }
}
