//! The controls for whatever is selected.

use super::{collisions, form, map_form};
use crate::app::widgets::{self, Button};
use crate::editor::{Document, Item};
use crate::geometry::{Pose, Vec2};
use crate::map::{BodyEntry, Island, MapFile, Mobility, Pickup, Role, ShapeEntry, ShipEntry};
use crate::rules::Rules;
use crate::scenario::Scenario;
use crate::text::names;
use egui::Ui;
use indexmap::IndexSet;

pub struct Inspector<'a> {
    pub document: &'a mut Document,
    pub scenario: &'a Scenario,
    /// Whether the item has only just been made, so that its words are wanted at once.
    pub is_new: bool,
}

impl Inspector<'_> {
    /// Gives the item, whose place in its list may have changed.
    pub fn show(&mut self, ui: &mut Ui, item: Item) -> Item {
        let (map, scenario) = (self.document.map().clone(), self.scenario);
        if let Some(id) = item.id(&map) {
            form::checked(ui, "Name", id, |typed| {
                self.document.change(|map| item.rename(map, typed))
            });
        }
        if let Some(was) = item.heading(&map) {
            let mut heading = was;
            if form::heading(ui, "Heading", &mut heading) {
                self.document.change(|map| item.turn(map, heading.degrees() - was.degrees()));
            }
        }
        match item {
            Item::Ship(index) => {
                let mut team = map.ships[index].team.clone();
                if form::name(ui, "Team", &mut team, teams(&map).iter().map(String::as_str)) {
                    return self.document.change(|map| item.enlist(map, &team));
                }
                self.edit(
                    &map.ships[index],
                    |map| &mut map.ships[index],
                    |entry| ship(ui, entry, scenario),
                );
            }
            Item::Body(index) => {
                self.show_extent(ui, item, &map);
                self.edit(
                    &map.bodies[index],
                    |map| &mut map.bodies[index],
                    |entry| body(ui, entry, &map, scenario),
                );
            }
            Item::Island(index) => {
                widgets::note(
                    ui,
                    "Drag it to move it. The helm's keys turn it, and Reshape pulls its shore.",
                );
                self.edit(
                    &map.islands[index],
                    |map| &mut map.islands[index],
                    |entry| ground(ui, entry, scenario),
                );
            }
            Item::Label(index) => {
                let is_new = self.is_new;
                self.edit(
                    &map.labels[index].text,
                    |map| &mut map.labels[index].text,
                    |text| {
                        let response = form::text(ui, "Words", text);
                        if is_new {
                            widgets::type_over(ui, &response, text);
                        }
                    },
                );
            }
            Item::Goal => map_form::goal(ui, self.document),
        }
        item
    }

    /// Shows controls for a copy, and puts that in the map only if they change it.
    fn edit<T: Clone + PartialEq>(
        &mut self,
        now: &T,
        place: impl FnOnce(&mut MapFile) -> &mut T,
        controls: impl FnOnce(&mut T),
    ) {
        let mut copy = now.clone();
        controls(&mut copy);
        if copy != *now {
            self.document.change(|map| *place(map) = copy);
        }
    }

    /// A body's size, and the length of its rope. A link of a boom has neither.
    fn show_extent(&mut self, ui: &mut Ui, item: Item, map: &MapFile) {
        let joints = item.group(map).joints(map);
        let across =
            item.reach(map).map(|reach| (20.0 * reach).round() / 10.0).filter(|_| joints.len() < 2);
        if let Some(mut across) = across
            && form::number(ui, "Across", &mut across, 2.0..=4000.0, " m")
        {
            self.document.change(|map| item.set_reach(map, across / 2.0));
        }
        if let (Some(&index), 1) = (joints.first(), joints.len())
            && let Some(mut length) = map.joints[index].length
            && form::number(ui, "Rope", &mut length, 1.0..=500.0, " m")
        {
            self.document.change(|map| map.joints[index].length = Some(length));
        }
    }
}

/// The classes that sail.
pub fn classes(scenario: &Scenario) -> impl Iterator<Item = &str> {
    scenario.classes.names().filter(|name| *name != Rules::FORT)
}

/// The material and height of land.
pub fn ground(ui: &mut Ui, island: &mut Island, scenario: &Scenario) {
    form::name_or(
        ui,
        "Material",
        &mut island.material,
        &scenario.rules.sailing.land_material,
        materials(scenario),
    );
    form::height(ui, &mut island.height);
}

fn materials(scenario: &Scenario) -> impl Iterator<Item = &str> {
    let known: IndexSet<_> =
        scenario.rules.materials.keys().chain(scenario.map.materials.keys()).collect();
    known.into_iter().map(String::as_str)
}

/// The map's teams, and some to spare.
fn teams(map: &MapFile) -> Vec<String> {
    let used = map.ships.iter().map(|ship| ship.team.clone());
    let (mut seen, spare) = (IndexSet::new(), ["yellow", "green"].map(str::to_owned));
    map.sides()
        .into_iter()
        .chain(used)
        .chain(spare)
        .filter(|team| seen.insert(names::folded(team)))
        .collect()
}

