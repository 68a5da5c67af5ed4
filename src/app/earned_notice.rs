//! Telling a player of the fleets and the rank that a voyage has just earned her.

use super::theme;
use super::widgets;
use crate::record::Progress;
use crate::voyage::{Rank, StartingFleet};
use egui::Ui;

/// Something that later voyages can set out with.
pub struct Earned {
    name: String,
    about: String,
}

impl Earned {
    pub fn between(before: &Progress, after: &Progress) -> Vec<Self> {
        let mut earned = Vec::new();
        for (name, fleet) in StartingFleet::shipped() {
            if after.has_earned(fleet) && !before.has_earned(fleet) {
                let name = format!("A starting fleet: {name}");
                earned.push(Self { name, about: fleet.about.clone() });
            }
        }
        let rank = &Rank::ladder()[after.highest_rank()];
        if after.highest_rank() > before.highest_rank()
            && let Some(hardship) = rank.hardship
        {
            earned.push(Self { name: format!("A rank: {}", rank.name), about: hardship.words() });
        }
        earned
    }
}

/// Says when the notice is dismissed.
pub fn show_earned(ui: &Ui, earned: &[Earned]) -> bool {
    widgets::notice(ui, "Earned for your next voyage", "Carry on", |ui| {
        for Earned { name, about } in earned {
            widgets::caption(ui, name);
            widgets::prose(ui, about, theme::sans(14.0), theme::INK, 3);
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_new_is_announced() {
        let read = |text| serde_json::from_str::<Progress>(text).unwrap();
        let before = read(r#"{"deeds": ["two_prizes"]}"#);
        let after = read(r#"{"deeds": ["two_prizes", "voyage_won"], "rank": 1}"#);
        let names: Vec<_> =
            Earned::between(&before, &after).into_iter().map(|earned| earned.name).collect();
        assert_eq!(names, ["A starting fleet: Lone frigate", "A rank: Commander"]);
        assert!(Earned::between(&after, &after).is_empty());
    }
}
