//! `atlas`: a map of any part of the world.

use super::console;
use super::convert::write_map;
use crate::import::atlas::{self, AtlasRequest};
use crate::import::{Assets, Bbox};
use crate::text::findings::ImportFinding;
use crate::text::{Diagnostic, Result};
use std::num::NonZeroUsize;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("where").required(true))]
pub struct Args {
    /// Its extension chooses the format: .json, .tmx or .tmj
    output: PathBuf,
    /// The map's edges, in degrees
    #[arg(long, value_name = "W,S,E,N", allow_hyphen_values = true, group = "where")]
    bbox: Option<Bbox>,
    /// A town, as in Brest or "Portland, ME" or "Valencia, Spain"
    #[arg(long, value_name = "NAME", group = "where")]
    place: Option<String>,
    /// Metres across the map [default: 1200, or more if the fleets need room]
    #[arg(long, value_name = "M")]
    width: Option<f32>,
    /// Ships a side [default: 3, or as many as have room]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    ships: Option<u16>,
}

pub fn run(args: Args) -> Result<()> {
    let request = match args.bbox {
        Some(bbox) => request_within(bbox)?,
        None => request_near(&args.place.unwrap_or_default())?,
    };
    let ships = args.ships.and_then(|ships| NonZeroUsize::new(ships.into()));
    let scenario = atlas::battle(&AtlasRequest { width: args.width, ships, ..request })?;
    write_map(&scenario, &Assets::default(), &args.output)?;
    let map = &scenario.map;
    let each = scenario.ships.len() / 2;
    let note = format!(
        "{} It is {} by {} m, with {each} a side.",
        map.description, map.size.x, map.size.y
    );
    console::tell("note", Diagnostic::in_file(args.output.display(), note));
    Ok(())
}

fn request_within(bbox: Bbox) -> Result<AtlasRequest> {
    let cause =
        "--bbox must be longitudes and latitudes, and reach between 85° south and 85° north";
    let frame = atlas::frame_of(bbox).ok_or_else(|| Diagnostic::new(cause))?;
    if bbox.seems_reversed(frame.size().x) {
        console::report("warning", &ImportFinding::FrameReversed.into());
    }
    Ok(AtlasRequest::of(frame))
}

fn request_near(place: &str) -> Result<AtlasRequest> {
    let town = atlas::find_town(place)?;
    let frame = atlas::around(town.at).ok_or_else(|| {
        let inland = Diagnostic::new(format!("there is no water near {town}"));
        match atlas::nearest_port(town.at) {
            Some(port) => inland.advising(&format!("try --place \"{port}\"")),
            None => inland,
        }
    })?;
    let request = AtlasRequest::off(Some(town), frame);
    if request.town.is_none() {
        let kilometres = atlas::kilometres_between(town.at, frame.centre());
        let note =
            format!("the atlas has no room to fight at {town}, so this is {kilometres:.0} km away");
        console::tell("note", Diagnostic::new(note));
    }
    Ok(request)
}
