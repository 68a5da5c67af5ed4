//! Tells a picture's water from its land. The first of these that finds both decides:
//!
//! 1. Whatever is blue, unless more is transparent, or the blue is one of the colours of a country.
//! 2. The background of a page or a disc that takes up much of the picture.
//! 3. The background, up to where a line or another colour stops it. What is transparent comes first.
//!
//! Cells that were named as water are added to that guess. If they take most of its land, the guess
//! was wrong, and they alone decide.

use super::areas::Areas;
use super::grid::{Colours, clear_cells, contrast, mean_colour, sharpness};
use super::masks::Mask;
use super::page;
use glam::{IVec2, IVec3};

/// Blue is the sea only if it covers so many per cent of a picture.
const LEAST_BLUE: usize = 3;
/// A background, or what is transparent, is the sea only if it covers so many per cent.
const LEAST_BACKGROUND: usize = 15;
/// Water has at least this much more blue than red, and this much more of that than land has.
const LEAST_BLUENESS: i32 = 14;
/// Colours within this much of one that was named are water too.
const NAMED_TOLERANCE: i32 = 22;
/// Land that no disc of this radius in cells fits into is a line: a ferry's route, or a border.
const LINE_RADIUS: i32 = 2;
/// Land that none of this radius fits into may be a bold stroke.
const STROKE_RADIUS: i32 = 4;
/// An island that none of this radius fits into may be lettering.
const LETTERING_RADIUS: i32 = 9;
/// Print changes its colour by so much from one cell to the next but one.
const PRINT_SHARPNESS: i32 = 30;
/// Open water is so many cells from any shore.
const OPEN_WATER_RADIUS: i32 = 10;
/// An island or a lake of fewer cells is a speck.
const LEAST_PATCH: usize = 60;
/// A background is surely the sea if it has so many per cent of the picture's rim.
const SURE_RIM: usize = 70;
/// Blue that has fewer per cent of the rim than this is enclosed, as a lake or a province is.
const OPEN_RIM: usize = 10;
/// A blue province is at most so many per cent of its country.
const LARGEST_PROVINCE: usize = 40;
/// Land that covers more per cent of a picture than this leaves only a rim of background.
const FULLEST_LAND: usize = 70;
/// A page has a map on it if so many per cent of the picture are land there.
const LEAST_LAND_ON_PAGE: usize = 3;
/// A picture is in two tones, as a mask is, if they differ by more than this in every channel.
const TWO_TONES: i32 = 100;
/// The pale tone is land if lines cover so many per cent more of it than of the dark one.
const LINED_PERCENT: usize = 4;
/// The channels of white, grey and black differ by less than this.
const COLOURLESS: i32 = 12;

/// What was guessed to be water.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WaterGuess {
    Blue,
    Transparent,
    Background,
    Dark,
}

struct Guess {
    cells: Mask,
    kind: WaterGuess,
    doubt: Option<&'static str>,
    /// The areas of a picture that was read by those, and not by its colours.
    areas: Option<Areas>,
}

pub struct Water {
    pub cells: Mask,
    /// There is none if the named cells alone decided.
    pub guess: Option<WaterGuess>,
    /// Why the evidence for the guess is weak, if it is.
    pub doubt: Option<&'static str>,
}

/// Gives `None` if nothing is `named` and there is no telling.
pub fn find(colours: &Colours, named: &[IVec2]) -> Option<Water> {
    let mut guess = guess(colours);
    let mut named = named.to_vec();
    if let Some(guess) = &mut guess {
        drown_islets(&mut guess.cells, &mut named);
    }
    let areas = guess.as_ref().and_then(|guess| guess.areas.as_ref());
    let Some(told) = by_name(colours, areas, &named) else {
        let Guess { cells, kind, doubt, .. } = guess?;
        return Some(Water { cells, guess: Some(kind), doubt });
    };
    if let Some(Guess { cells, kind, .. }) = guess {
        let both = cells.or(&told);
        if 2 * both.count(false) > cells.count(false) {
            return Some(Water { cells: without_specks(both), guess: Some(kind), doubt: None });
        }
    }
    Some(Water { cells: told, guess: None, doubt: None })
}

