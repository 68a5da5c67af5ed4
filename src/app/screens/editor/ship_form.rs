//! The controls for the selected ships and forts. What is set in one is set for them all.

use super::editor_command::EditorCommand;
use super::{collisions, form, fort_form, handles, labels};
use crate::app::keys::pressed;
use crate::app::widgets::{self, Button};
use crate::editor::formation::{self, Arrival, Line};
use crate::editor::{Item, ItemSet, MapDocument, classes};
use crate::geometry::Vec2;
use crate::map::{MapFile, ShipEntry};
use crate::scenario::Scenario;
use egui::{Key, Ui};

/// A list shows this where the ships differ.
const VARIOUS: &str = "(various)";
/// At most so many ships are listed by name.
const MOST_NAMED: usize = 60;

pub struct ShipForm<'a> {
    pub document: &'a mut MapDocument,
    pub scenario: &'a Scenario,
    pub selected: &'a ItemSet,
    pub asked: &'a mut Vec<EditorCommand>,
}

/// How a ship starts.
#[derive(Clone, Copy, PartialEq)]
enum Start {
    UnderWay,
    Stopped,
    AtAnchor,
}

impl Start {
    fn of(ship: &ShipEntry) -> Self {
        if ship.anchored {
            Self::AtAnchor
        } else if ship.under_way || ship.velocity != Vec2::ZERO {
            Self::UnderWay
        } else {
            Self::Stopped
        }
    }

    fn give(self, ship: &mut ShipEntry) {
        ship.anchored = self == Self::AtAnchor;
        ship.under_way = self == Self::UnderWay;
        if self != Self::UnderWay {
            ship.velocity = Vec2::ZERO;
        }
    }
}

