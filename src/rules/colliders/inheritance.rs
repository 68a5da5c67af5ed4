//! Settles the groups of `.set` files, each on top of its parent.

use super::declaration::{self, Change, Declaration, List};
use super::group::{Group, MOST_TYPES};
use crate::text::names::{self, Register};
use crate::text::{Diagnostic, Result, Source, Warnings, limits};
use indexmap::IndexMap;

/// Groups in a file, and entries in a group's own lists. Real files have a few dozen of each.
const MOST_ENTRIES: usize = 1_024;

/// The groups of the shipped file with those of a map's file laid over them.
pub struct Settled {
    pub groups: IndexMap<String, Group>,
    /// The names of those that the last file declares.
    pub own: Vec<String>,
}

struct Declared<'a> {
    source: &'a Source,
    declaration: Declaration<'a>,
    /// The earlier group of the same name, which `from` with that name refers to.
    replaces: Option<usize>,
}

struct Family<'a> {
    entries: Vec<Declared<'a>>,
    /// The newest entry under each name.
    current: Register<usize>,
}

/// A later file's group replaces an earlier one of its name, also as the parent of others.
pub fn settle(sources: &[&Source], warnings: &mut Warnings) -> Result<Settled> {
    let mut family = Family { entries: Vec::new(), current: Register::new("parent group") };
    let mut last_file = 0;
    for &source in sources {
        last_file = family.entries.len();
        for declaration in declaration::read(source, warnings)? {
            family.add(source, declaration, last_file, warnings)?;
        }
    }
    let mut settled = Settled { groups: IndexMap::new(), own: Vec::new() };
    let mut groups = vec![None; family.entries.len()];
    let mut types = Register::new("type");
    for &index in family.current.values() {
        let group = family.settle(index, &mut groups, &mut Vec::new())?.0;
        let entry = &family.entries[index];
        let name = entry.declaration.name.0.trim();
        if let Some(id) = &group.collider_id {
            types.insert(id, ());
            entry.check_type_count(id, types.len())?;
        }
        settled.own.extend((index >= last_file).then(|| name.to_owned()));
        settled.groups.insert(name.to_owned(), group);
    }
    family.entries[last_file..]
        .iter()
        .for_each(|entry| family.warn_of_names(entry, &types, warnings));
    Ok(settled)
}

impl<'a> Family<'a> {
    fn add(
        &mut self,
        source: &'a Source,
        declaration: Declaration<'a>,
        file_start: usize,
        warnings: &mut Warnings,
    ) -> Result<()> {
        let (name, offset) = declaration.name;
        let listed = declaration.changes.iter().map(|change| match change {
            Change::List(_, entries) => entries.len(),
            _ => 0,
        });
        limits::at_most(self.entries.len() - file_start + 1, MOST_ENTRIES, "groups")
            .and(limits::at_most(listed.sum(), MOST_ENTRIES, "list entries"))
            .map_err(|error| source.diagnose(offset, error))?;
        let replaces = self.current.get(name).copied();
        self.current.insert(name, self.entries.len());
        if replaces.is_some_and(|earlier| earlier >= file_start) {
            warnings.add(|| {
                source.diagnose(
                    offset,
                    format!("group \"{name}\" is declared again; this one counts"),
                )
            });
        }
        self.entries.push(Declared { source, declaration, replaces });
        Ok(())
    }

    /// The group and its number of ancestors. `heirs` are the entries that wait for it.
    fn settle(
        &self,
        index: usize,
        done: &mut [Option<(Group, usize)>],
        heirs: &mut Vec<usize>,
    ) -> Result<(Group, usize)> {
        if let Some(settled) = &done[index] {
            return Ok(settled.clone());
        }
        let Declared { source, declaration, replaces } = &self.entries[index];
        let (mut group, mut depth) = (Group::default(), 0);
        if let Some((parent, offset)) = declaration.parent {
            let fail = |cause: String| source.diagnose(offset, cause);
            let parent = match replaces.filter(|_| names::same(parent, declaration.name.0)) {
                Some(earlier) => earlier,
                None => *self.current.find(parent).map_err(|error| fail(error.to_string()))?,
            };
            heirs.push(index);
            if let Some(start) = heirs.iter().position(|&heir| heir == parent) {
                return Err(self.cycle(&heirs[start..]));
            }
            if heirs.len() <= limits::DEPTH {
                (group, depth) = self.settle(parent, done, heirs)?;
                depth += 1;
            }
            if heirs.len().max(depth) > limits::DEPTH {
                return Err(fail(format!("inheritance is {}", limits::too_deep())));
            }
            heirs.pop();
        }
        declaration.changes.iter().for_each(|change| change.apply(&mut group));
        Ok(done[index].insert((group, depth)).clone())
    }

    /// Points at the cycle's last-written member, which is in the user's file if any is.
    fn cycle(&self, members: &[usize]) -> Diagnostic {
        let name = |&index: &usize| format!("\"{}\"", self.entries[index].declaration.name.0);
        let chain: Vec<_> = members.iter().chain(members.first()).map(name).collect();
        let Declared { source, declaration, .. } =
            &self.entries[members.iter().copied().fold(0, usize::max)];
        let offset = declaration.parent.unwrap_or(declaration.name).1;
        source.diagnose(offset, format!("groups inherit in a cycle: {}", chain.join(" from ")))
    }

    fn warn_of_names(&self, entry: &Declared<'_>, types: &Register<()>, warnings: &mut Warnings) {
        for change in &entry.declaration.changes {
            let Change::List(list, entries) = change else { continue };
            let takes_groups = matches!(list, List::CanPush | List::CanPushBroken);
            for &(name, offset) in declaration::additions(entries) {
                if types.get(name).is_none() && !(takes_groups && self.current.get(name).is_some())
                {
                    warnings.add(|| {
                        entry.source.diagnose(offset, names::unknown("type", name, types.names()))
                    });
                }
            }
        }
    }
}

impl Declared<'_> {
    fn check_type_count(&self, id: &str, count: usize) -> Result<()> {
        if count <= MOST_TYPES {
            return Ok(());
        }
        let written = self.declaration.changes.iter().rev().find_map(|change| match change {
            Change::Type(placed) => Some(*placed),
            _ => None,
        });
        let cause = format!(
            "type \"{id}\" is the 33rd, past the limit of {MOST_TYPES} types, shipped ones included"
        );
        Err(self.source.diagnose(written.unwrap_or(self.declaration.name).1, cause))
    }
}
