//! The edges of a crop of geographic data.

use serde::{Deserialize, Serialize};
use std::str::FromStr;

/// West, south, east and north. A west that is east of its east spans the date line.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bbox(pub [f64; 4]);

impl Bbox {
    pub const FORM: &str = "west, south, east and north, with the south below the north";

    /// Takes four numbers, or the six of a GeoJSON `bbox` that has heights.
    pub fn new(numbers: &[f64]) -> Option<Self> {
        let (&[west, south, east, north] | &[west, south, _, east, north, _]) = numbers else {
            return None;
        };
        let is_sound = south < north && west != east && numbers.iter().all(|n| n.abs() < 1e15);
        is_sound.then_some(Self([west, south, east, north]))
    }

    /// Whether its west and east look swapped: it crosses the date line, and so is most of the
    /// world wide. `width` is its width in degrees.
    pub fn seems_reversed(self, width: f64) -> bool {
        let [west, _, east, _] = self.0;
        east < west && width > 270.0
    }
}

impl FromStr for Bbox {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text.trim_matches(['[', ']', ' ']).split(',');
        let numbers: Option<Vec<f64>> = parts.map(|part| part.trim().parse().ok()).collect();
        let bbox = numbers.and_then(|numbers| Self::new(&numbers));
        bbox.ok_or_else(|| format!("give {}, as in 24.2,36.3,26.1,37.8", Self::FORM))
    }
}
