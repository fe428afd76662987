//! The values of attributes and properties.

use std::fmt;

use super::scanner::Scanner;
use crate::diagnostic::Result;

/// A value. It displays as Godot spells it, on one line.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Value {
    Null,
    Bool(bool),
    Whole(i64),
    Real(f64),
    Text(String),
    /// A `StringName`, such as `&"idle"`.
    Name(String),
    /// A type's name, or a colour such as `#ff0000`.
    Word(String),
    Call(Box<Call>),
    Array(Vec<Value>),
    Dictionary(Vec<(Value, Value)>),
    /// An argument of `Object(...)`, such as `"script": null`.
    Field(Box<(Value, Value)>),
}

/// A constructor such as `Vector2i(1, 2)` or `Array[int]([1])`, or a reference such as `SubResource("a")`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Call {
    pub(crate) name: String,
    /// What stands in the square brackets of a typed array or dictionary.
    pub(crate) types: Vec<Value>,
    pub(crate) arguments: Vec<Value>,
}

impl Value {
    pub(crate) fn parse(text: &str) -> Result<Self> {
        let mut scanner = Scanner::new(text);
        let value = scanner.value()?;
        scanner.skip_blanks();
        if scanner.peek().is_some() { Err(scanner.expected("the end of the value")) } else { Ok(value) }
    }

    pub(crate) fn call(name: &str, arguments: Vec<Self>) -> Self {
        Self::Call(Box::new(Call { name: name.into(), types: Vec::new(), arguments }))
    }

    pub(crate) fn as_bool(&self) -> Option<bool> {
        if let Self::Bool(value) = self { Some(*value) } else { None }
    }

    pub(crate) fn as_whole(&self) -> Option<i64> {
        if let Self::Whole(value) = self { Some(*value) } else { None }
    }

    /// A number of either kind, since Godot writes a real 1 now as `1` and now as `1.0`.
    pub(crate) fn as_real(&self) -> Option<f64> {
        match self {
            Self::Whole(value) => Some(*value as f64),
            Self::Real(value) => Some(*value),
            _ => None,
        }
    }

    pub(crate) fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) | Self::Name(text) = self { Some(text) } else { None }
    }

    /// A resource's id, which older files give as a number.
    pub(crate) fn as_id(&self) -> Option<String> {
        self.as_text().map(String::from).or_else(|| self.as_whole().map(|id| id.to_string()))
    }

    /// The arguments, if this calls `name`.
    pub(crate) fn arguments_of(&self, name: &str) -> Option<&[Self]> {
        match self {
            Self::Call(call) if call.name == name => Some(&call.arguments),
            _ => None,
        }
    }

    /// The numbers in a constructor such as `Vector2i` or `PackedVector2Array`, if this calls `name`.
    pub(crate) fn numbers_of(&self, name: &str) -> Option<Vec<f64>> {
        self.arguments_of(name)?.iter().map(Self::as_real).collect()
    }

    /// The kind and the id of the section that `ExtResource("id")` or `SubResource("id")` refers to.
    pub(crate) fn as_reference(&self) -> Option<(&'static str, String)> {
        for (name, kind) in [("ExtResource", "ext_resource"), ("SubResource", "sub_resource")] {
            if let Some([id]) = self.arguments_of(name) {
                return Some((kind, id.as_id()?));
            }
        }
        None
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Null => f.write_str("null"),
            Self::Bool(value) => write!(f, "{value}"),
            Self::Whole(value) => write!(f, "{value}"),
            Self::Real(value) if value.is_nan() => f.write_str("nan"),
            // Every Godot 4 reads this spelling, and only the later ones read `-inf`.
            Self::Real(f64::NEG_INFINITY) => f.write_str("inf_neg"),
            Self::Real(value) => write!(f, "{value:?}"),
            // Godot understands JSON's escapes.
            Self::Text(text) => write!(f, "{}", serde_json::Value::from(text.as_str())),
            Self::Name(text) => write!(f, "&{}", serde_json::Value::from(text.as_str())),
            Self::Word(word) => f.write_str(word),
            Self::Call(call) if call.types.is_empty() => write!(f, "{}({})", call.name, joined(&call.arguments)),
            Self::Call(call) => write!(f, "{}[{}]({})", call.name, joined(&call.types), joined(&call.arguments)),
            Self::Array(items) => write!(f, "[{}]", joined(items)),
            Self::Dictionary(pairs) => {
                write!(f, "{{{}}}", joined(pairs.iter().map(|(key, value)| format!("{key}: {value}"))))
            }
            Self::Field(field) => write!(f, "{}: {}", field.0, field.1),
        }
    }
}

fn joined(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
