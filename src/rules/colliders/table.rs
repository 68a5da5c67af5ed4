//! The groups with names turned into bits, for asking about a pair at every tick.

use super::group::{Blocking, CollisionGroup, MOST_TYPES};
use crate::text::defect::NameKind;
use crate::text::names::Register;
use crate::text::{Checked, ensure, limits};
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

/// A group's place in the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GroupId(usize);

#[derive(Debug, Serialize, Deserialize)]
pub struct GroupTable {
    groups: Vec<GroupRules>,
    ids: Register<GroupId>,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct GroupRules {
    pub name: String,
    pub blocking: Option<Blocking>,
    pub is_point: bool,
    pub tests_every_shape: bool,
    id: GroupId,
    /// The bit of its type, or no bit for a group with no type.
    own_type: u32,
    meets: u32,
    /// The types that it meets without force. `None` stands for every type.
    touches_only: Option<u32>,
    rams: u32,
    pushes: Pushable,
    pushes_broken: Pushable,
}

/// What a group can push. It lists single groups as well as types, which is how hulls of one type can differ in weight.
#[derive(Debug, Serialize, Deserialize)]
struct Pushable {
    types: u32,
    groups: Vec<GroupId>,
}

impl GroupTable {
    pub fn new(groups: &IndexMap<String, CollisionGroup>) -> Checked<Self> {
        ensure!(!groups.is_empty(), "there are no collision groups");
        let mut ids = Register::of(NameKind::CollisionGroup);
        let mut types = Register::new("type");
        for (index, (name, group)) in groups.iter().enumerate() {
            ids.insert(name, GroupId(index));
            if let Some(id) = group.collider_id.as_ref().filter(|id| types.get(id).is_none()) {
                limits::at_most(types.len() + 1, MOST_TYPES, "collider types")?;
                types.insert(id, 1_u32 << types.len());
            }
        }
        let bits = |list: &[String]| {
            list.iter().filter_map(|name| types.get(name)).fold(0, |all, bit| all | bit)
        };
        let pushable = |list: &[String]| {
            let not_types = list.iter().filter(|name| types.get(name).is_none());
            Pushable {
                types: bits(list),
                groups: not_types.filter_map(|name| ids.get(name)).copied().collect(),
            }
        };
        let rules = groups.iter().enumerate().map(|(index, (name, group))| GroupRules {
            name: name.clone(),
            blocking: group.blocking,
            is_point: group.point_collider,
            tests_every_shape: group.reject_collider_by_volume,
            id: GroupId(index),
            own_type: bits(group.collider_id.as_slice()),
            meets: bits(&group.collide_with),
            touches_only: (!group.no_contacts_at_all).then(|| bits(&group.no_contact_with)),
            rams: bits(&group.use_ram_volume),
            pushes: pushable(&group.can_push),
            pushes_broken: pushable(&group.can_push_broken),
        });
        Ok(Self { groups: rules.collect(), ids })
    }

    pub fn find(&self, name: &str) -> Checked<GroupId> {
        self.ids.find(name).copied()
    }
}

impl std::ops::Index<GroupId> for GroupTable {
    type Output = GroupRules;

    fn index(&self, id: GroupId) -> &GroupRules {
        &self.groups[id.0]
    }
}

impl GroupRules {
    pub fn meets(&self, other: &Self) -> bool {
        self.meets & other.own_type != 0 || other.meets & self.own_type != 0
    }

    /// Whether either side asks for a meeting without force.
    pub fn only_touches(&self, other: &Self) -> bool {
        let asks = |a: &Self, b: &Self| a.touches_only.is_none_or(|types| types & b.own_type != 0);
        asks(self, other) || asks(other, self)
    }

    pub fn rams(&self, other: &Self) -> bool {
        self.rams & other.own_type != 0
    }

    pub fn can_push(&self, other: &Self, other_is_broken: bool) -> bool {
        let lists =
            |list: &Pushable| list.types & other.own_type != 0 || list.groups.contains(&other.id);
        lists(&self.pushes) || (other_is_broken && lists(&self.pushes_broken))
    }
}
