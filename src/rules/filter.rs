//! Per-shape filters: bit masks that say which shapes may meet at all.

use crate::text::json::is_default;
use serde::de::{self, Deserializer, Visitor};
use serde::{Deserialize, Serialize};
use std::fmt;

/// Thirty-two bits, written as a number or as text such as `"0x10"` or `"~0x10"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(schemars::JsonSchema), schemars(with = "serde_json::Value"))]
#[cfg_attr(test, schemars(extend("type" = ["integer", "string"])))]
pub struct Bits(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default)]
pub struct Filter {
    #[serde(skip_serializing_if = "Bits::is_first")]
    pub group: Bits,
    #[serde(skip_serializing_if = "Bits::is_all")]
    pub mask: Bits,
    #[serde(skip_serializing_if = "is_default", deserialize_with = "signed")]
    #[cfg_attr(test, schemars(with = "Bits"))]
    pub index: i32,
    #[serde(skip_serializing_if = "Bits::is_first")]
    pub sensor_group: Bits,
    #[serde(skip_serializing_if = "Bits::is_all")]
    pub sensor_mask: Bits,
    #[serde(skip_serializing_if = "Bits::is_first")]
    pub fluid_group: Bits,
    #[serde(skip_serializing_if = "Bits::is_all")]
    pub fluid_mask: Bits,
}

/// Which of a filter's three pairs of group and mask applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Solid,
    Sensor,
    Fluid,
}

/// Why two filters keep their shapes apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filtered {
    Index(i32),
    Mask { channel: Channel, group: Bits, mask: Bits },
}

impl Default for Filter {
    fn default() -> Self {
        let group = Bits::FIRST;
        let mask = Bits::ALL;
        Self {
            group,
            mask,
            index: 0,
            sensor_group: group,
            sensor_mask: mask,
            fluid_group: group,
            fluid_mask: mask,
        }
    }
}

impl Filter {
    pub fn admits(&self, other: &Self, channel: Channel) -> Result<(), Filtered> {
        if self.index == other.index && self.index != 0 {
            return if self.index > 0 { Ok(()) } else { Err(Filtered::Index(self.index)) };
        }
        for (member, judge) in [(self, other), (other, self)] {
            let (group, _) = member.group_and_mask(channel);
            let (_, mask) = judge.group_and_mask(channel);
            if group.0 & mask.0 == 0 {
                return Err(Filtered::Mask { channel, group, mask });
            }
        }
        Ok(())
    }

    fn group_and_mask(&self, channel: Channel) -> (Bits, Bits) {
        match channel {
            Channel::Solid => (self.group, self.mask),
            Channel::Sensor => (self.sensor_group, self.sensor_mask),
            Channel::Fluid => (self.fluid_group, self.fluid_mask),
        }
    }
}

impl Bits {
    const FIRST: Self = Self(1);
    const ALL: Self = Self(u32::MAX);

    fn is_first(&self) -> bool {
        *self == Self::FIRST
    }

    fn is_all(&self) -> bool {
        *self == Self::ALL
    }

    /// A negative number stands for its two's complement, so -1 is every bit.
    fn of(number: i64) -> Option<Self> {
        if number < 0 {
            i32::try_from(number).ok().map(|signed| Self(signed.cast_unsigned()))
        } else {
            u32::try_from(number).ok().map(Self)
        }
    }

    pub fn parse(text: &str) -> Option<Self> {
        let text = text.to_ascii_lowercase().replace([' ', '_'], "");
        let is_inverted = text.starts_with('~');
        let number = text.strip_prefix('~').unwrap_or(&text);
        let number = match number.split_at_checked(2) {
            Some(("0x", digits)) => i64::from_str_radix(digits, 16),
            Some(("0b", digits)) => i64::from_str_radix(digits, 2),
            _ => number.parse(),
        };
        let Self(bits) = Self::of(number.ok()?)?;
        Some(Self(if is_inverted { !bits } else { bits }))
    }
}

impl fmt::Display for Bits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0.count_ones() > 16 {
            write!(f, "~{:#x}", !self.0)
        } else {
            write!(f, "{:#x}", self.0)
        }
    }
}

impl<'de> Deserialize<'de> for Bits {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(BitsVisitor)
    }
}

fn signed<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i32, D::Error> {
    Bits::deserialize(deserializer).map(|bits| bits.0.cast_signed())
}

struct BitsVisitor;

impl Visitor<'_> for BitsVisitor {
    type Value = Bits;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("32 bits, such as 5, \"0x10\" or \"~0x10\"")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Bits, E> {
        Bits::parse(text).ok_or_else(|| E::invalid_value(de::Unexpected::Str(text), &self))
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Bits, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Bits, E> {
        self.visit_str(&number.to_string())
    }

    fn visit_f64<E: de::Error>(self, number: f64) -> Result<Bits, E> {
        self.visit_str(&number.to_string())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bits_are_read_in_every_spelling_and_only_32_of_them() {
        for (text, bits) in
            [("16", 16), ("0X10", 16), ("0b1_0000", 16), ("~ 0x10", !16), ("-1", !0)]
        {
            assert_eq!(Bits::parse(text), Some(Bits(bits)), "{text}");
        }
        for text in ["0x100000000", "4294967296", "", "~", "1.5", "é"] {
            assert_eq!(Bits::parse(text), None, "{text}");
        }
    }
}
