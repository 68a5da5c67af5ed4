//! One group as a `.set` file declares it: its parent, and what it changes.

use super::group::{Blocking, Group};
use super::syntax::{self, Item, Value};
use crate::text::{Result, Source, Warnings, names};

/// A name, and the byte offset at which it is written.
pub type Placed<'a> = (&'a str, usize);

#[derive(Debug)]
pub struct Declaration<'a> {
    pub name: Placed<'a>,
    pub parent: Option<Placed<'a>>,
    pub changes: Vec<Change<'a>>,
}

#[derive(Debug)]
pub enum Change<'a> {
    Type(Placed<'a>),
    List(List, Vec<Placed<'a>>),
    Flag(fn(&mut Group) -> &mut bool, bool),
    Blocking { speed: Option<f32>, penetration: Option<f32> },
    NoBlocking,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum List {
    CollideWith,
    NoContactWith,
    CanPush,
    CanPushBroken,
    UseRamVolume,
}

#[derive(Clone, Copy)]
enum Key {
    Type,
    List(List),
    Flag(fn(&mut Group) -> &mut bool),
    Blocking,
}

const KEYS: [(&str, Key); 10] = [
    ("colliderId", Key::Type),
    ("collideWith", Key::List(List::CollideWith)),
    ("noContactWith", Key::List(List::NoContactWith)),
    ("canPush", Key::List(List::CanPush)),
    ("canPushBroken", Key::List(List::CanPushBroken)),
    ("useRamVolume", Key::List(List::UseRamVolume)),
    ("noContactsAtAll", Key::Flag(|group| &mut group.no_contacts_at_all)),
    ("pointCollider", Key::Flag(|group| &mut group.point_collider)),
    ("rejectColliderByVolume", Key::Flag(|group| &mut group.reject_collider_by_volume)),
    ("blocking", Key::Blocking),
];

impl Change<'_> {
    pub fn apply(&self, group: &mut Group) {
        match *self {
            Self::Type((name, _)) => group.collider_id = Some(name.trim().to_owned()),
            Self::List(list, ref entries) => edit_list(list.of(group), entries),
            Self::Flag(flag, on) => *flag(group) = on,
            Self::Blocking { speed, penetration } => {
                let inherited = group.blocking.unwrap_or_default();
                group.blocking = Some(Blocking {
                    speed: speed.unwrap_or(inherited.speed),
                    penetration: penetration.unwrap_or(inherited.penetration),
                });
            }
            Self::NoBlocking => group.blocking = None,
        }
    }
}

impl List {
    fn of(self, group: &mut Group) -> &mut Vec<String> {
        match self {
            Self::CollideWith => &mut group.collide_with,
            Self::NoContactWith => &mut group.no_contact_with,
            Self::CanPush => &mut group.can_push,
            Self::CanPushBroken => &mut group.can_push_broken,
            Self::UseRamVolume => &mut group.use_ram_volume,
        }
    }
}

/// The names that a list's entries add.
pub fn additions<'a>(entries: &'a [Placed<'a>]) -> impl Iterator<Item = &'a Placed<'a>> {
    entries.iter().skip(usize::from(clears(entries))).filter(|(name, _)| !name.starts_with('-'))
}

fn clears(entries: &[Placed<'_>]) -> bool {
    entries.first().is_some_and(|(name, _)| names::same(name, "clear"))
}

fn edit_list(list: &mut Vec<String>, entries: &[Placed<'_>]) {
    if clears(entries) {
        list.clear();
    }
    for (name, _) in entries.iter().skip(usize::from(clears(entries))) {
        match name.strip_prefix('-') {
            Some(removed) => list.retain(|kept| !names::same(kept, removed)),
            None if list.iter().any(|kept| names::same(kept, name)) => {}
            None => list.push(name.trim().to_owned()),
        }
    }
}

/// The file's groups, whether they stand bare or inside `{colliders ...}`.
pub fn read<'a>(source: &'a Source, warnings: &mut Warnings) -> Result<Vec<Declaration<'a>>> {
    let mut reader = DeclarationReader { source, warnings };
    let mut declarations = Vec::new();
    for item in syntax::parse(source)? {
        match &item.value {
            Value::Block(inner) if inner.first().is_some_and(|head| head.is_word("colliders")) => {
                for item in &inner[1..] {
                    declarations.push(reader.group(item)?);
                }
            }
            _ => declarations.push(reader.group(&item)?),
        }
    }
    Ok(declarations)
}

struct DeclarationReader<'a, 'w> {
    source: &'a Source,
    warnings: &'w mut Warnings,
}

impl<'a> DeclarationReader<'a, '_> {
    fn fail<T>(&self, at: &Item<'_>, cause: &str) -> Result<T> {
        Err(self.source.diagnose(at.offset, cause))
    }

    fn name(&self, item: &Item<'a>) -> Result<Placed<'a>> {
        match item.text().filter(|name| !name.trim().is_empty()) {
            Some(name) => Ok((name, item.offset)),
            None => self.fail(item, "expected a name, in quotes"),
        }
    }

    fn group(&mut self, item: &Item<'a>) -> Result<Declaration<'a>> {
        let (name, rest) = match &item.value {
            Value::Block(inner) if !inner.is_empty() => (self.name(&inner[0])?, &inner[1..]),
            _ => return self.fail(item, "expected a group, such as {\"keg\" from \"solid\"}"),
        };
        let (parent, settings) = match rest {
            [from, parent, rest @ ..] if from.is_word("from") => (Some(self.name(parent)?), rest),
            [from] if from.is_word("from") => return self.fail(from, "from needs a group's name"),
            _ => (None, rest),
        };
        let mut changes = Vec::new();
        for (key, values) in self.settings(settings)? {
            let known = self.recognise(key, &KEYS);
            changes.extend(known.map(|known| self.change(known, key, values)).transpose()?);
        }
        Ok(Declaration { name, parent, changes })
    }

    /// Keys with their values: `{key value ...}`, or the same without the braces.
    fn settings<'i>(
        &self,
        mut items: &'i [Item<'a>],
    ) -> Result<Vec<(&'i Item<'a>, &'i [Item<'a>])>> {
        let is_value = |item: &&Item<'_>| match item.value {
            Value::Word(word) => !word.starts_with(char::is_alphabetic),
            Value::Quoted(_) => true,
            Value::Block(_) => false,
        };
        let mut settings = Vec::new();
        while let Some((first, rest)) = items.split_first() {
            items = rest;
            settings.push(match &first.value {
                Value::Block(inner) if inner.first().is_some_and(|key| key.text().is_some()) => {
                    (&inner[0], &inner[1..])
                }
                Value::Word(_) => {
                    let values;
                    (values, items) = rest.split_at(rest.iter().take_while(is_value).count());
                    (first, values)
                }
                _ => return self.fail(first, "expected a key, such as {collideWith \"hull\"}"),
            });
        }
        Ok(settings)
    }

    fn recognise<T: Copy>(&mut self, key: &Item<'_>, known: &[(&str, T)]) -> Option<T> {
        let written = key.text()?;
        let found = known.iter().find(|(name, _)| names::same(name, &written.replace('_', "")));
        if found.is_none() {
            let cause = || names::unknown("key", written, known.iter().map(|(name, _)| *name));
            self.warnings.add(|| self.source.diagnose(key.offset, cause()));
        }
        found.map(|(_, meaning)| *meaning)
    }

    fn change(&mut self, key: Key, at: &Item<'_>, values: &[Item<'a>]) -> Result<Change<'a>> {
        Ok(match (key, values) {
            (Key::Type, [name]) => Change::Type(self.name(name)?),
            (Key::Type, _) => return self.fail(at, "colliderId takes one name"),
            (Key::List(list), _) => Change::List(
                list,
                values.iter().map(|name| self.name(name)).collect::<Result<_>>()?,
            ),
            (Key::Flag(flag), _) => Change::Flag(flag, self.switch(values)?),
            (Key::Blocking, [off]) if off.is_word("0") => Change::NoBlocking,
            (Key::Blocking, _) => self.blocking(values)?,
        })
    }

    fn switch(&self, values: &[Item<'_>]) -> Result<bool> {
        let [value, extra @ ..] = values else { return Ok(true) };
        match (value.text().map(names::folded).as_deref(), extra) {
            (Some("1" | "true" | "on"), []) => Ok(true),
            (Some("0" | "false" | "off"), []) => Ok(false),
            _ => self.fail(value, "a flag takes 0, 1 or nothing"),
        }
    }

    fn blocking(&mut self, items: &[Item<'a>]) -> Result<Change<'a>> {
        let mut numbers = [None, None];
        for (key, values) in self.settings(items)? {
            let Some(slot) = self.recognise(key, &[("speed", 0), ("penetration", 1)]) else {
                continue;
            };
            let number = values.first().and_then(Item::text).filter(|_| values.len() == 1);
            numbers[slot] = match number.and_then(|text| text.replace(',', ".").parse::<f32>().ok())
            {
                Some(number) if number >= 0.0 && number.is_finite() => Some(number),
                _ => {
                    return self
                        .fail(values.first().unwrap_or(key), "expected one number, 0 or more");
                }
            };
        }
        Ok(Change::Blocking { speed: numbers[0], penetration: numbers[1] })
    }
}
