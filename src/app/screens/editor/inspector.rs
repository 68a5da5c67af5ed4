//! The controls for whatever is selected.

use super::editor_command::EditorCommand;
use super::ship_form::ShipForm;
use super::{collisions, form, labels, map_form};
use crate::app::widgets::{self, Button};
use crate::editor::{Item, ItemSet, MapDocument};
use crate::geometry::{Pose, Vec2};
use crate::map::{BodyEntry, Island, MapFile, Mobility, Patrol, Pickup, Role, ShapeEntry};
use crate::scenario::Scenario;
use egui::Ui;
use indexmap::IndexSet;

pub struct Inspector<'a> {
    pub document: &'a mut MapDocument,
    pub scenario: &'a Scenario,
    /// Whether the item has only just been made, so that its words are wanted at once.
    pub is_new: bool,
}

impl Inspector<'_> {
    pub fn show(&mut self, ui: &mut Ui, selected: &ItemSet, asked: &mut Vec<EditorCommand>) {
        match selected.only() {
            Some(item) => self.show_name_and_heading(ui, item),
            None => widgets::caption(ui, &census(selected, self.document.map())),
        }
        ShipForm { document: self.document, scenario: self.scenario, selected, asked }.show(ui);
        if let Some(item) = selected.only() {
            self.show_own_controls(ui, item);
        }
    }

    fn show_name_and_heading(&mut self, ui: &mut Ui, item: Item) {
        let map = self.document.map().clone();
        if let Some(id) = item.id(&map) {
            form::checked(ui, labels::NAME, id, |typed| {
                self.document.change(|map| item.rename(map, typed))
            });
        }
        if let Some(was) = item.heading(&map) {
            let mut heading = was;
            if form::heading(ui, "Heading", &mut heading) {
                let by = heading.degrees() - was.degrees();
                self.document.change(|map| ItemSet::of(item).turn(map, by));
            }
        }
    }

    fn show_own_controls(&mut self, ui: &mut Ui, item: Item) {
        let map = self.document.map().clone();
        let scenario = self.scenario;
        match item {
            Item::Ship(_) => {}
            Item::Body(index) => {
                self.show_extent(ui, item, &map);
                self.edit(
                    &map.bodies[index],
                    |map| &mut map.bodies[index],
                    |entry| show_body(ui, entry, scenario),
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
                    |entry| show_ground(ui, entry, scenario),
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
            Item::Goal => map_form::show_goal(ui, self.document),
        }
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

    /// Shows a body's size, and the length of its rope. A link of a boom has neither.
    fn show_extent(&mut self, ui: &mut Ui, item: Item, map: &MapFile) {
        let joints = ItemSet::of(item).joined_selection(map).joints(map);
        if joints.len() > 1 {
            return;
        }
        if let Some(radius) = item.radius(map) {
            let mut across = (20.0 * radius).round() / 10.0;
            if form::number(ui, labels::ACROSS, &mut across, 2.0..=4000.0, " m") {
                self.document.change(|map| item.set_radius(map, across / 2.0));
            }
        }
        if let Some(&index) = joints.first()
            && let Some(mut length) = map.joints[index].length
            && form::number(ui, labels::ROPE, &mut length, 1.0..=500.0, " m")
        {
            self.document.change(|map| map.joints[index].length = Some(length));
        }
    }
}

/// Says what is selected, as in "7 ships, 1 fort".
pub fn census(selected: &ItemSet, map: &MapFile) -> String {
    let ships = selected.ships().count();
    let forts = selected.forts(map).len();
    let others = selected.items().count() - ships - forts;
    let other = if ships + forts > 0 { "other thing" } else { "thing" };
    form::tally(&[(ships, "ship"), (forts, "fort"), (others, other)])
}

/// Shows the material and the height of land.
pub fn show_ground(ui: &mut Ui, island: &mut Island, scenario: &Scenario) {
    form::name_or(
        ui,
        labels::MATERIAL,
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

fn show_body(ui: &mut Ui, body: &mut BodyEntry, scenario: &Scenario) {
    if let Some(pickup) = &mut body.pickup {
        form::pick(
            ui,
            "Stores",
            pickup,
            &[(Pickup::Repair, "mend her hull"), (Pickup::Reload, "reload her guns")],
        );
    }
    if let Some(charge) = &mut body.charge {
        form::number(ui, labels::DAMAGE, &mut charge.damage, 0.0..=10_000.0, "");
        form::number(ui, labels::BLAST, &mut charge.radius, 1.0..=500.0, " m");
    }
    if let Some(route) = &mut body.route {
        show_route(ui, route, body.position);
        show_one_shape(ui, body, scenario);
        return;
    }
    let is_plain_fort = body.fort.is_some() && body.motion == Mobility::Static;
    let mut show_build = |ui: &mut Ui| {
        show_motion(ui, body);
        show_one_shape(ui, body, scenario);
    };
    if is_plain_fort {
        ui.collapsing("Walls", show_build);
    } else {
        show_build(ui);
    }
}

fn show_route(ui: &mut Ui, route: &mut Patrol, start: Vec2) {
    form::number(ui, labels::SPEED, &mut route.speed, 0.1..=30.0, " m/s");
    form::row(ui, "Beat", |ui| {
        // It ends where the body starts, so points are added and taken before that.
        let last = route.points.len().saturating_sub(1);
        if Button::small(labels::ADD_POINT).fit().show(ui) {
            let point_at = |index: usize| route.points.get(index).copied().unwrap_or(start);
            let (from, to) = (point_at(last.saturating_sub(1)), point_at(last));
            let aside = (to - from).normalize_or(Vec2::X).perp() * 40.0;
            route.points.insert(last, (from.midpoint(to) + aside).round());
        }
        if last > 1 && Button::small("Fewer").fit().show(ui) {
            route.points.remove(last - 1);
        }
    });
}

fn show_motion(ui: &mut Ui, body: &mut BodyEntry) {
    let motions = [
        (Mobility::Static, labels::FIXED),
        (Mobility::Dynamic, "drifts"),
        (Mobility::Kinematic, "never yields"),
    ];
    form::pick(ui, labels::MOTION, &mut body.motion, &motions);
    if body.motion != Mobility::Static {
        form::velocity(ui, "Drift", &mut body.velocity);
        form::number(ui, labels::SPIN, &mut body.spin_deg, -360.0..=360.0, "°/s");
    }
}

/// A body of several shapes has a control that chooses which one is shown.
fn show_one_shape(ui: &mut Ui, body: &mut BodyEntry, scenario: &Scenario) {
    let id = ui.make_persistent_id("shape");
    let count = body.shapes.len();
    let mut number = ui.data(|data| data.get_temp(id)).unwrap_or(1_usize).clamp(1, count.max(1));
    if count > 1 {
        form::number(ui, "Shape", &mut number, 1..=count, &format!(" of {count}"));
        ui.data_mut(|data| {
            data.insert_temp(id, number);
        });
    }
    let pose = Pose::new(Vec2::ZERO, body.heading);
    let Some(entry) = body.shapes.get_mut(number - 1) else { return };
    show_shape(ui, entry, pose, scenario);
    let usual = if body.pickup.is_some() { "crate" } else { "solid" };
    collisions::show(ui, &scenario.rules, &mut body.collider, usual, &mut entry.filter);
}

/// `pose` turns the body's own directions into the map's.
fn show_shape(ui: &mut Ui, shape: &mut ShapeEntry, pose: Pose, scenario: &Scenario) {
    let sailing = &scenario.rules.sailing;
    match (shape.role, &mut shape.current) {
        (Role::Fluid, Some(current)) => {
            let mut on_map = pose.turn(*current);
            form::velocity(ui, "Current", &mut on_map);
            if on_map != pose.turn(*current) {
                *current = form::to_thousandths(pose.to_local(on_map));
            }
        }
        (Role::Fluid, None) => {
            form::optional(ui, labels::DRAG, &mut shape.drag, sailing.fluid_drag, 0.0..=60.0, "");
        }
        _ => {
            form::name_or(
                ui,
                labels::MATERIAL,
                &mut shape.material,
                &sailing.body_material,
                materials(scenario),
            );
            form::height(ui, &mut shape.height);
        }
    }
}
