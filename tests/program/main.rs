//! The real program, run as a user would run it. One binary, because each takes long to link.

#[cfg(target_os = "linux")]
mod chart_room;
mod choices;
mod commands;
mod duel;
#[cfg(target_os = "linux")]
mod faults;
mod hard_inputs;
mod layout;
mod library;
#[cfg(target_os = "linux")]
mod links;
mod logbook;
mod nothing_lost;
mod open_orders;
mod outputs;
mod pins;
mod released;
mod sandbox;
#[cfg(target_os = "linux")]
mod sharing;
mod simulation_3;
mod voyage;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
mod xvfb;
