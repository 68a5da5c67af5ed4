//! What an importer found and what would mend it, as data.
//!
//! How a finding is acted on depends on where it is read, so each place words its own advice: the
//! command line names its flags, and the page that settles a file's land names its controls.
//! `Display` is for everywhere else, and advises only what can be done to the file or in the editor.

use crate::geometry::Vec2;
use glam::UVec2;
use serde::{Deserialize, Serialize};
use std::fmt::{self, Display};

/// The cause of an error, a warning or a note from reading a Tiled map, geographic data or the atlas.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ImportFinding {
    /// A setting was given that this kind of file has no use for.
    UnusedSetting(ImportSetting),
    /// `land` describes what was taken as land. A `doubt` says why the evidence for that is weak.
    LandTaken { land: String, doubt: Option<String>, remedy: LandRemedy },
    /// Land and water were swapped. `water` describes what would have been land.
    LandSwapped { water: String },
    /// Nothing says which of these Tiled layers are land.
    UnclearLayers(Vec<String>),
    /// Nothing in a picture looks like a sea with land in it.
    UnclearPicture,
    /// This pixel was named as water, but the picture has only this `size`.
    PixelOffPicture { pixel: UVec2, size: UVec2 },
    /// No cell has this tile, which was named as water. The `commonest` tiles are given instead.
    AbsentWaterTile { tile: u32, commonest: Vec<u32> },
    /// So many tiles lie on one another that judging them by their looks would take too long.
    TilesTooDeep,
    /// A Tiled map is past the largest `size`, in metres. It fits at `most_per_tile` metres a tile.
    TilesTooLarge { metres_per_tile: f32, size: Vec2, most_per_tile: f32 },
    /// The width that was asked for is not from `least` to `most`. All are metres.
    WidthOutOfRange { width: f32, least: f32, most: f32 },
    /// At this `width` in metres, a coast is too long from north to south. Some fit at a smaller one.
    CoastTooLong { width: f32, fitting_width: Option<f32> },
    /// The frame that was asked for has its west and east the wrong way round, by the look of it.
    FrameReversed,
    /// The frame that was asked for holds none of the data, which lies within these edges.
    FrameMissesData(FrameEdges),
    /// So many shapes were left off the map for being far from the rest. `all` would hold them too.
    FarPiecesLeftOut { count: usize, all: FrameEdges },
    /// So many shapes reach past a frame that the user did not choose. `all` would hold them whole.
    PiecesCutOff { count: usize, all: FrameEdges },
    /// The map was enlarged to this scale, to give its fleets room.
    Enlarged(MapScale),
    /// The fleets are cramped, and would have more room at this scale.
    Cramped(MapScale),
    /// The map has no ships, and no water that would hold two.
    NoRoom(RoomRemedy),
}

/// Every figure is finite, but for a width that someone gave as NaN.
impl Eq for ImportFinding {}

/// A way of reading a file that suits only some formats.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ImportSetting {
    LandLayers,
    WaterTiles,
    WaterPixels,
    MetresPerTile,
    Width,
    Frame,
}

/// The number that sets a map's size, where its file has no metres of its own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum MapScale {
    /// Metres across one tile of a Tiled map.
    MetresPerTile(f32),
    /// Metres across a map that is made from geographic data.
    Width(f32),
}

/// What would change the land that was taken.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LandRemedy {
    Swap,
    NameLayers,
    NameOtherLayersOrSwap,
    NameWater,
    NameMoreWater,
    NameWaterOrLayers,
    NameWaterPixel,
    /// This layer is marked as land, but was overruled by how the map looks.
    TakeLayer(String),
}

/// What might give a map room for two fleets.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum RoomRemedy {
    /// The fleets are known to fit at this scale.
    Enlarge(MapScale),
    /// Land and water were swapped, and perhaps should not have been.
    SwapBack,
    /// The fleets do not fit at any scale up to this one.
    SwapOrEnlargePast(MapScale),
}

/// West, south, east and north in a file's own units. They print with commas between them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FrameEdges {
    pub edges: [f64; 4],
    /// How many decimal places are worth printing.
    pub decimals: usize,
}

/// This is said of a map of any format on which no fleets could be placed.
pub const NO_ROOM: &str = "the map has no ships, and no open water with room for two";

