//! The manifest's JSON Schema, by which editors complete and check its keys.

use serde_json::{Map, Value, json};

use super::keys::Level;
use crate::autotile::Blob;
use crate::project::options::Key;
use crate::project::value::Form;

pub(crate) fn schema() -> String {
    let mut schema = table(Level::Top);
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = "blobtile.toml".into();
    let values = Level::ALL.into_iter().flat_map(Level::keys).filter(|key| !key.forms.is_empty());
    schema["definitions"] = values.map(|key| (key.name, value(key))).collect();
    format!("{schema:#}\n")
}

fn table(level: Level) -> Value {
    let properties: Map<_, _> = level.keys().map(|key| (key.name.to_owned(), property(key))).collect();
    let required: &[&str] = [&["pack"][..], &[], &["terrain"], &["art"]][level as usize];
    json!({ "type": "object", "additionalProperties": false, "properties": properties, "required": required })
}

fn property(key: &Key) -> Value {
    let list = |level| json!({ "type": "array", "minItems": 1, "items": table(level) });
    let map =
        |keys: Value, values: Value| json!({ "type": "object", "propertyNames": keys, "additionalProperties": values });
    let colour = json!({ "type": "string", "pattern": "^#?[0-9a-fA-F]{6}$" });
    let mut property = match key.name {
        "defaults" => table(Level::Defaults),
        "pack" => list(Level::Pack),
        "terrain" => list(Level::Terrain),
        "recolor" => map(colour.clone(), colour),
        "fix" => {
            map(json!({ "enum": Blob::ALL.map(|blob| blob.mask().0.to_string())[..] }), json!({ "type": "string" }))
        }
        name => return json!({ "$ref": format!("#/definitions/{name}") }),
    };
    property["description"] = key.help.into();
    property
}

fn value(key: &Key) -> Value {
    let form = |form: &Form| match *form {
        Form::Whole(min, max) => json!({ "type": "integer", "minimum": min, "maximum": max }),
        Form::Numbers => json!({ "type": "array", "items": { "type": "number", "minimum": 0 } }),
        Form::Text => json!({ "type": "string" }),
        Form::Word { choices, open: false } => json!({ "enum": choices.words() }),
        Form::Word { choices, open: true } => {
            json!({ "anyOf": [{ "enum": choices.words() }, { "type": "string", "pattern": "\\.toml$" }] })
        }
        Form::Words(choices) => json!({ "type": "array", "items": { "enum": choices.words() } }),
    };
    let mut value = match key.forms {
        [only] => form(only),
        forms => json!({ "anyOf": forms.iter().map(form).collect::<Vec<_>>() }),
    };
    value["description"] = key.help.trim().into();
    value
}