impl ShipForm<'_> {
    /// It shows nothing if neither a ship nor a fort is selected.
    pub fn show(mut self, ui: &mut Ui) {
        let map = self.document.map().clone();
        let ships: Vec<_> = self.selected.ships().map(|index| &map.ships[index]).collect();
        let armed = self.selected.sides_and_classes(&map);
        if armed.is_empty() {
            return;
        }
        let mut side = common(armed.iter().map(|&(side, _)| side)).unwrap_or(VARIOUS).to_owned();
        if form::name(ui, labels::SIDE, &mut side, map.all_sides().iter().map(String::as_str)) {
            self.document.change(|map| self.selected.set_side(map, &side));
            return;
        }
        // Forts that are selected with ships keep their class.
        let classed = if ships.is_empty() { &armed } else { &armed[..ships.len()] };
        let mut class =
            common(classed.iter().map(|&(_, class)| class)).unwrap_or(VARIOUS).to_owned();
        if show_class(ui, &mut class, ships.is_empty(), self.scenario, self.asked) {
            let length = self.scenario.classes.get(&class).map_or(0.0, |class| class.length);
            self.document.change(|map| {
                self.selected.set_class(map, &class);
                formation::make_room(map, self.selected, length);
            });
        }
        let Some(first) = ships.first() else {
            self.asked.extend(fort_form::show(ui, &class, self.scenario));
            return;
        };
        self.show_start(ui, common(ships.iter().map(|ship| Start::of(ship))));
        self.show_arrival(ui, &map, common(ships.iter().map(|ship| ship.arrives.is_some())));
        if ships.len() > 1 {
            self.show_formation(ui, &map);
            ui.collapsing("Names", |ui| self.show_names(ui, &map));
        }
        let is_harmed = |ship: &&ShipEntry| ship.hull.or(ship.rigging).or(ship.crew).is_some();
        egui::CollapsingHeader::new("Damage")
            .default_open(ships.iter().any(is_harmed))
            .show(ui, |ui| self.show_damage(ui, first));
        if ships.len() == 1 {
            self.show_collisions(ui, first);
        }
    }

    fn change_each(&mut self, change: impl Fn(&mut ShipEntry)) {
        self.document.change(|map| {
            for index in self.selected.ships() {
                change(&mut map.ships[index]);
            }
        });
    }

    fn show_start(&mut self, ui: &mut Ui, was: Option<Start>) {
        let mut start = was;
        let starts = [
            (Some(Start::UnderWay), "Under way"),
            (Some(Start::Stopped), "Stopped"),
            (Some(Start::AtAnchor), "At anchor"),
        ];
        widgets::choice(ui, &mut start, &starts);
        if let Some(start) = start.filter(|_| start != was) {
            self.change_each(|ship| start.give(ship));
        }
    }

    fn show_arrival(&mut self, ui: &mut Ui, map: &MapFile, mut is_late: Option<bool>) {
        let times = [(Some(false), "at the start"), (Some(true), "later"), (None, VARIOUS)];
        let offered = if is_late.is_some() { &times[..2] } else { &times };
        if form::pick(ui, "Arrives", &mut is_late, offered) {
            if is_late == Some(true) {
                self.document
                    .change(|map| Arrival::usual(map, self.selected).give(map, self.selected));
            } else {
                self.change_each(|ship| ship.arrives = None);
            }
        }
        let Some(was) = Arrival::of(map, self.selected).filter(|_| is_late == Some(true)) else {
            return;
        };
        let mut arrival = was;
        form::number(ui, labels::ARRIVAL_TURN, &mut arrival.first_turn, 1..=map.turn_limit, "");
        if self.selected.ships().count() > 1 {
            form::number(ui, "Turns apart", &mut arrival.turns_apart, 0..=20, "");
        }
        if arrival != was {
            self.document.change(|map| arrival.give(map, self.selected));
        }
    }

    fn show_formation(&mut self, ui: &mut Ui, map: &MapFile) {
        /// Ships that are lined up leave at least so many metres between them.
        const LEAST_GAP: f32 = 10.0;
        let selected = self.selected;
        let mut heading = selected.heading(map).unwrap_or_default();
        if form::heading(ui, "Heading", &mut heading) {
            self.document.change(|map| selected.head_each(map, heading));
        }
        let mut apart = formation::spacing(map, selected).round();
        if form::number(ui, "Apart", &mut apart, 10.0..=1000.0, " m") {
            self.document.change(|map| formation::space_out(map, selected, apart));
        }
        let lengths = selected.ships().map(|index| handles::ship_length(map, self.scenario, index));
        let apart = apart.max(lengths.fold(0.0, f32::max) + LEAST_GAP);
        form::row(ui, "Line up", |ui| {
            ui.columns(2, |columns| {
                let lines = [(Line::Ahead, "Ahead"), (Line::Abreast, "Abreast")];
                for (ui, (line, name)) in columns.iter_mut().zip(lines) {
                    if Button::small(name).show(ui) {
                        self.document.step(|map| formation::line_up(map, selected, line, apart));
                    }
                }
            });
        });
    }

    /// Tab or Enter leads from each name to the next, from the van to the rear.
    fn show_names(&mut self, ui: &mut Ui, map: &MapFile) {
        let mut is_next = false;
        for index in formation::in_order(map, self.selected).into_iter().take(MOST_NAMED) {
            let rename =
                |typed: &str| self.document.change(|map| Item::Ship(index).rename(map, typed));
            let field =
                ui.push_id(index, |ui| form::checked_field(ui, &map.ships[index].id, rename)).inner;
            if is_next {
                widgets::type_over(ui, &field, &map.ships[index].id);
            }
            is_next = field.lost_focus() && pressed(ui, Key::Enter);
        }
    }

    fn show_damage(&mut self, ui: &mut Ui, first: &ShipEntry) {
        type Share = fn(&mut ShipEntry) -> &mut Option<f32>;
        let shares: [(&str, f32, Share); 3] = [
            (labels::HULL, 1.0, |ship| &mut ship.hull),
            (labels::RIGGING, 0.0, |ship| &mut ship.rigging),
            (labels::CREW, 0.0, |ship| &mut ship.crew),
        ];
        for (label, least, share) in shares {
            let was = *share(&mut first.clone());
            let mut left = was;
            form::optional(ui, label, &mut left, 100.0, least..=100.0, "%");
            if left != was {
                self.change_each(|ship| *share(ship) = left);
            }
        }
    }

    fn show_collisions(&mut self, ui: &mut Ui, was: &ShipEntry) {
        let Some(class) = self.scenario.classes.get(&was.class) else { return };
        let mut group = was.collider.clone();
        let old_filter = was.filter.unwrap_or(class.filter);
        let mut filter = old_filter;
        collisions::show(ui, &self.scenario.rules, &mut group, &class.collider, &mut filter);
        if group != was.collider {
            self.change_each(|ship| ship.collider.clone_from(&group));
        }
        if filter != old_filter {
            self.change_each(|ship| ship.filter = (filter != class.filter).then_some(filter));
        }
    }
}

/// Shows a list of classes, which ends in the ways to design one. Says whether another was chosen.
pub fn show_class(
    ui: &mut Ui,
    class: &mut String,
    is_fort: bool,
    scenario: &Scenario,
    asked: &mut Vec<EditorCommand>,
) -> bool {
    const NEW: &str = "Design a class…";
    const CHANGE: &str = "Change this class…";
    let map = &scenario.map;
    let own = classes::own_place(map, class);
    let known =
        scenario.classes.names().filter(|name| is_fort || !classes::is_for_forts(map, name));
    let offered = known.chain(own.map(|_| CHANGE)).chain([NEW]);
    let mut chosen = class.clone();
    if !form::name(ui, labels::CLASS, &mut chosen, offered) {
        return false;
    }
    match (chosen.as_str(), own) {
        (NEW, _) => asked.push(EditorCommand::NewClass),
        (CHANGE, Some(place)) => asked.push(EditorCommand::ChangeClass(place)),
        _ => {
            *class = chosen;
            return true;
        }
    }
    false
}

/// The value that all have, if they agree.
fn common<T: PartialEq>(mut values: impl Iterator<Item = T>) -> Option<T> {
    let first = values.next()?;
    values.all(|value| value == first).then_some(first)
}
