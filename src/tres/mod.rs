//! Godot's text resources and scenes (`.tres` and `.tscn`), read and written without loss.
//!
//! A [`Document`] is a list of sections, each with attributes and properties. All three lists are plain vectors that
//! can be edited, and whatever was not edited is written back byte for byte, with its comments and line ends.

mod parse;
mod peering;
mod scanner;
#[cfg(test)]
mod tests;
mod value;

use std::borrow::Cow;

pub(crate) use peering::peering_bits;
pub(crate) use value::Value;

use crate::diagnostic::Result;

/// A whole file.
#[derive(Clone, Debug)]
pub(crate) struct Document<'a> {
    /// The first is `gd_resource` or `gd_scene`.
    pub(crate) sections: Vec<Section<'a>>,
    byte_order_mark: &'a str,
    /// What new lines end in, which is what the file's first line ends in.
    line_end: &'static str,
    /// The blank lines and comments at the end.
    tail: &'a str,
}

/// A heading such as `[sub_resource type="CanvasTexture" id="1"]`, and the properties below it.
#[derive(Clone, Debug)]
pub(crate) struct Section<'a> {
    kind: &'a str,
    pub(crate) attributes: Vec<Entry<'a>>,
    pub(crate) properties: Vec<Entry<'a>>,
    spelling: Spelling<'a>,
}

/// An attribute or a property: a key and its value.
#[derive(Clone, Debug)]
pub(crate) struct Entry<'a> {
    key: Cow<'a, str>,
    /// The value as it is written. It is always well formed.
    text: Cow<'a, str>,
    /// The number of the key's line, or 0 if the entry is new.
    line: u32,
    spelling: Option<Spelling<'a>>,
}

/// The file's own text around an entry's value, or around a heading's attributes.
#[derive(Clone, Copy, Debug)]
struct Spelling<'a> {
    /// The blank lines and comments above, and then the key with its `=`, or the bracket with the section's kind.
    before: &'a str,
    /// The rest of the line. Attributes have none.
    after: &'a str,
}

impl<'a> Document<'a> {
    /// Reads a file's text. An error gives the line and what was expected there.
    pub(crate) fn parse(text: &'a str) -> Result<Self> {
        parse::document(text)
    }

    /// The sections of one kind, such as `ext_resource`.
    pub(crate) fn sections_of(&self, kind: &str) -> impl Iterator<Item = &Section<'a>> {
        self.sections.iter().filter(move |section| section.kind == kind)
    }

    /// The file's text.
    pub(crate) fn to_text(&self) -> String {
        let mut text = String::new();
        for section in &self.sections {
            section.write(&mut text, self.line_end);
        }
        if !self.tail.is_empty() {
            end_line(&mut text, self.line_end);
        }
        [self.byte_order_mark, &text, self.tail].concat()
    }
}

impl Section<'_> {
    pub(crate) fn kind(&self) -> &str {
        self.kind
    }

    pub(crate) fn attribute(&self, key: &str) -> Option<Value> {
        // Of two entries with one key, Godot keeps the later.
        self.attributes.iter().rfind(|entry| entry.key == key).map(Entry::value)
    }

    /// An attribute such as `type`, `id` or `path`. Older files give ids as numbers, which become text here.
    pub(crate) fn attribute_text(&self, key: &str) -> Option<String> {
        self.attribute(key)?.as_id()
    }

    /// Changes an attribute in its place, or adds it at the end.
    pub(crate) fn set_attribute(&mut self, key: &str, value: &Value) {
        match self.attributes.iter_mut().rfind(|entry| entry.key == key) {
            Some(entry) => entry.set(value),
            None => self.attributes.push(Entry::new(key, value)),
        }
    }

    fn write(&self, text: &mut String, line_end: &str) {
        end_line(text, line_end);
        text.push_str(self.spelling.before);
        for attribute in &self.attributes {
            match attribute.spelling {
                Some(spelling) => text.extend([spelling.before, &attribute.text]),
                None => text.extend([" ", &attribute.key, "=", &attribute.text]),
            }
        }
        text.push_str(self.spelling.after);
        for property in &self.properties {
            end_line(text, line_end);
            match property.spelling {
                Some(spelling) => text.extend([spelling.before, &property.text, spelling.after]),
                None => text.extend([&written_key(&property.key), " = ", &property.text, line_end]),
            }
        }
    }
}

impl Entry<'_> {
    pub(crate) fn new(key: impl Into<String>, value: &Value) -> Self {
        Self { key: key.into().into(), text: value.to_string().into(), line: 0, spelling: None }
    }

    pub(crate) fn key(&self) -> &str {
        &self.key
    }

    pub(crate) fn line(&self) -> u32 {
        self.line
    }

    /// The value as it is written.
    pub(crate) fn text(&self) -> &str {
        &self.text
    }

    /// The value, which is parsed anew at each call.
    pub(crate) fn value(&self) -> Value {
        Value::parse(&self.text).expect("an entry's text was checked when it was read or made")
    }

    /// Changes the value, and keeps the key's spelling and the comments around it.
    pub(crate) fn set(&mut self, value: &Value) {
        self.text = value.to_string().into();
    }
}

/// A file's last line may have no end, and needs one once something follows it.
fn end_line(text: &mut String, line_end: &str) {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push_str(line_end);
    }
}

fn written_key(key: &str) -> Cow<'_, str> {
    let is_plain = !key.is_empty() && key.bytes().all(scanner::is_plain_in_key);
    if is_plain { key.into() } else { Value::Text(key.into()).to_string().into() }
}
