//! The look of the game: a sea chart on a dark table, with panels of paper and brass.

use crate::report::palette::{self, Rgb};
use crate::scenario::{Scenario, TeamId};
use egui::{Color32, FontData, FontDefinitions, FontFamily, FontId, Stroke, TextStyle, Visuals};

pub const INK: Color32 = colour(palette::INK);
pub const FADED_INK: Color32 = colour([0x6d, 0x5f, 0x4b]);
pub const PAPER: Color32 = colour([0xf1, 0xe6, 0xca]);
pub const BRIGHT_PAPER: Color32 = colour([0xfd, 0xf7, 0xe4]);
pub const DARK_PAPER: Color32 = colour([0xdf, 0xd0, 0xab]);
pub const BRASS: Color32 = colour([0xb5, 0x8a, 0x3c]);
pub const DARK_BRASS: Color32 = colour([0x74, 0x54, 0x1e]);
pub const OLD_PAPER: Color32 = colour([0xcd, 0xb5, 0x80]);
/// The colour of the ring round whatever has the keyboard.
pub const FOCUS: Color32 = colour([0x14, 0x55, 0x74]);
pub const GOLD: Color32 = colour([0xff, 0xd2, 0x4a]);
pub const TABLE: Color32 = colour([0x1b, 0x27, 0x2f]);
pub const OFF_THE_MAP: Color32 = colour([0x29, 0x55, 0x6b]);
pub const ALARM: Color32 = colour([0xa8, 0x2a, 0x18]);

/// `GAIN` is for harm to an enemy, and `LOSS` for harm to us. Nothing else on the chart has these
/// colours.
pub const GAIN: Color32 = GOLD;
pub const LOSS: Color32 = colour([0xff, 0x52, 0x44]);
/// Words and figures for harm to us are dark with a pale edge, and those for harm to them
/// the other way about.
pub const LOSS_INK: Color32 = colour([0xb4, 0x14, 0x10]);
/// The colour of the path that a click would give.
pub const ADVICE: Color32 = colour([0x8c, 0xf5, 0xc0]);
/// The colour of whatever is only a guess.
pub const GUESS: Color32 = colour([0xcf, 0xa8, 0xff]);
pub const LOADED: Color32 = colour([0xe2, 0xbd, 0x62]);
pub const LOADING: Color32 = colour([0xc2, 0xb5, 0x98]);

/// The colour of a gauge: green when it is full, through amber, to red when it is nearly empty.
pub fn health(share: f32) -> Color32 {
    let [red, amber, green] =
        [[0xec, 0x7c, 0x62], [0xec, 0xc0, 0x58], [0x9c, 0xc8, 0x88]].map(colour);
    if share < 0.5 {
        red.lerp_to_gamma(amber, share * 2.0)
    } else {
        amber.lerp_to_gamma(green, share * 2.0 - 1.0)
    }
}

pub const fn colour([red, green, blue]: Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}

pub fn team(scenario: &Scenario, team: TeamId) -> Color32 {
    colour(palette::team_colour(scenario, team))
}

/// The colour mixed with white, to stand out on the water.
pub fn pale(colour: Color32) -> Color32 {
    colour.lerp_to_gamma(Color32::WHITE, 0.55)
}

pub fn serif(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("serif".into()))
}

pub fn sans(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn install(egui: &egui::Context) {
    egui.set_fonts(fonts());
    egui.set_theme(egui::Theme::Light);
    egui.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // In a page egui would scroll a fifth as far, but ours gives it whole notches of the wheel.
        options.input_options.line_scroll_speed = 40.0;
    });
    egui.all_styles_mut(|style| {
        style.text_styles.insert(TextStyle::Body, sans(13.5));
        style.text_styles.insert(TextStyle::Button, sans(14.0));
        style.text_styles.insert(TextStyle::Small, sans(12.0));
        style.text_styles.insert(TextStyle::Heading, serif(22.0));
        style.interaction.selectable_labels = false;
        style.spacing.item_spacing = egui::vec2(6.0, 5.0);
        style.spacing.tooltip_width = 280.0;
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.scroll_animation = egui::style::ScrollAnimation::none();
        style.animation_time = 0.0;
        style.visuals = visuals();
    });
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    for (name, bytes) in [
        ("sans", &include_bytes!("../../resources/fonts/Lato-Semibold.ttf")[..]),
        ("serif", &include_bytes!("../../resources/fonts/Vollkorn-SemiBold.ttf")[..]),
    ] {
        fonts.font_data.insert(name.to_owned(), FontData::from_static(bytes).into());
    }
    for (family, names) in [
        (FontFamily::Proportional, ["sans", "serif"]),
        (FontFamily::Monospace, ["sans", "serif"]),
        (serif(0.0).family, ["serif", "sans"]),
    ] {
        fonts.families.insert(family, names.map(str::to_owned).into());
    }
    fonts
}

fn visuals() -> Visuals {
    let mut visuals = Visuals::light();
    visuals.override_text_color = Some(INK);
    visuals.weak_text_color = Some(FADED_INK);
    visuals.panel_fill = PAPER;
    visuals.window_fill = BRIGHT_PAPER;
    visuals.window_stroke = Stroke::new(1.0, BRASS);
    visuals.extreme_bg_color = DARK_PAPER;
    visuals.widgets.noninteractive.bg_stroke = Stroke::new(1.0, BRASS);
    visuals.text_edit_bg_color = Some(BRIGHT_PAPER);
    visuals.selection.stroke = Stroke::new(2.0, FOCUS);
    visuals.selection.bg_fill = LOADED;
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    for state in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
        state.bg_fill = OLD_PAPER;
        state.bg_stroke = Stroke::new(1.0, BRASS);
        state.fg_stroke = Stroke::new(1.0, DARK_BRASS);
    }
    widgets.inactive.weak_bg_fill = BRIGHT_PAPER;
    widgets.hovered.weak_bg_fill = Color32::WHITE;
    widgets.active.weak_bg_fill = LOADED;
    widgets.open.weak_bg_fill = LOADED;
    widgets.active.fg_stroke = Stroke::new(2.5, FOCUS);
    visuals
}