impl ImportSetting {
    pub const ALL: [Self; 6] = [
        Self::LandLayers,
        Self::WaterTiles,
        Self::WaterPixels,
        Self::MetresPerTile,
        Self::Width,
        Self::Frame,
    ];
}

impl MapScale {
    pub fn times(self, factor: f32) -> Self {
        match self {
            Self::MetresPerTile(metres) => Self::MetresPerTile(factor * metres),
            Self::Width(metres) => Self::Width(factor * metres),
        }
    }
}

impl ImportFinding {
    /// What was found, with no advice.
    pub fn fact(&self) -> String {
        match self {
            Self::UnusedSetting(setting) => format!("{setting} does nothing for this kind of map"),
            Self::LandTaken { land, doubt: None, .. } => format!("land is {land}"),
            Self::LandTaken { land, doubt: Some(doubt), .. } => {
                format!("land is {land}, a guess in doubt, as {doubt}")
            }
            Self::LandSwapped { water } => format!("with land and water swapped, water is {water}"),
            Self::UnclearLayers(_) => "it is not clear which layers are land".to_owned(),
            Self::UnclearPicture => {
                "it is not clear what is water in this picture, which has no blue sea, and no \
                 plain background round shapes or closed outlines"
                    .to_owned()
            }
            Self::PixelOffPicture { pixel, size } => format!(
                "{},{} is off the picture, which is {} by {} pixels",
                pixel.x, pixel.y, size.x, size.y
            ),
            Self::AbsentWaterTile { tile, .. } => {
                format!("tile {tile} was marked as water, but is nowhere on the map")
            }
            Self::TilesTooDeep => "its tiles lie too many deep to be read one by one".to_owned(),
            Self::TilesTooLarge { metres_per_tile, size, .. } => format!(
                "at {metres_per_tile} m a tile its size is {size}, past the limit of 20 km a side"
            ),
            Self::WidthOutOfRange { width, least, most } => {
                format!("the width is {width} m, but must be from {least} to {most}")
            }
            Self::CoastTooLong { width, .. } => {
                format!("{width} m wide, it is more than 20 km long")
            }
            Self::FrameReversed => {
                "the frame has its west east of its east, so it runs nearly round the world"
                    .to_owned()
            }
            Self::FrameMissesData(_) => "the frame misses the data".to_owned(),
            Self::FarPiecesLeftOut { count: 1, .. } => "1 far piece is left out".to_owned(),
            Self::FarPiecesLeftOut { count, .. } => format!("{count} far pieces are left out"),
            Self::PiecesCutOff { count: 1, .. } => {
                "the map's edge cuts off all or part of 1 piece".to_owned()
            }
            Self::PiecesCutOff { count, .. } => {
                format!("the map's edge cuts off all or part of {count} pieces")
            }
            Self::Enlarged(scale) => format!("its water is narrow, so it is enlarged to {scale}"),
            Self::Cramped(_) => "the fleets are cramped".to_owned(),
            Self::NoRoom(_) => NO_ROOM.to_owned(),
        }
    }

    /// What someone can do about it who has neither flags nor controls at hand.
    fn general_advice(&self) -> Option<String> {
        let set_property =
            |metres: &f32| format!("in Tiled, give the map a property metres_per_tile of {metres}");
        let advice = match self {
            Self::LandTaken { .. } => "open it in the editor to choose otherwise".to_owned(),
            Self::UnclearLayers(layers) => format!(
                "in Tiled, rename those that are to \"Land\". The layers are \"{}\"",
                layers.join("\", \"")
            ),
            Self::UnclearPicture => "paint its water blue".to_owned(),
            Self::TilesTooDeep => "in Tiled, hide or merge some of its layers".to_owned(),
            Self::TilesTooLarge { most_per_tile: metres, .. }
            | Self::Cramped(MapScale::MetresPerTile(metres))
            | Self::NoRoom(RoomRemedy::Enlarge(MapScale::MetresPerTile(metres))) => {
                set_property(metres)
            }
            Self::CoastTooLong { .. } => {
                "give the file a \"bbox\" of [west, south, east, north] round a shorter part"
                    .to_owned()
            }
            Self::Cramped(MapScale::Width(_))
            | Self::NoRoom(RoomRemedy::Enlarge(MapScale::Width(_))) => {
                "open it in the editor, and crop it to its water".to_owned()
            }
            Self::NoRoom(RoomRemedy::SwapBack) => {
                "open it again without swapping land and water".to_owned()
            }
            Self::NoRoom(RoomRemedy::SwapOrEnlargePast(_)) => {
                "if its land is really water, open it in the editor and press \
                 \"Swap land and water\""
                    .to_owned()
            }
            Self::UnusedSetting(_)
            | Self::LandSwapped { .. }
            | Self::PixelOffPicture { .. }
            | Self::AbsentWaterTile { .. }
            | Self::WidthOutOfRange { .. }
            | Self::FrameReversed
            | Self::FrameMissesData(_)
            | Self::FarPiecesLeftOut { .. }
            | Self::PiecesCutOff { .. }
            | Self::Enlarged(_) => return None,
        };
        Some(advice)
    }

