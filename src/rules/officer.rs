//! Officers, each of whom changes a rule for the ship that she serves in.

use super::class::MOST_STORES;
use super::effects::Effects;
use super::numbers::embedded;
use super::refit::Design;
use crate::text::json::is_default;
use crate::text::{Check, Checked, ensure, names};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use std::sync::LazyLock;

pub type Officers = IndexMap<String, Officer>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Officer {
    /// What she does, in one short sentence.
    pub about: String,
    pub effects: Effects,
    /// The officers with whom she makes a way to play.
    #[serde(default, skip_serializing_if = "is_default")]
    pub pairs_with: Vec<String>,
    /// The kegs that she brings aboard.
    #[serde(default, skip_serializing_if = "is_default")]
    pub kegs: u8,
    /// The anchors that she brings aboard.
    #[serde(default, skip_serializing_if = "is_default")]
    pub anchors: u8,
}

impl Officer {
    pub const MOST_IN_A_SHIP: usize = 3;

    pub fn shipped() -> &'static Officers {
        static SHIPPED: LazyLock<Officers> =
            LazyLock::new(|| embedded(include_str!("../../resources/officers.json")));
        &SHIPPED
    }
}

impl Design {
    /// The same design with these officers aboard. Her cost stays as it is.
    pub fn with_officers(mut self, names: &[String], known: &Officers) -> Checked<Self> {
        let most = Officer::MOST_IN_A_SHIP;
        ensure!(names.len() <= most, "a ship has at most {most} officers");
        for name in names {
            let officer = names::find("officer", name, known)?;
            officer.effects.check().under("effects")?;
            let class = &mut self.class;
            class.effects = Some(class.effects.unwrap_or_default().with(&officer.effects));
            class.kegs = with_more(class.kegs, officer.kegs);
            class.anchors = with_more(class.anchors, officer.anchors);
        }
        self.name = Self::name(&self.name, names);
        Ok(self)
    }
}

fn with_more(stores: Option<u8>, brought: u8) -> Option<u8> {
    Some(stores?.saturating_add(brought).min(MOST_STORES))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{ClassEntry, Refit};
    use crate::scenes::{CLASSES, FIRST, game, load, ship};
    use crate::text::Warnings;
    use serde_json::{Value, json};

    fn map_of(classes: Value, class: &str) -> Value {
        let ships = [ship("a", class, [500.0, 500.0], 0.0, 0.0)];
        json!({"size": [1000, 1000], "classes": classes, "ships": ships})
    }

    fn design(class: &str, officers: &[&str]) -> Checked<Design> {
        let game = game(map_of(json!({}), class));
        let names: Vec<_> = officers.iter().map(|&name| name.to_owned()).collect();
        let class = &game.scenario().ship(FIRST).class;
        Design::new(class, &["copper".to_owned()], Refit::shipped())?
            .with_officers(&names, Officer::shipped())
    }

    #[test]
    fn every_officer_is_said_in_a_few_words_and_can_serve_in_every_class() {
        for (name, officer) in Officer::shipped() {
            assert!(officer.about.split(' ').count() <= 12, "{name}");
            assert!(!officer.effects.sentences().is_empty(), "{name}");
            for class in CLASSES {
                let design = design(class, &[name]).unwrap();
                let game = game(map_of(json!({"hers": design.class}), "hers"));
                let class = &game.scenario().ship(FIRST).class;
                assert_eq!(class.effects, officer.effects);
                assert!(class.kegs >= officer.kegs && class.anchors >= officer.anchors);
            }
        }
    }

    #[test]
    fn up_to_three_officers_combine_and_cost_nothing() {
        let plain = design("brig", &[]).unwrap();
        let manned = design("brig", &["Firemaster", "Hammer", "Powderman"]).unwrap();
        assert_eq!(manned.name, "brig, copper, Firemaster, Hammer, Powderman");
        assert_eq!((manned.class.cost, manned.class.kegs), (plain.class.cost, Some(4)));
        assert_eq!(manned.class.effects.unwrap().sentences().len(), 3);
        assert_eq!(plain.class.effects, None);
        assert!(design("brig", &["Bull", "Kicker", "Angler", "Drover"]).is_err());
        assert!(design("brig", &["Hamer"]).unwrap_err().to_string().contains("Hammer"));
    }

    #[test]
    fn effects_are_inherited_and_checked() {
        let classes = json!({
            "whaler": {"from": "brig", "effects": {"harpoon": 40}},
            "heir": {"from": "whaler"},
        });
        let game = game(map_of(classes, "heir"));
        let heir = ClassEntry::from(&*game.scenario().ship(FIRST).class);
        assert_eq!(heir.effects, Some(Effects { harpoon: 40.0, ..Effects::default() }));

        let wild = json!({"wild": {"from": "brig", "effects": {"shot": {"push": 99}}}});
        let loaded = load(&map_of(wild, "wild").to_string(), &mut Warnings::default());
        let error = loaded.err().unwrap().to_string();
        assert!(error.contains(r#"class "wild": "push" is 99"#), "{error}");
    }
}