fn guess(colours: &Colours) -> Option<Guess> {
    let clear = clear_cells(colours);
    let blue = colours.map(is_blue);
    let as_blue = |cells, doubt| Guess { cells, kind: WaterGuess::Blue, doubt, areas: None };
    let Some(water) = by_blue(colours, &blue, &clear) else {
        let is_all_blue = blue.percent() >= 99;
        return by_page(colours)
            .or_else(|| by_background(colours, &clear))
            .or_else(|| is_all_blue.then(|| as_blue(Mask::filled(colours.size(), true), None)));
    };
    if blue.percent_of_rim() >= OPEN_RIM {
        return Some(as_blue(water, None));
    }
    let Some(blank) =
        by_background(colours, &clear).filter(|guess| is_blank(colours, &guess.cells))
    else {
        return Some(as_blue(water, None));
    };
    let drawn = blank.cells.inverted();
    if page::is_panel(&drawn) {
        return Some(as_blue(water, Some("the blank margin round it is taken for land")));
    }
    let blue_percent = 100 * blue.without(&blank.cells).count(true) / drawn.count(true);
    Some(if blue_percent <= LARGEST_PROVINCE {
        Guess { doubt: Some("its blue may be lakes, and not provinces"), ..blank }
    } else {
        as_blue(water, Some("its blue may be land on a blank page"))
    })
}

/// Whether a background is that of a page: it has no colour, and runs round what is drawn.
fn is_blank(colours: &Colours, background: &Mask) -> bool {
    let colour = colour_of(colours, background);
    colour.max_element() - colour.min_element() < COLOURLESS
        && background.percent_of_rim() >= SURE_RIM
}

fn colour_of(colours: &Colours, part: &Mask) -> IVec3 {
    mean_colour(colours, part.cells().filter(|&cell| part.at(cell)))
}

/// A cell on an islet stands for that islet alone, which may be a compass rose or a legend in the
/// colour of the land. Such cells are taken out of the `named`.
fn drown_islets(water: &mut Mask, named: &mut Vec<IVec2>) {
    if named.is_empty() {
        return;
    }
    let largest = (water.values.len() / 40).min(water.count(false) / 4);
    let islets = water.inverted().patches_where(|patch| {
        patch.len() <= largest && named.iter().any(|cell| patch.contains(cell))
    });
    named.retain(|&cell| !islets.at(cell));
    *water = water.or(&islets);
}

/// Blue runs from turquoise to indigo, however pale or dark.
fn is_blue(colour: IVec3) -> bool {
    let [red, green, blue] = colour.to_array();
    let is_green = 3 * (green - blue) > green - red && green > blue;
    let is_purple = 5 * (red - green) > 2 * (blue - green) && red > green;
    blue - red >= LEAST_BLUENESS && !is_green && !is_purple
}

fn by_blue(colours: &Colours, blue: &Mask, clear: &Mask) -> Option<Mask> {
    if blue.percent() < LEAST_BLUE.max(clear.percent())
        || !has_open_water(&blue.rounded(STROKE_RADIUS))
    {
        return None;
    }
    let water = without_print(colours, &blue.or(clear));
    // Paper under a cold light is bluish in places, with no shore between them.
    let blueness = |mask: &Mask| {
        let colour = colour_of(colours, mask);
        colour.z - colour.x
    };
    let stands_out = blueness(blue) - blueness(&water.inverted()) >= LEAST_BLUENESS;
    (stands_out && water.count(false) > 0).then_some(water)
}

/// Faint lines, such as those of squared paper, are passed over if they leave no sea.
fn by_background(colours: &Colours, clear: &Mask) -> Option<Guess> {
    let is_on_clear = clear.percent() >= LEAST_BACKGROUND;
    for boldness in [1, 2, 4] {
        let areas = Areas::of(colours, boldness);
        let Some(seed) = areas.background(|cell| !is_on_clear || clear.at(cell)) else { continue };
        let water = without_lines(&areas.water_from(seed));
        if water.percent() >= LEAST_BACKGROUND && has_open_water(&water) && water.count(false) > 0 {
            let kind = if is_on_clear { WaterGuess::Transparent } else { WaterGuess::Background };
            return Some(weighed(colours, areas, water, kind));
        }
    }
    None
}

/// A map may be on a page that has a margin round it. The sea is then the page's own background, if
/// that leaves any land.
fn by_page(colours: &Colours) -> Option<Guess> {
    let areas = Areas::of(colours, 1);
    let margin = without_lines(&areas.water_from(IVec2::ZERO));
    if margin.percent_of_rim() < SURE_RIM {
        return None;
    }
    let page = page::among(&margin.inverted())?;
    let areas = areas.on_page(&page);
    let seed = areas.background(|cell| page.at(cell));
    let sea = seed.map(|seed| without_lines(&areas.water_from(seed)));
    let (cells, doubt, areas) =
        match sea.filter(|sea| sea.inverted().percent() >= LEAST_LAND_ON_PAGE) {
            Some(sea) => (sea, "it seems to be a map on a page", Some(areas)),
            None => (margin, "its land has the shape of a page", None),
        };
    Some(Guess { cells, kind: WaterGuess::Background, doubt: Some(doubt), areas })
}

