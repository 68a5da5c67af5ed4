//! The voyage's pages: setting out, officers, events, the port, the route and the end.

mod danger;
mod ending;
mod event;
mod inspection;
mod logbook;
mod logbook_entry;
mod moorings;
mod next_battle;
mod officer_badge;
mod officer_choice;
mod page;
mod port;
mod pursuer_mark;
mod request;
mod rivals;
mod route;
mod ship_picture;
mod signs;
mod standing;
mod start;
mod start_day;
mod start_fleets;
mod start_seas;
#[cfg(test)]
mod tests;

pub use page::VoyagePage;
pub use start::VoyageStart;
