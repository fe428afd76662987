//! Reading a manifest's tables key by key, so that one mistake does not hide the next.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::keys::Level;
use crate::error::{Error, error, nearest};
use crate::project::options::Key;
use crate::project::value::Form;
use crate::project::wording::Document;

pub(super) type Item<'a> = &'a Spanned<DeValue<'a>>;

/// A known key with its value.
#[derive(Clone)]
pub(super) struct Entry<'a> {
    pub(super) key: &'static Key,
    pub(super) value: Item<'a>,
}

pub(super) struct Reader<'a> {
    pub(super) document: &'a Document,
    /// Each with its place.
    pub(super) mistakes: Vec<(Range<usize>, Error)>,
    /// The parser's complaints that are not yet explained by a Windows path.
    pub(super) syntax: std::collections::BTreeMap<usize, (Range<usize>, Error)>,
}

impl<'a> Reader<'a> {
    /// Notes a failure at its place.
    pub(super) fn at<T>(&mut self, span: Range<usize>, result: Result<T, Error>) -> Option<T> {
        result.map_err(|error| self.mistakes.push((span, error))).ok()
    }

    pub(super) fn mistake(&mut self, span: Range<usize>, error: Error) {
        self.mistakes.push((span, error));
    }

    pub(super) fn entries(&mut self, table: &'a DeTable<'a>, level: Level) -> Vec<Entry<'a>> {
        let mut entries = Vec::new();
        for (name, value) in table {
            let has = |level: &Level| level.keys().find(|key| key.name == name.get_ref());
            if let Some(key) = has(&level) {
                entries.push(Entry { key, value });
                continue;
            }
            let homes: Vec<_> = Level::ALL.into_iter().filter(|level| has(level).is_some()).map(Level::place).collect();
            let mistake = match name.get_ref() {
                name if homes.is_empty() => {
                    let known: Vec<_> = level.keys().map(|key| key.name).collect();
                    match nearest(name, known.iter().copied()) {
                        Some(likely) => error!("unknown key `{name}`; did you mean {likely}?"),
                        None => error!("unknown key `{name}`; the keys {} are {}", level.place(), known.join(", ")),
                    }
                }
                name => error!("`{name}` does not belong {}; it goes {}", level.place(), homes.join(" or ")),
            };
            self.mistake(name.span(), mistake);
        }
        entries
    }

    pub(super) fn table(&mut self, entry: &Entry<'a>, example: &str) -> Option<&'a DeTable<'a>> {
        let table = entry
            .value
            .get_ref()
            .as_table()
            .ok_or_else(|| error!("`{}` takes a table; write {example}", entry.key.name));
        self.at(entry.value.span(), table)
    }

    /// The tables of `[[header]]`, each with its place.
    pub(super) fn tables(&mut self, entry: &Entry<'a>, header: &str) -> Vec<(Range<usize>, &'a DeTable<'a>)> {
        let table = |item: Item<'a>| Some((item.span(), item.get_ref().as_table()?));
        let tables = entry.value.get_ref().as_array().and_then(|items| items.iter().map(table).collect());
        let tables = tables.ok_or_else(|| {
            error!("`{}` is a list of tables; start each with [[{header}]], in double brackets", entry.key.name)
        });
        self.at(entry.value.span(), tables).unwrap_or_default()
    }

    /// The value as its flag would spell it.
    pub(super) fn text(&mut self, entry: &Entry<'a>) -> Option<String> {
        if ["art", "out", "from", "to"].contains(&entry.key.name) {
            return self.path(entry.value);
        }
        let Key { name, forms, .. } = entry.key;
        let text = forms.iter().find_map(|&form| spell(entry.value.get_ref(), form)).ok_or_else(|| {
            let wanted: Vec<_> = forms.iter().map(|&form| describe(form)).collect();
            error!("`{name}` takes {}, not this {}", wanted.join(" or "), entry.value.get_ref().type_str())
        });
        self.at(entry.value.span(), text)
    }

    /// A path with forward slashes. `"art\grass.png"` is a bad escape and `"art\tiles.png"` holds a tab, but both are
    /// plainly Windows paths, and are read as they stand.
    pub(super) fn path(&mut self, value: Item<'a>) -> Option<String> {
        let text = value
            .get_ref()
            .as_str()
            .ok_or_else(|| error!("write text in quotes, not this {}", value.get_ref().type_str()));
        let text = self.at(value.span(), text)?;
        let raw = self.document.text.get(value.span()).and_then(|raw| raw.strip_prefix('"')?.strip_suffix('"'));
        let complaints: Vec<_> = self.syntax.range(value.span()).map(|(&at, _)| at).collect();
        let path =
            match raw.filter(|raw| raw.contains('\\') && (!complaints.is_empty() || text.contains(char::is_control))) {
                Some(raw) => {
                    complaints.iter().for_each(|at| drop(self.syntax.remove(at)));
                    raw.replace("\\\\", "/").replace('\\', "/")
                }
                None => text.replace('\\', "/"),
            };
        let in_home = path.strip_prefix('~').filter(|rest| rest.is_empty() || rest.starts_with('/'));
        Some(in_home.zip(std::env::home_dir()).map(|(rest, home)| format!("{}{rest}", home.display())).unwrap_or(path))
    }
}

fn spell(value: &DeValue<'_>, form: Form) -> Option<String> {
    let list = |item: &dyn Fn(&DeValue<'_>) -> Option<String>| {
        Some(value.as_array()?.iter().map(|value| item(value.get_ref())).collect::<Option<Vec<_>>>()?.join(","))
    };
    match form {
        Form::Whole(..) => value
            .as_integer()
            .and_then(|number| i64::from_str_radix(number.as_str(), number.radix()).ok())
            .map(|number| number.to_string()),
        Form::Text | Form::Word { .. } => value.as_str().map(String::from),
        Form::Numbers => {
            list(&|item| spell(item, Form::Whole(0, 0)).or_else(|| Some(item.as_float()?.as_str().into())))
        }
        Form::Words(_) if value.as_array()?.is_empty() => Some("none".into()),
        Form::Words(_) => list(&|item| spell(item, Form::Text)),
    }
}

fn describe(form: Form) -> &'static str {
    match form {
        Form::Whole(..) => "a whole number without quotes",
        Form::Text | Form::Word { .. } => "text in quotes",
        Form::Numbers => "a list of numbers",
        Form::Words(_) => "a list of names in quotes",
    }
}
