//! Classes of ship, materials, collision rules and the numbers of a fight.

mod battle;
mod class;
pub mod colliders;
mod filter;
mod material;
mod numbers;

pub use battle::Battery;
pub use battle::BattleRules;
pub use battle::Charge;
pub use class::ClassEntry;
pub use class::ShipClass;
pub use class::add_classes;
pub use filter::Channel;
pub use filter::Filter;
pub use filter::Filtered;
pub use material::Colour;
pub use material::Material;
pub use material::add_materials;
pub use numbers::Rules;
pub use numbers::Sailing;
