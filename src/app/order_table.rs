//! The one table of the orders that a player gives beyond the helm: each one's name, key, words and icon.

use super::widgets::icons::IconPen;
use crate::planning::Control;
use crate::rules::{Load, Sail};
use egui::{Color32, Key, Painter, Pos2};

pub struct OrderButton {
    pub control: Control,
    /// This is the order's name in the settings file, and in braces in a lesson.
    pub name: &'static str,
    pub key: Key,
    pub group: BarGroup,
    /// This label fits under the icon.
    pub short_label: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    /// An order that is aimed has words that ask where, or at whom.
    pub prompt: Option<&'static str>,
    pub icon: fn(&IconPen<'_>),
}

/// The orders of a group share one button on the order bar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BarGroup {
    Shot,
    Sail,
    Guns,
    Board,
    Anchor,
    Powder,
}

impl BarGroup {
    pub const ALL: [Self; 6] =
        [Self::Shot, Self::Sail, Self::Guns, Self::Board, Self::Anchor, Self::Powder];

    pub fn label(self) -> &'static str {
        match self {
            Self::Shot => "Shot",
            Self::Sail => "Sail",
            Self::Guns => "Guns",
            Self::Board => "Board",
            Self::Anchor => "Anchor",
            Self::Powder => "Powder",
        }
    }

    pub fn buttons(self) -> impl Iterator<Item = &'static OrderButton> {
        ORDER_BUTTONS.iter().filter(move |button| button.group == self)
    }
}

impl OrderButton {
    pub fn of(control: Control) -> &'static Self {
        let button = ORDER_BUTTONS.iter().find(|button| button.control == control);
        button.expect("a control can be pressed only through its line in the table")
    }

    pub fn paint_icon(&self, painter: &Painter, centre: Pos2, ink: Color32) {
        (self.icon)(&IconPen { painter, centre, ink, scale: 1.0 });
    }
}

