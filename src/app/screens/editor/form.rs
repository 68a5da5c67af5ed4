//! Labelled rows of controls. A value that is only looked at is never changed, whatever it is.

use super::labels;
use crate::app::theme;
use crate::app::widgets::{self, Help};
use crate::geometry::{Heading, Vec2};
use crate::report::words::counted;
use crate::text::{names, printable};
use egui::emath::Numeric;
use egui::{Align2, ComboBox, DragValue, Response, Sense, TextEdit, Ui, vec2};
use std::ops::RangeInclusive;

const LABEL_WIDTH: f32 = 84.0;

pub fn row<R>(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui) -> R) -> R {
    let shown = ui.horizontal(|ui| {
        let (rect, response) = ui.allocate_exact_size(vec2(LABEL_WIDTH, 22.0), Sense::hover());
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, label));
        widgets::write(
            ui.painter(),
            rect,
            Align2::LEFT_CENTER,
            label,
            theme::sans(13.0),
            theme::FADED_INK,
        );
        ui.spacing_mut().interact_size = vec2(58.0, 22.0);
        ui.push_id(label, control).inner
    });
    shown.inner
}

/// A number to drag or to type.
pub fn figure<N: Numeric>(
    ui: &mut Ui,
    value: &mut N,
    range: RangeInclusive<N>,
    unit: &str,
) -> Response {
    let span = range.end().to_f64() - range.start().to_f64();
    let was = value.to_f64();
    let spelled =
        |number: f64| if N::INTEGRAL { number.to_string() } else { (number as f32).to_string() };
    // What is shown is read again when the field is left, and must not then be brought into range.
    let typed = |text: &str| {
        let new: f64 = text.trim().replace(',', ".").parse().ok()?;
        (new.is_finite() && spelled(new) != spelled(was)).then_some(new)
    };
    let (speed, decimals) = if span > 90.0 { (0.5, 0) } else { (0.1, 1) };
    let figure = DragValue::new(value)
        .range(range)
        .clamp_existing_to_range(false)
        .speed(speed)
        .max_decimals(decimals);
    let figure =
        figure.custom_formatter(|number, _| spelled(number)).custom_parser(typed).suffix(unit);
    ui.add(figure).advise("Drag it, or click and type")
}

pub fn number<N: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut N,
    range: RangeInclusive<N>,
    unit: &str,
) -> bool {
    row(ui, label, |ui| figure(ui, value, range, unit).changed())
}

/// A number that is left out of the file while it is the usual one.
pub fn optional(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<f32>,
    usual: f32,
    range: RangeInclusive<f32>,
    unit: &str,
) {
    let mut shown = value.unwrap_or(usual);
    if number(ui, label, &mut shown, range, unit) {
        *value = (shown != usual).then_some(shown);
    }
}

pub fn compass(ui: &mut Ui, heading: &mut Heading) -> bool {
    let mut degrees = heading.degrees();
    let changed = figure(ui, &mut degrees, -720.0..=720.0, "°").changed();
    *heading = Heading::from_degrees(degrees);
    changed
}

pub fn heading(ui: &mut Ui, label: &str, heading: &mut Heading) -> bool {
    row(ui, label, |ui| {
        let changed = compass(ui, heading);
        ui.label(heading.compass_point());
        changed
    })
}

/// A velocity as a speed and the way that it goes.
pub fn velocity(ui: &mut Ui, label: &str, velocity: &mut Vec2) {
    let mut speed = (velocity.length() * 100.0).round() / 100.0;
    let mut way = Heading::along(*velocity).rounded();
    let changed = row(ui, label, |ui| {
        let speed_changed = figure(ui, &mut speed, 0.0..=30.0, " m/s").changed();
        let way_changed = compass(ui, &mut way);
        speed_changed || way_changed
    });
    if changed {
        *velocity = to_thousandths(way.direction() * speed);
    }
}

/// Rounds a velocity for the map's file. Adding zero turns a negative zero into a plain one.
pub fn to_thousandths(velocity: Vec2) -> Vec2 {
    (velocity * 1000.0).round() / 1000.0 + 0.0
}

/// The height of land or of a shape, which without one stops any shot.
pub fn height(ui: &mut Ui, height: &mut Option<f32>) {
    let mut is_low = height.is_some();
    if pick(ui, "Height", &mut is_low, &[(false, "stops all shot"), (true, "shot can clear it")]) {
        *height = is_low.then_some(2.0);
    }
    if let Some(metres) = height {
        number(ui, labels::ABOVE_WATER, metres, 0.0..=80.0, " m");
    }
}