    /// One finding of each kind, and of each remedy, for the tests of every wording.
    #[cfg(test)]
    pub fn examples() -> Vec<Self> {
        let all = FrameEdges { edges: [-1.0, 2.0, 3.0, 4.0], decimals: 1 };
        let land = || "its polygons".to_owned();
        let remedies = [
            LandRemedy::Swap,
            LandRemedy::NameLayers,
            LandRemedy::NameOtherLayersOrSwap,
            LandRemedy::NameWater,
            LandRemedy::NameMoreWater,
            LandRemedy::NameWaterOrLayers,
            LandRemedy::NameWaterPixel,
            LandRemedy::TakeLayer("Walls".to_owned()),
        ];
        let mut examples = vec![
            Self::LandSwapped { water: land() },
            Self::UnclearLayers(vec!["A".to_owned(), "B".to_owned()]),
            Self::AbsentWaterTile { tile: 9, commonest: vec![4, 5] },
            Self::AbsentWaterTile { tile: 9, commonest: Vec::new() },
            Self::TilesTooDeep,
            Self::UnclearPicture,
            Self::PixelOffPicture { pixel: UVec2::splat(9), size: UVec2::splat(8) },
            Self::TilesTooLarge {
                metres_per_tile: 16.0,
                size: Vec2::splat(32_000.0),
                most_per_tile: 9.99,
            },
            Self::WidthOutOfRange { width: 5.0, least: 50.0, most: 20_000.0 },
            Self::CoastTooLong { width: 1200.0, fitting_width: Some(600.0) },
            Self::CoastTooLong { width: 1200.0, fitting_width: None },
            Self::FrameReversed,
            Self::FrameMissesData(all),
            Self::FarPiecesLeftOut { count: 1, all },
            Self::FarPiecesLeftOut { count: 2, all },
            Self::PiecesCutOff { count: 2, all },
            Self::NoRoom(RoomRemedy::SwapBack),
        ];
        examples.extend(ImportSetting::ALL.map(Self::UnusedSetting));
        for doubt in [None, Some("nothing says so")] {
            let taken =
                |remedy| Self::LandTaken { land: land(), doubt: doubt.map(str::to_owned), remedy };
            examples.extend(remedies.clone().map(taken));
        }
        for scale in [MapScale::MetresPerTile(48.0), MapScale::Width(2400.0)] {
            examples.extend([
                Self::Enlarged(scale),
                Self::Cramped(scale),
                Self::NoRoom(RoomRemedy::Enlarge(scale)),
                Self::NoRoom(RoomRemedy::SwapOrEnlargePast(scale)),
            ]);
        }
        examples
    }
}

impl Display for ImportFinding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.general_advice() {
            Some(advice) => write!(f, "{}; {advice}", self.fact()),
            None => f.write_str(&self.fact()),
        }
    }
}

impl Display for ImportSetting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::LandLayers => "naming the land's layers",
            Self::WaterTiles => "marking tiles as water",
            Self::WaterPixels => "marking pixels as water",
            Self::MetresPerTile => "a tile's size",
            Self::Width => "a width",
            Self::Frame => "a frame",
        })
    }
}

impl Display for MapScale {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MetresPerTile(metres) => write!(f, "{metres} m a tile"),
            Self::Width(metres) => write!(f, "{metres} m wide"),
        }
    }
}

impl Display for FrameEdges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let edges = self.edges.map(|edge| format!("{edge:.*}", self.decimals));
        f.write_str(&edges.join(","))
    }
}