/// A background that shares the rim with the land is in doubt. Rivers and borders are drawn on land,
/// so one that won by being pale gives way if it is the side that has them.
fn weighed(colours: &Colours, areas: Areas, water: Mask, kind: WaterGuess) -> Guess {
    const SHARED_RIM: &str = "nothing is blue, and land and water both run off the edge";
    const LOST_LINES: &str = "most of its lines enclose nothing";
    let land = water.inverted();
    if water.percent_of_rim() >= SURE_RIM {
        let lines = areas.edges();
        let lost = lines.without(&land.grown(OPEN_WATER_RADIUS)).count(true);
        let doubt = if land.percent() > FULLEST_LAND {
            Some("that leaves only a rim of water")
        } else {
            (2 * lost > lines.count(true)).then_some(LOST_LINES)
        };
        return Guess { cells: water, kind, doubt, areas: Some(areas) };
    }
    let [pale, dark] = [&water, &land].map(|part| colour_of(colours, part));
    let lined_percent = |part: &Mask| {
        let inner = part.shrunk(OPEN_WATER_RADIUS);
        100 * inner.without(&areas.edges().inverted()).count(true) / inner.count(true).max(1)
    };
    let is_two_toned = kind == WaterGuess::Background && (pale - dark).min_element() > TWO_TONES;
    if is_two_toned && lined_percent(&water) > lined_percent(&land) + LINED_PERCENT {
        let is_dark = colours.map(|colour| contrast(colour, dark) < contrast(colour, pale));
        let cells = without_print(colours, &is_dark);
        return Guess { cells, kind: WaterGuess::Dark, doubt: Some(SHARED_RIM), areas: None };
    }
    Guess { cells: water, kind, doubt: Some(SHARED_RIM), areas: Some(areas) }
}

/// The water that the named cells stand for, if there are any: their `areas` in a picture that is
/// read by those, and else their colours.
fn by_name(colours: &Colours, areas: Option<&Areas>, named: &[IVec2]) -> Option<Mask> {
    if let Some(areas) = areas {
        let waters = named.iter().map(|&cell| areas.water_from(cell));
        return waters.reduce(|all, more| all.or(&more)).map(|water| without_lines(&water));
    }
    let like = |&cell: &IVec2| {
        let named = colours.at(cell);
        colours.map(|colour| contrast(colour, named) <= NAMED_TOLERANCE)
    };
    let water = named.iter().map(like).reduce(|all, more| all.or(&more))?;
    Some(without_print(colours, &water))
}

/// The water with the lines and the lettering that lie on it. Print is told from a mole or an islet
/// of its size by having no plain colour inside it.
fn without_print(colours: &Colours, water: &Mask) -> Mask {
    let land = without_lines(water).inverted();
    let inland = land.shrunk(LINE_RADIUS);
    let sharpness = sharpness(colours);
    let is_print = |patch: &[IVec2]| {
        let inner = || patch.iter().filter(|&&cell| inland.at(cell));
        let plain = inner().filter(|&&cell| sharpness.at(cell) < PRINT_SHARPNESS).count();
        patch.len() >= LEAST_PATCH && 3 * plain <= 2 * inner().count()
    };
    let strokes = land.without(&land.thick_parts(STROKE_RADIUS)).patches_where(is_print);
    let broad = land.shrunk(LETTERING_RADIUS);
    let lettering =
        land.patches_where(|patch| is_print(patch) && !patch.iter().any(|&cell| broad.at(cell)));
    let water = without_specks(land.inverted().or(&strokes).or(&lettering));
    // Roads and names on land may be printed in the colour of water.
    let offshore = water.shrunk(STROKE_RADIUS + 1);
    water.patches_where(|patch| patch.iter().any(|&cell| offshore.at(cell)))
}

/// A picture of noise has water everywhere, and room to sail nowhere.
fn has_open_water(water: &Mask) -> bool {
    200 * water.shrunk(OPEN_WATER_RADIUS).count(true) > water.values.len()
}

/// The water with the lines that lie on it, and without the streams that run from it.
fn without_lines(water: &Mask) -> Mask {
    let land = water.inverted().thick_parts(LINE_RADIUS);
    without_specks(land.inverted().thick_parts(1))
}

fn without_specks(mut water: Mask) -> Mask {
    water.replace_specks(true, LEAST_PATCH, false);
    water.replace_specks(false, LEAST_PATCH, true);
    water
}