fn ship(ui: &mut Ui, ship: &mut ShipEntry, scenario: &Scenario) {
    form::name(ui, "Class", &mut ship.class, classes(scenario));
    form::tick(ui, "Under way", &mut ship.under_way);
    form::optional(ui, "Hull", &mut ship.hull, 100.0, 1.0..=100.0, "%");
    form::optional(ui, "Rigging", &mut ship.rigging, 100.0, 0.0..=100.0, "%");
    form::optional(ui, "Crew", &mut ship.crew, 100.0, 0.0..=100.0, "%");
    widgets::note(
        ui,
        "Right-click the water to try a course, and with Shift to go on from there. Each bead is a turn.",
    );
    if let Some(class) = scenario.classes.get(&ship.class) {
        let mut filter = ship.filter.unwrap_or(class.filter);
        collisions::show(ui, &scenario.rules, &mut ship.collider, &class.collider, &mut filter);
        if filter != ship.filter.unwrap_or(class.filter) {
            ship.filter = (filter != class.filter).then_some(filter);
        }
    }
}

fn body(ui: &mut Ui, body: &mut BodyEntry, map: &MapFile, scenario: &Scenario) {
    if let Some(fort) = &mut body.fort {
        form::name(ui, "Team", &mut fort.team, teams(map).iter().map(String::as_str));
        form::name_or(ui, "Guns of a", &mut fort.class, Rules::FORT, scenario.classes.names());
    }
    if let Some(pickup) = &mut body.pickup {
        form::pick(
            ui,
            "Stores",
            pickup,
            &[(Pickup::Repair, "mend her hull"), (Pickup::Reload, "reload her guns")],
        );
    }
    if let Some(charge) = &mut body.charge {
        form::number(ui, "Damage", &mut charge.damage, 0.0..=10_000.0, "");
        form::number(ui, "Blast", &mut charge.radius, 1.0..=500.0, " m");
    }
    if let Some(route) = &mut body.route {
        form::number(ui, "Speed", &mut route.speed, 0.1..=30.0, " m/s");
        form::row(ui, "Beat", |ui| {
            // It ends where the body starts, so points are added and taken before that.
            let last = route.points.len().saturating_sub(1);
            if Button::small("Add a point").fit().show(ui) {
                let [from, to] = [last.saturating_sub(1), last]
                    .map(|at| route.points.get(at).copied().unwrap_or(body.position));
                route.points.insert(
                    last,
                    (from.midpoint(to) + (to - from).normalize_or(Vec2::X).perp() * 40.0).round(),
                );
            }
            if last > 1 && Button::small("Fewer").fit().show(ui) {
                route.points.remove(last - 1);
            }
        });
    } else {
        let motions = [
            (Mobility::Static, "fixed"),
            (Mobility::Dynamic, "drifts"),
            (Mobility::Kinematic, "never yields"),
        ];
        form::pick(ui, "Motion", &mut body.motion, &motions);
        if body.motion != Mobility::Static {
            form::velocity(ui, "Drift", &mut body.velocity);
            form::number(ui, "Spin", &mut body.spin_deg, -360.0..=360.0, "°/s");
        }
    }
    let id = ui.make_persistent_id("shape");
    let mut place =
        ui.data(|data| data.get_temp(id)).unwrap_or(1_usize).clamp(1, body.shapes.len().max(1));
    if body.shapes.len() > 1 {
        form::number(
            ui,
            "Shape",
            &mut place,
            1..=body.shapes.len(),
            &format!(" of {}", body.shapes.len()),
        );
        ui.data_mut(|data| _ = data.insert_temp(id, place));
    }
    let pose = Pose::new(Vec2::ZERO, body.heading);
    let Some(entry) = body.shapes.get_mut(place - 1) else { return };
    shape(ui, entry, pose, scenario);
    let usual = if body.pickup.is_some() { "crate" } else { "solid" };
    collisions::show(ui, &scenario.rules, &mut body.collider, usual, &mut entry.filter);
}

/// `pose` turns the body's own directions into the map's.
fn shape(ui: &mut Ui, shape: &mut ShapeEntry, pose: Pose, scenario: &Scenario) {
    let sailing = &scenario.rules.sailing;
    match (shape.role, &mut shape.current) {
        (Role::Fluid, Some(current)) => {
            let mut on_map = pose.turn(*current);
            form::velocity(ui, "Current", &mut on_map);
            if on_map != pose.turn(*current) {
                *current = (pose.to_local(on_map) * 1000.0).round() / 1000.0 + 0.0;
            }
        }
        (Role::Fluid, None) => {
            form::optional(ui, "Drag", &mut shape.drag, sailing.fluid_drag, 0.0..=60.0, "")
        }
        _ => {
            form::name_or(
                ui,
                "Material",
                &mut shape.material,
                &sailing.body_material,
                materials(scenario),
            );
            form::height(ui, &mut shape.height);
        }
    }
}
