//! The rules that a class of ship changes for herself. Officers are made of these.

use crate::text::json::is_default;
use crate::text::limits::within;
use crate::text::{Check, Checked, every};
use serde::{Deserialize, Serialize};

/// An effect that is zero or false is absent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Effects {
    /// What a whole broadside of hers does to the ship that it hits.
    #[serde(skip_serializing_if = "is_default")]
    pub shot: Blow,
    /// What she does to a ship that she strikes stem first.
    #[serde(skip_serializing_if = "is_default")]
    pub ram: Blow,
    /// What her kegs, her shells and the wrecks that she blows up do to a ship that they harm.
    #[serde(skip_serializing_if = "is_default")]
    pub blast: Blow,
    /// Metres that she throws her grapnel. Its line bears any speed, and she tows under full sail.
    #[serde(skip_serializing_if = "is_default")]
    pub harpoon: f32,
    /// Her round shot skips all the way, and gains this share of its force at each skip.
    #[serde(skip_serializing_if = "is_default")]
    pub skim: f32,
    /// Metres a second at which her own broadside shoves her away.
    #[serde(skip_serializing_if = "is_default")]
    pub recoil: f32,
    /// Her stem takes no harm in a collision, and deals this many times the usual harm.
    #[serde(skip_serializing_if = "is_default")]
    pub iron_stem: f32,
    /// Any blast of hers sets off her kegs within so many metres, and those blast wider.
    #[serde(skip_serializing_if = "is_default")]
    pub keg_chain: f32,
    /// Metres a second at which her kegs drift after the nearest enemy.
    #[serde(skip_serializing_if = "is_default")]
    pub keg_chase: f32,
    /// A ship that she wrecks blows up, with a blast of this radius in metres.
    #[serde(skip_serializing_if = "is_default")]
    pub wreck_blast: f32,
    /// A prize that she takes has her guns loaded, and at least this share of a crew.
    #[serde(skip_serializing_if = "is_default")]
    pub prize_crew: f32,
    /// All her guns are reloaded when her anchor swings her round.
    #[serde(skip_serializing_if = "is_default")]
    pub club_haul: bool,
}

/// What a shot, a ram or a blast does to a ship besides its harm.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Blow {
    /// Metres a second at which it shoves a brig. A negative number pulls her.
    #[serde(skip_serializing_if = "is_default")]
    pub push: f32,
    /// Degrees a second at which it knocks a brig's bow away.
    #[serde(skip_serializing_if = "is_default")]
    pub spin_deg: f32,
    /// The seconds for which she burns.
    #[serde(skip_serializing_if = "is_default")]
    pub fire: f32,
    /// The seconds for which she cannot fire.
    #[serde(skip_serializing_if = "is_default")]
    pub silence: f32,
    /// The seconds for which she cannot steer.
    #[serde(skip_serializing_if = "is_default")]
    pub jam: f32,
}

impl Effects {
    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Has the effects of both. Of two that are of one kind, the stronger counts.
    pub fn with(&self, other: &Self) -> Self {
        Self {
            shot: self.shot.with(other.shot),
            ram: self.ram.with(other.ram),
            blast: self.blast.with(other.blast),
            harpoon: self.harpoon.max(other.harpoon),
            skim: self.skim.max(other.skim),
            recoil: self.recoil.max(other.recoil),
            iron_stem: self.iron_stem.max(other.iron_stem),
            keg_chain: self.keg_chain.max(other.keg_chain),
            keg_chase: self.keg_chase.max(other.keg_chase),
            wreck_blast: self.wreck_blast.max(other.wreck_blast),
            prize_crew: self.prize_crew.max(other.prize_crew),
            club_haul: self.club_haul || other.club_haul,
        }
    }

    /// Whether she can change the path of a ship that she does not touch.
    pub fn moves_from_afar(&self) -> bool {
        let moves = |blow: Blow| blow.push != 0.0 || blow.spin_deg > 0.0 || blow.jam > 0.0;
        moves(self.shot) || moves(self.blast) || self.harpoon > 0.0
    }

    /// Gives one short sentence for each effect that is present.
    pub fn sentences(&self) -> Vec<String> {
        let mut sentences = self.shot.sentences("Her shot");
        sentences.extend(self.ram.sentences("Her ram"));
        sentences.extend(self.blast.sentences("Her powder"));
        if self.harpoon > 0.0 {
            sentences.push(format!("She grapples from {:.0} m, and tows.", self.harpoon));
        }
        let others = [
            (self.skim > 0.0, "Her shot skips, and gains force each time."),
            (self.recoil > 0.0, "Her broadside kicks her away."),
            (self.iron_stem > 0.0, "Her stem takes no harm."),
            (self.keg_chain > 0.0, "Her kegs set each other off."),
            (self.keg_chase > 0.0, "Her kegs drift after enemies."),
            (self.wreck_blast > 0.0, "A ship that she wrecks blows up."),
            (self.prize_crew > 0.0, "Her prizes come over manned and loaded."),
            (self.club_haul, "An anchor swing reloads her guns."),
        ];
        for (is_present, sentence) in others {
            if is_present {
                sentences.push(sentence.to_owned());
            }
        }
        sentences
    }

    pub fn check(&self) -> Checked {
        every([
            self.shot.check().under("shot"),
            self.ram.check().under("ram"),
            self.blast.check().under("blast"),
            within("harpoon", self.harpoon, 0.0..=200.0),
            within("skim", self.skim, 0.0..=2.0),
            within("recoil", self.recoil, 0.0..=30.0),
            within("iron_stem", self.iron_stem, 0.0..=10.0),
            within("keg_chain", self.keg_chain, 0.0..=500.0),
            within("keg_chase", self.keg_chase, 0.0..=30.0),
            within("wreck_blast", self.wreck_blast, 0.0..=200.0),
            within("prize_crew", self.prize_crew, 0.0..=1.0),
        ])?;
        Ok(())
    }
}

impl Blow {
    fn with(self, other: Self) -> Self {
        Self {
            push: if other.push.abs() > self.push.abs() { other.push } else { self.push },
            spin_deg: self.spin_deg.max(other.spin_deg),
            fire: self.fire.max(other.fire),
            silence: self.silence.max(other.silence),
            jam: self.jam.max(other.jam),
        }
    }

    fn sentences(self, subject: &str) -> Vec<String> {
        let deeds = [
            (self.push > 0.0, "shoves a hull"),
            (self.push < 0.0, "drags a hull closer"),
            (self.spin_deg > 0.0, "spins a hull"),
            (self.fire > 0.0, "sets fire"),
            (self.silence > 0.0, "silences guns"),
            (self.jam > 0.0, "jams a rudder"),
        ];
        let present = deeds.into_iter().filter(|&(is_present, _)| is_present);
        present.map(|(_, deed)| format!("{subject} {deed}.")).collect()
    }

    fn check(self) -> Checked {
        every([
            within("push", self.push, -30.0..=30.0),
            within("spin_deg", self.spin_deg, 0.0..=180.0),
            within("fire", self.fire, 0.0..=60.0),
            within("silence", self.silence, 0.0..=60.0),
            within("jam", self.jam, 0.0..=60.0),
        ])?;
        Ok(())
    }
}
