//! The voyage's pages: setting out, officers, events, the port, the route and the end.

mod danger;
mod ending;
mod event;
mod inspection;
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

pub use page::VoyagePage;
pub use start::VoyageStart;
