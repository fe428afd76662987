//! Writing a manifest, or changing one in place so that its comments, order and spelling stay as they were.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use toml_edit::{Array, ArrayOfTables, Document, DocumentMut, InlineTable, Item, Table, Value};

use crate::diagnostic::{Result, error};
use crate::spec::{Form, Key, Options};

/// A `[[pack]]`, or one of its `[[pack.terrain]]` tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) struct Place {
    pub(crate) pack: usize,
    pub(crate) entry: Option<usize>,
}

/// An option's value as its flag would spell it, or the keys and values of an option that is a table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(crate) enum Setting {
    Text(String),
    Table(Vec<(String, String)>),
}

pub(crate) type Settings = BTreeMap<String, Setting>;

impl Setting {
    /// The setting of an option's texts.
    pub(crate) fn of(key: &str, texts: &[String]) -> Self {
        match forms_of(key) {
            [Form::Table { .. }] => {
                let entries = texts.iter().filter_map(|text| text.split_once('='));
                Self::Table(entries.map(|(key, value)| (key.into(), value.into())).collect())
            }
            _ => Self::Text(texts.concat()),
        }
    }

    /// Fails if the option would not take it.
    pub(crate) fn check(&self, key: &Key) -> Result<()> {
        let mut options = Options::default();
        let set = match self {
            Self::Text(text) => options.set(key.name, text),
            Self::Table(rows) => {
                rows.iter().try_for_each(|(name, text)| options.set(key.name, &format!("{name}={text}")))
            }
        };
        set.map_err(|error| error.blaming(key.name))
    }
}

/// A manifest that is being written.
#[derive(Clone, Debug, Default)]
pub(crate) struct Draft {
    document: DocumentMut,
    has_windows_line_ends: bool,
}

impl Draft {
    /// `None` if the text is not TOML.
    pub(crate) fn parse(text: &str) -> Option<Self> {
        // The reader forgives Windows paths in double quotes, which TOML does not.
        let forgiven = || text.replace("\\\\", "/").replace('\\', "/").parse();
        let mut document: DocumentMut = text.parse().or_else(|_| forgiven()).ok()?;
        for pack in tables_mut(&mut document, "pack").into_iter().flat_map(ArrayOfTables::iter_mut) {
            tables_mut(pack, "terrain");
        }
        Some(Self { document, has_windows_line_ends: text.contains("\r\n") })
    }

    pub(crate) fn text(&self) -> String {
        let text = self.document.to_string();
        if self.has_windows_line_ends { text.replace("\r\n", "\n").replace('\n', "\r\n") } else { text }
    }

    pub(crate) fn packs(&self) -> usize {
        tables(&self.document, "pack").count()
    }

    pub(crate) fn entries(&self, pack: usize) -> usize {
        self.table(Place { pack, entry: None }).map_or(0, |pack| tables(pack, "terrain").count())
    }

    /// The line of [`text`](Self::text) on which each table starts, in order.
    pub(crate) fn starts(&self) -> Vec<(usize, Option<Place>)> {
        let text = self.text();
        let Ok(document) = Document::parse(&text) else { return Vec::new() };
        let line_ends: Vec<_> = text.match_indices('\n').map(|(at, _)| at).collect();
        let line_of = |table: &Table| 1 + line_ends.partition_point(|&end| end < table.span().unwrap_or(0..0).start);
        let mut starts: Vec<_> =
            document.get("defaults").and_then(Item::as_table).map(|own| (line_of(own), None)).into_iter().collect();
        for (pack, table) in tables(&document, "pack").enumerate() {
            starts.push((line_of(table), Some(Place { pack, entry: None })));
            for (entry, table) in tables(table, "terrain").enumerate() {
                starts.push((line_of(table), Some(Place { pack, entry: Some(entry) })));
            }
            starts.extend(tables(table, "tiles").map(|table| (line_of(table), Some(Place { pack, entry: None }))));
        }
        starts.sort_by_key(|start| start.0);
        starts
    }

