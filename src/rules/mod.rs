//! Classes of ship, refits, officers, materials, collision rules and the numbers of a fight.

mod battle;
mod choices;
mod class;
pub mod colliders;
mod effects;
mod filter;
mod material;
mod numbers;
mod officer;
mod refit;

pub use battle::{Battery, BattleRules, Charge, Mortar};
pub use choices::{AnchorRules, ChoiceRules, Load, Sail};
pub use class::{ClassEntry, ShipClass, add_classes};
pub use effects::{Blow, Effects};
pub use filter::{Bits, Channel, Filter, Filtered};
pub use material::{Colour, Material, add_materials};
pub use numbers::{Rules, Sailing, embedded};
pub use officer::{Officer, Officers};
pub use refit::{Design, Refit, Refits};