/// A choice from a list. Says whether another was chosen.
pub fn pick<T: Clone + PartialEq>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    options: &[(T, &str)],
) -> bool {
    let shown = options.iter().find(|(option, _)| option == value).map_or("", |(_, name)| name);
    let before = value.clone();
    row(ui, label, |ui| {
        let list =
            ComboBox::from_id_salt("list").width(ui.available_width()).height(320.0).truncate();
        list.selected_text(printable(shown)).show_ui(ui, |ui| {
            for (option, name) in options {
                ui.selectable_value(value, option.clone(), printable(&format!("{name:.40}")));
            }
        })
    });
    before != *value
}

/// A choice of a name. A name that is not among the known ones is shown all the same.
pub fn name<'a>(
    ui: &mut Ui,
    label: &str,
    value: &mut String,
    known: impl IntoIterator<Item = &'a str>,
) -> bool {
    let mut known: Vec<_> = known.into_iter().take(200).collect();
    let current = value.clone();
    let found = known.iter().position(|name| names::same(name, &current));
    let mut place = found.unwrap_or(known.len());
    if found.is_none() {
        known.push(&current);
    }
    let options: Vec<_> = known.iter().copied().enumerate().collect();
    let changed = pick(ui, label, &mut place, &options);
    if changed {
        *value = known[place].to_owned();
    }
    changed
}

/// A choice of a name that is left out of the file while it is the usual one.
pub fn name_or<'a>(
    ui: &mut Ui,
    label: &str,
    value: &mut Option<String>,
    usual: &str,
    known: impl IntoIterator<Item = &'a str>,
) {
    let mut shown = value.clone().unwrap_or(usual.to_owned());
    if name(ui, label, &mut shown, known) {
        *value = (shown != usual).then_some(shown);
    }
}

pub fn text(ui: &mut Ui, label: &str, value: &mut String) -> Response {
    row(ui, label, |ui| ui.add(line(value)))
}

pub fn paragraph(ui: &mut Ui, value: &mut String, hint: &str, rows: usize) {
    ui.add(lines(value, hint, rows));
}

/// A map's description, under its label. Enter is left to whatever holds it.
pub fn description(ui: &mut Ui, value: &mut String) {
    widgets::note(ui, "Description");
    ui.add(lines(value, "A line about it, for the list of maps", 2).return_key(None));
}

/// What a [`checked`] field remembers while it has the focus.
#[derive(Clone)]
struct Typing {
    /// The value as it was before the typing began.
    original: String,
    typed: String,
    is_taken: bool,
    /// Whether it has only just been entered, so that all its text is still to be chosen.
    is_fresh: bool,
}

/// Text that may pass through spellings which are refused on its way to one that is taken. Such a
/// spelling shows red, and meanwhile the value is as it was before the typing began.
pub fn checked(ui: &mut Ui, label: &str, current: &str, take: impl FnMut(&str) -> bool) {
    row(ui, label, |ui| checked_field(ui, current, take));
}

/// A [`checked`] field with no label. Typing in one that has just been entered replaces its text.
pub fn checked_field(ui: &mut Ui, current: &str, mut take: impl FnMut(&str) -> bool) -> Response {
    let id = ui.make_persistent_id("typed");
    let has_focus = ui.memory(|memory| memory.has_focus(id));
    let mut typing = match ui.data(|data| data.get_temp::<Typing>(id)) {
        Some(typing) if has_focus => typing,
        _ => Typing {
            original: current.to_owned(),
            typed: current.to_owned(),
            is_taken: true,
            is_fresh: true,
        },
    };
    let colour = if typing.is_taken { theme::INK } else { theme::ALARM };
    let response = ui.add(line(&mut typing.typed).id(id).text_color(colour));
    if response.changed() {
        typing.is_fresh = false;
        typing.is_taken = take(&typing.typed);
        if !typing.is_taken {
            take(&typing.original);
        }
    }
    if typing.is_fresh && response.has_focus() && !ui.input(|input| input.pointer.any_down()) {
        typing.is_fresh = false;
        widgets::type_over(ui, &response, &typing.typed);
    }
    if !typing.is_taken && !typing.typed.trim().is_empty() {
        response.show_tooltip_text("That cannot be used here");
    }
    ui.data_mut(|data| {
        data.insert_temp(id, typing);
    });
    response
}

/// Lists the counts that are not zero, each with its noun, as in "7 ships, 1 fort".
pub fn tally(counts: &[(usize, &str)]) -> String {
    let present = counts.iter().filter(|(count, _)| *count > 0);
    present.map(|&(count, noun)| counted(count, noun)).collect::<Vec<_>>().join(", ")
}

fn line(text: &mut String) -> TextEdit<'_> {
    TextEdit::singleline(text).desired_width(f32::INFINITY).align(Align2::LEFT_CENTER)
}

fn lines<'a>(text: &'a mut String, hint: &'a str, rows: usize) -> TextEdit<'a> {
    let field = TextEdit::multiline(text).margin(5).id_salt(hint).hint_text(hint);
    field.desired_rows(rows).desired_width(f32::INFINITY)
}