    /// The keys that stand in a table, or with `None` under `[defaults]`.
    pub(crate) fn settings(&self, place: Option<Place>) -> Settings {
        let table = match place {
            Some(place) => self.table(place).map(|table| table as _),
            None => self.document.get("defaults").and_then(Item::as_table_like),
        };
        let items = table.into_iter().flat_map(toml_edit::TableLike::iter);
        items.filter_map(|(key, item)| Some((key.into(), setting_of(key, item)?))).collect()
    }

    /// Sets a key in a table, or with `None` under `[defaults]`. With no setting, takes the key out.
    pub(crate) fn set(&mut self, place: Option<Place>, key: &str, setting: Option<&Setting>) -> Result<()> {
        let table = match place {
            Some(place) => self.table_mut(place)?,
            None => self.document.entry("defaults").or_insert_with(toml_edit::table).as_table_mut().ok_or_else(gone)?,
        };
        match (setting.map(|setting| item_of(key, setting)), table.get_mut(key)) {
            (None, _) => drop(table.remove(key)),
            (Some(Item::Value(mut new)), Some(Item::Value(old))) => {
                // The comment after a value stays.
                *new.decor_mut() = old.decor().clone();
                *old = new;
            }
            (Some(new), _) => drop(table.insert(key, new)),
        }
        Ok(())
    }

    /// Adds an empty pack, and returns its place.
    pub(crate) fn add_pack(&mut self) -> Result<usize> {
        let packs = self.document.entry("pack").or_insert_with(toml_edit::array);
        packs.as_array_of_tables_mut().ok_or_else(gone)?.push(Table::new());
        Ok(self.packs() - 1)
    }

    pub(crate) fn remove_pack(&mut self, pack: usize) {
        if let Some(packs) = tables_mut(&mut self.document, "pack").filter(|packs| pack < packs.len()) {
            packs.remove(pack);
        }
    }

    /// Takes an entry out of its pack.
    pub(crate) fn take(&mut self, place: Place) -> Result<Table> {
        let table = self.table(place).ok_or_else(gone)?.clone();
        let pack = self.table_mut(Place { entry: None, ..place })?;
        tables_mut(pack, "terrain").ok_or_else(gone)?.remove(place.entry.ok_or_else(gone)?);
        Ok(table)
    }

    /// Puts an entry into a pack, before the one that is at its place now.
    pub(crate) fn put(&mut self, pack: usize, entry: usize, table: Table) -> Result<Place> {
        let list = self.table_mut(Place { pack, entry: None })?.entry("terrain").or_insert_with(toml_edit::array);
        let list = list.as_array_of_tables_mut().ok_or_else(gone)?;
        let mut tables: Vec<_> = std::mem::take(list).into_iter().collect();
        let entry = entry.min(tables.len());
        tables.insert(entry, table);
        // A table is written where it was read, unless it forgets that. Then it follows the one before it.
        tables.iter_mut().for_each(forget_position);
        *list = tables.into_iter().collect();
        Ok(Place { pack, entry: Some(entry) })
    }

    /// Adds an entry with nothing but its art.
    pub(crate) fn add_entry(&mut self, pack: usize, entry: usize, art: &str) -> Result<Place> {
        self.put(pack, entry, Table::from_iter([("art", art)]))
    }

    fn table(&self, Place { pack, entry }: Place) -> Option<&Table> {
        let pack = tables(&self.document, "pack").nth(pack)?;
        entry.map_or(Some(pack), |entry| tables(pack, "terrain").nth(entry))
    }

    fn table_mut(&mut self, Place { pack, entry }: Place) -> Result<&mut Table> {
        let pack = tables_mut(&mut self.document, "pack").and_then(|packs| packs.get_mut(pack)).ok_or_else(gone)?;
        let Some(entry) = entry else { return Ok(pack) };
        tables_mut(pack, "terrain").and_then(|entries| entries.get_mut(entry)).ok_or_else(gone)
    }
}

fn gone() -> crate::Error {
    error!("the manifest has no such table any more")
}

