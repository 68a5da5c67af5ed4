//! Settles the groups of `.set` files, each on top of its parent.

use super::declaration::{self, Change, Declaration, List, WrittenName};
use super::group::{CollisionGroup, MOST_TYPES};
use crate::text::names::{self, Register};
use crate::text::{Diagnostic, Result, Source, Warnings, limits};
use indexmap::IndexMap;

/// The most groups in a file, and entries in a group's own lists. Real files have a few dozen of each.
const MOST_ENTRIES: usize = 1_024;

/// The groups of the shipped file with those of a map's file laid over them.
pub struct Settled {
    pub groups: IndexMap<String, CollisionGroup>,
    /// The names of the groups that the last file declares.
    pub own: Vec<String>,
}

struct Declared<'a> {
    source: &'a Source,
    declaration: Declaration<'a>,
    /// The earlier group of the same name, which `from` with that name refers to.
    replaces: Option<usize>,
}

/// A group with all that it inherits.
#[derive(Clone, Default)]
struct Inherited {
    group: CollisionGroup,
    ancestors: usize,
}

/// Every declaration of the files, in the order in which they were read.
struct Declarations<'a> {
    entries: Vec<Declared<'a>>,
    /// The newest entry under each name.
    current: Register<usize>,
}

/// A later file's group replaces an earlier one of its name, also as the parent of others.
pub fn settle(sources: &[&Source], warnings: &mut Warnings) -> Result<Settled> {
    let mut declarations =
        Declarations { entries: Vec::new(), current: Register::new("parent group") };
    let mut last_file_start = 0;
    for &source in sources {
        last_file_start = declarations.entries.len();
        for declaration in declaration::read(source, warnings)? {
            declarations.add(source, declaration, last_file_start, warnings)?;
        }
    }
    let mut settled = Settled { groups: IndexMap::new(), own: Vec::new() };
    let mut groups = vec![None; declarations.entries.len()];
    let mut types = Register::new("type");
    for &index in declarations.current.values() {
        let group = declarations.settle(index, &mut groups, &mut Vec::new())?.group;
        let entry = &declarations.entries[index];
        let name = entry.declaration.name.text.trim();
        if let Some(id) = &group.collider_id {
            types.insert(id, ());
            entry.check_type_count(id, types.len())?;
        }
        if index >= last_file_start {
            settled.own.push(name.to_owned());
        }
        settled.groups.insert(name.to_owned(), group);
    }
    for entry in &declarations.entries[last_file_start..] {
        declarations.warn_of_names(entry, &types, warnings);
    }
    Ok(settled)
}

impl<'a> Declarations<'a> {
    fn add(
        &mut self,
        source: &'a Source,
        declaration: Declaration<'a>,
        file_start: usize,
        warnings: &mut Warnings,
    ) -> Result<()> {
        let WrittenName { text: name, offset } = declaration.name;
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

    /// Settles one entry, and its ancestors first. `heirs` are the entries that wait for it.
    fn settle(
        &self,
        index: usize,
        done: &mut [Option<Inherited>],
        heirs: &mut Vec<usize>,
    ) -> Result<Inherited> {
        if let Some(settled) = &done[index] {
            return Ok(settled.clone());
        }
        let entry = &self.entries[index];
        let mut settled = Inherited::default();
        if let Some(parent_name) = entry.declaration.parent {
            let parent = self.find_parent(entry, parent_name)?;
            heirs.push(index);
            if let Some(start) = heirs.iter().position(|&heir| heir == parent) {
                return Err(self.cycle(&heirs[start..]));
            }
            if heirs.len() <= limits::DEPTH {
                settled = self.settle(parent, done, heirs)?;
                settled.ancestors += 1;
            }
            if heirs.len().max(settled.ancestors) > limits::DEPTH {
                let cause = format!("inheritance is {}", limits::too_deep());
                return Err(entry.source.diagnose(parent_name.offset, cause));
            }
            heirs.pop();
        }
        for change in &entry.declaration.changes {
            change.apply(&mut settled.group);
        }
        done[index] = Some(settled.clone());
        Ok(settled)
    }

    fn find_parent(&self, child: &Declared<'_>, parent: WrittenName<'_>) -> Result<usize> {
        if let Some(earlier) = child.replaces
            && names::same(parent.text, child.declaration.name.text)
        {
            return Ok(earlier);
        }
        let found = self.current.find(parent.text).copied();
        found.map_err(|error| child.source.diagnose(parent.offset, error))
    }

    /// Points at the cycle's last-written member, which is in the user's file if any is.
    fn cycle(&self, members: &[usize]) -> Diagnostic {
        let name = |&index: &usize| format!("\"{}\"", self.entries[index].declaration.name.text);
        let chain: Vec<_> = members.iter().chain(members.first()).map(name).collect();
        let last_written = members.iter().copied().max().unwrap_or_default();
        let Declared { source, declaration, .. } = &self.entries[last_written];
        let offset = declaration.parent.unwrap_or(declaration.name).offset;
        source.diagnose(offset, format!("groups inherit in a cycle: {}", chain.join(" from ")))
    }

    fn warn_of_names(&self, entry: &Declared<'_>, types: &Register<()>, warnings: &mut Warnings) {
        for change in &entry.declaration.changes {
            let Change::List(list, entries) = change else { continue };
            let takes_groups = matches!(list, List::CanPush | List::CanPushBroken);
            for &WrittenName { text: name, offset } in declaration::additions(entries) {
                let is_known = types.has(name) || (takes_groups && self.current.has(name));
                if !is_known {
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
            Change::Type(name) => Some(*name),
            _ => None,
        });
        let cause = format!(
            "type \"{id}\" is the 33rd, past the limit of {MOST_TYPES} types, shipped ones included"
        );
        Err(self.source.diagnose(written.unwrap_or(self.declaration.name).offset, cause))
    }
}
