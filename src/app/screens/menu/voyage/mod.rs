//! The voyage's pages: setting out, the port, the route and the end.

mod danger;
mod ending;
mod next_battle;
mod page;
mod port;
mod route;
mod start;

pub use page::VoyagePage;
pub use start::VoyageStart;