fn tables<'a>(parent: &'a Table, key: &str) -> impl Iterator<Item = &'a Table> + use<'a> {
    parent.get(key).and_then(Item::as_array_of_tables).into_iter().flat_map(ArrayOfTables::iter)
}

/// A list that was written in one line becomes tables with headers.
fn tables_mut<'a>(parent: &'a mut Table, key: &str) -> Option<&'a mut ArrayOfTables> {
    if parent.get(key)?.is_array() {
        let item = parent.remove(key)?.into_array_of_tables().map_or_else(|item| item, Item::ArrayOfTables);
        parent.insert(key, item);
    }
    parent.get_mut(key)?.as_array_of_tables_mut()
}

fn forget_position(table: &mut Table) {
    table.set_position(None);
    table.iter_mut().filter_map(|(_, item)| item.as_table_mut()).for_each(forget_position);
}

fn forms_of(key: &str) -> &'static [Form] {
    Options::KEYS.iter().find(|own| own.name == key).map_or(&[Form::Text], |key| key.forms)
}

fn setting_of(key: &str, item: &Item) -> Option<Setting> {
    Some(match (item.as_table_like(), forms_of(key)) {
        (Some(table), [Form::Table { values, .. }]) => {
            let rows = table.iter().filter_map(|(key, item)| Some((key.into(), text_of(item.as_value()?, values))));
            Setting::Table(rows.collect())
        }
        // A layout that is written out.
        (Some(table), _) => Setting::Text(table.iter().map(|(key, item)| format!("{key} ={item}\n")).collect()),
        (None, forms) => Setting::Text(text_of(item.as_value()?, forms)),
    })
}

fn text_of(value: &Value, forms: &[Form]) -> String {
    match value {
        // Text that looks like a number keeps its quotes where it could be either.
        Value::String(text) if matches!(forms, [Form::Literal]) && !literal(text.value()).is_str() => {
            format!("\"{}\"", text.value())
        }
        Value::String(text) => text.value().clone(),
        Value::Array(items) if items.is_empty() => "none".into(),
        Value::Array(items) => items.iter().map(|item| text_of(item, forms)).collect::<Vec<_>>().join(","),
        other => other.clone().decorated("", "").to_string(),
    }
}

fn item_of(key: &str, setting: &Setting) -> Item {
    match (setting, forms_of(key)) {
        (Setting::Table(rows), forms) => {
            let values = if let [Form::Table { values, .. }] = forms { values } else { forms };
            toml_edit::value(rows.iter().map(|(key, text)| (key, value_of(text, values))).collect::<InlineTable>())
        }
        (Setting::Text(text), forms) => match text.parse::<DocumentMut>() {
            Ok(layout) if matches!(forms, [Form::Layout]) && !layout.is_empty() => {
                let mut table = layout.as_table().clone();
                table.set_dotted(true);
                Item::Table(table)
            }
            _ => toml_edit::value(value_of(text, forms)),
        },
    }
}

/// A text in the first form that can spell it.
fn value_of(text: &str, forms: &[Form]) -> Value {
    let items =
        || text.split(if text.contains('\n') { '\n' } else { ',' }).map(str::trim).filter(|item| !item.is_empty());
    let is_number = |value: &Value| value.is_integer() || value.is_float();
    let spelt = |form: &Form| match form {
        Form::Whole(..) => text.trim().parse::<i64>().ok().map(Value::from),
        Form::Flag => text.trim().parse::<bool>().ok().map(Value::from),
        Form::Literal => Some(literal(text)),
        Form::Numbers => {
            items().map(|item| Some(literal(item)).filter(is_number)).collect::<Option<Array>>().map(Value::from)
        }
        Form::Words(_) | Form::Lines(_) => Some(items().collect::<Array>().into()),
        _ => Some(text.into()),
    };
    forms.iter().find_map(spelt).unwrap_or_else(|| text.into())
}

/// A number, true or false, or text with or without its quotes.
fn literal(text: &str) -> Value {
    let is_plain = |value: &Value| value.is_str() || value.is_integer() || value.is_float() || value.is_bool();
    text.parse().ok().filter(is_plain).unwrap_or_else(|| text.into())
}