pub const ORDER_BUTTONS: &[OrderButton] = &[
    OrderButton {
        control: Control::Load(Load::Round),
        name: "round_shot",
        key: Key::Num1,
        group: BarGroup::Shot,
        short_label: "Round",
        label: "Round shot",
        help: "It breaks hulls, and carries furthest.",
        prompt: None,
        icon: |pen| pen.disc(0.0, 0.0, 5.0),
    },
    OrderButton {
        control: Control::Load(Load::Chain),
        name: "chain_shot",
        key: Key::Num2,
        group: BarGroup::Shot,
        short_label: "Chain",
        label: "Chain shot",
        help: "At short range it cuts rigging, so that she slows and turns badly.",
        prompt: None,
        icon: |pen| {
            pen.disc(-4.5, 3.5, 3.0);
            pen.disc(4.5, -3.5, 3.0);
            pen.line(&[(-4.5, 3.5), (4.5, -3.5)]);
        },
    },
    OrderButton {
        control: Control::Load(Load::Grape),
        name: "grape_shot",
        key: Key::Num3,
        group: BarGroup::Shot,
        short_label: "Grape",
        label: "Grape shot",
        help: "Close in it thins a crew, which then reloads slowly and is easier to board.",
        prompt: None,
        icon: |pen| {
            pen.disc(0.0, 0.0, 1.6);
            for side in [-1.0, 1.0] {
                pen.disc(4.6 * side, 0.0, 1.6);
                pen.disc(2.3 * side, 4.0, 1.6);
                pen.disc(2.3 * side, -4.0, 1.6);
            }
        },
    },
    OrderButton {
        control: Control::Sail(Sail::Battle),
        name: "battle_sail",
        key: Key::Num4,
        group: BarGroup::Sail,
        short_label: "Battle",
        label: "Battle sail",
        help: "Slower, with tighter turns and safer rigging.",
        prompt: None,
        icon: |pen| pen.mast(&[(-2.5, 5.0)]),
    },
    OrderButton {
        control: Control::Sail(Sail::Plain),
        name: "plain_sail",
        key: Key::Num5,
        group: BarGroup::Sail,
        short_label: "Plain",
        label: "Plain sail",
        help: "Her usual speed and turns.",
        prompt: None,
        icon: |pen| pen.mast(&[(-2.5, 5.0), (2.5, 6.0)]),
    },
    OrderButton {
        control: Control::Sail(Sail::Full),
        name: "full_sail",
        key: Key::Num6,
        group: BarGroup::Sail,
        short_label: "Full",
        label: "Full sail",
        help: "Faster, with wider turns, and her rigging suffers more.",
        prompt: None,
        icon: |pen| pen.mast(&[(-7.5, 4.5), (-2.5, 6.5), (2.5, 8.0)]),
    },
    OrderButton {
        control: Control::Target,
        name: "target",
        key: Key::Num7,
        group: BarGroup::Guns,
        short_label: "Target",
        label: "Target",
        help: "Then click an enemy: her guns wait for that one. So does a right click.",
        prompt: Some("Click her target."),
        icon: |pen| {
            for (x, y) in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
                pen.line(&[(2.5 * x, 6.0 * y), (6.0 * x, 6.0 * y), (6.0 * x, 2.5 * y)]);
            }
            pen.disc(0.0, 0.0, 1.8);
        },
    },
    OrderButton {
        control: Control::Board,
        name: "board",
        key: Key::Num8,
        group: BarGroup::Board,
        short_label: "Board",
        label: "Board",
        help: "Then click an enemy, for a course that grapples her. The beaten ship changes sides. If she gets away, press Board again.",
        prompt: Some("Click the ship to board."),
        icon: |pen| {
            for side in [-1.0, 1.0] {
                pen.line(&[(-6.5 * side, 6.5), (2.0 * side, -1.5), (5.5 * side, -7.0)]);
                pen.line(&[(-6.0 * side, 2.0), (-2.0 * side, 6.0)]);
            }
        },
    },
    OrderButton {
        control: Control::Anchor,
        name: "anchor",
        key: Key::Num9,
        group: BarGroup::Anchor,
        short_label: "Anchor",
        label: "Anchor",
        help: "She swings hard round her cable, towards her course. A new course in a later turn cuts it.",
        prompt: None,
        icon: |pen| {
            pen.ring(0.0, -6.0, 1.2);
            pen.line(&[(0.0, -4.5), (0.0, 7.0)]);
            pen.line(&[(-3.5, -2.5), (3.5, -2.5)]);
            pen.line(&[(-6.0, 1.5), (-4.0, 5.3), (0.0, 7.0), (4.0, 5.3), (6.0, 1.5)]);
        },
    },
    OrderButton {
        control: Control::Mortar,
        name: "mortar",
        key: Key::Num0,
        group: BarGroup::Powder,
        short_label: "Mortar",
        label: "Mortar",
        help: "Then click a point: a shell flies over everything, and falls there late in the next turn.",
        prompt: Some("Click where the shell is to fall. The ghosts are where ships will be then."),
        icon: |pen| {
            pen.line(&[
                (-7.0, 7.0),
                (-5.5, -1.0),
                (-3.0, -5.0),
                (0.0, -6.0),
                (3.0, -4.0),
                (4.6, 0.0),
            ]);
            pen.disc(5.3, 4.0, 2.8);
        },
    },
    OrderButton {
        control: Control::Keg,
        name: "keg",
        key: Key::K,
        group: BarGroup::Powder,
        short_label: "Keg",
        label: "Keg",
        help: "Drop a powder keg astern. It goes off when a ship or a shot strikes it.",
        prompt: None,
        icon: |pen| {
            pen.fill(&[(-3.5, -6.5), (3.5, -6.5), (4.8, -3.3), (-4.8, -3.3)]);
            pen.fill(&[(-5.0, -2.2), (5.0, -2.2), (5.0, 2.2), (-5.0, 2.2)]);
            pen.fill(&[(-4.8, 3.3), (4.8, 3.3), (3.5, 6.5), (-3.5, 6.5)]);
        },
    },
    OrderButton {
        control: Control::HoldFire,
        name: "hold_fire",
        key: Key::G,
        group: BarGroup::Guns,
        short_label: "No fire",
        label: "Hold fire",
        help: "Hold her fire, or go back to firing at will.",
        prompt: None,
        icon: |pen| {
            pen.ring(0.0, 0.0, 5.5);
            pen.line(&[(-4.0, 4.0), (4.0, -4.0)]);
        },
    },
    OrderButton {
        control: Control::Broadside,
        name: "aim",
        key: Key::B,
        group: BarGroup::Guns,
        short_label: "Aim",
        label: "Aim",
        help: "Then click a point: she fires one broadside at it as soon as a loaded side bears.",
        prompt: Some("Click where to lay one broadside."),
        icon: |pen| {
            pen.ring(0.0, 0.0, 4.2);
            for (x, y) in [(1.0, 0.0), (-1.0, 0.0), (0.0, 1.0), (0.0, -1.0)] {
                pen.line(&[(2.0 * x, 2.0 * y), (7.5 * x, 7.5 * y)]);
            }
        },
    },
];
