//! One group as a `.set` file declares it: its parent, and what it changes.

use super::group::{Blocking, CollisionGroup};
use super::syntax::{self, Term, TermKind};
use crate::text::{Result, Source, Warnings, names};

/// A name, and the byte offset at which it is written.
#[derive(Clone, Copy, Debug)]
pub struct WrittenName<'a> {
    pub text: &'a str,
    pub offset: usize,
}

#[derive(Debug)]
pub struct Declaration<'a> {
    pub name: WrittenName<'a>,
    pub parent: Option<WrittenName<'a>>,
    pub changes: Vec<Change<'a>>,
}

#[derive(Debug)]
pub enum Change<'a> {
    Type(WrittenName<'a>),
    List(List, Vec<WrittenName<'a>>),
    Flag(fn(&mut CollisionGroup) -> &mut bool, bool),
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
    Flag(fn(&mut CollisionGroup) -> &mut bool),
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

#[derive(Clone, Copy)]
enum BlockingKey {
    Speed,
    Penetration,
}

const BLOCKING_KEYS: [(&str, BlockingKey); 2] =
    [("speed", BlockingKey::Speed), ("penetration", BlockingKey::Penetration)];

impl Change<'_> {
    pub fn apply(&self, group: &mut CollisionGroup) {
        match *self {
            Self::Type(name) => group.collider_id = Some(name.text.trim().to_owned()),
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
    fn of(self, group: &mut CollisionGroup) -> &mut Vec<String> {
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
pub fn additions<'a>(entries: &'a [WrittenName<'a>]) -> impl Iterator<Item = &'a WrittenName<'a>> {
    without_clear(entries).iter().filter(|name| !name.text.starts_with('-'))
}

fn without_clear<'e, 'a>(entries: &'e [WrittenName<'a>]) -> &'e [WrittenName<'a>] {
    if clears(entries) { &entries[1..] } else { entries }
}

fn clears(entries: &[WrittenName<'_>]) -> bool {
    entries.first().is_some_and(|name| names::same(name.text, "clear"))
}

fn edit_list(list: &mut Vec<String>, entries: &[WrittenName<'_>]) {
    if clears(entries) {
        list.clear();
    }
    for WrittenName { text: name, .. } in without_clear(entries) {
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
    for term in syntax::parse(source)? {
        match &term.kind {
            TermKind::Block(inner)
                if inner.first().is_some_and(|head| head.is_word("colliders")) =>
            {
                for term in &inner[1..] {
                    declarations.push(reader.group(term)?);
                }
            }
            _ => declarations.push(reader.group(&term)?),
        }
    }
    Ok(declarations)
}

struct DeclarationReader<'a, 'w> {
    source: &'a Source,
    warnings: &'w mut Warnings,
}

impl<'a> DeclarationReader<'a, '_> {
    fn fail<T>(&self, at: &Term<'_>, cause: &str) -> Result<T> {
        Err(self.source.diagnose(at.offset, cause))
    }

    fn name(&self, term: &Term<'a>) -> Result<WrittenName<'a>> {
        match term.text().filter(|name| !name.trim().is_empty()) {
            Some(text) => Ok(WrittenName { text, offset: term.offset }),
            None => self.fail(term, "expected a name, in quotes"),
        }
    }

    fn group(&mut self, term: &Term<'a>) -> Result<Declaration<'a>> {
        let (name, rest) = match &term.kind {
            TermKind::Block(inner) if !inner.is_empty() => (self.name(&inner[0])?, &inner[1..]),
            _ => return self.fail(term, "expected a group, such as {\"keg\" from \"solid\"}"),
        };
        let (parent, settings) = match rest {
            [from, parent, rest @ ..] if from.is_word("from") => (Some(self.name(parent)?), rest),
            [from] if from.is_word("from") => return self.fail(from, "from needs a group's name"),
            _ => (None, rest),
        };
        let mut changes = Vec::new();
        for (key, values) in self.settings(settings)? {
            if let Some(known) = self.recognise(key, &KEYS) {
                changes.push(self.change(known, key, values)?);
            }
        }
        Ok(Declaration { name, parent, changes })
    }

    /// Keys with their values: `{key value ...}`, or the same without the braces.
    fn settings<'i>(
        &self,
        mut terms: &'i [Term<'a>],
    ) -> Result<Vec<(&'i Term<'a>, &'i [Term<'a>])>> {
        let is_value = |term: &&Term<'_>| match term.kind {
            TermKind::Word(word) => !word.starts_with(char::is_alphabetic),
            TermKind::Quoted(_) => true,
            TermKind::Block(_) => false,
        };
        let mut settings = Vec::new();
        while let Some((first, rest)) = terms.split_first() {
            terms = rest;
            settings.push(match &first.kind {
                TermKind::Block(inner) if inner.first().is_some_and(|key| key.text().is_some()) => {
                    (&inner[0], &inner[1..])
                }
                TermKind::Word(_) => {
                    let (values, after) = rest.split_at(rest.iter().take_while(is_value).count());
                    terms = after;
                    (first, values)
                }
                _ => return self.fail(first, "expected a key, such as {collideWith \"hull\"}"),
            });
        }
        Ok(settings)
    }

    fn recognise<T: Copy>(&mut self, key: &Term<'_>, known: &[(&str, T)]) -> Option<T> {
        let written = key.text()?;
        let found = known.iter().find(|(name, _)| names::same(name, &written.replace('_', "")));
        if found.is_none() {
            let cause = || names::unknown("key", written, known.iter().map(|(name, _)| *name));
            self.warnings.add(|| self.source.diagnose(key.offset, cause()));
        }
        found.map(|(_, meaning)| *meaning)
    }

    fn change(&mut self, key: Key, at: &Term<'_>, values: &[Term<'a>]) -> Result<Change<'a>> {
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

    fn switch(&self, values: &[Term<'_>]) -> Result<bool> {
        let [value, extra @ ..] = values else { return Ok(true) };
        match (value.text().map(names::folded).as_deref(), extra) {
            (Some("1" | "true" | "on"), []) => Ok(true),
            (Some("0" | "false" | "off"), []) => Ok(false),
            _ => self.fail(value, "a flag takes 0, 1 or nothing"),
        }
    }

    fn blocking(&mut self, terms: &[Term<'a>]) -> Result<Change<'a>> {
        let mut speed = None;
        let mut penetration = None;
        for (key, values) in self.settings(terms)? {
            match self.recognise(key, &BLOCKING_KEYS) {
                Some(BlockingKey::Speed) => speed = Some(self.number(key, values)?),
                Some(BlockingKey::Penetration) => penetration = Some(self.number(key, values)?),
                None => {}
            }
        }
        Ok(Change::Blocking { speed, penetration })
    }

    /// A key's one number, which may have a decimal comma.
    fn number(&self, key: &Term<'_>, values: &[Term<'_>]) -> Result<f32> {
        if let [value] = values
            && let Some(text) = value.text()
            && let Ok(number) = text.replace(',', ".").parse::<f32>()
            && number >= 0.0
            && number.is_finite()
        {
            return Ok(number);
        }
        self.fail(values.first().unwrap_or(key), "expected one number, 0 or more")
    }
}
