use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{Document, Entry, Section, Value};

const SCENE: &str = r#"; A comment.
[gd_scene load_steps=2 format=3 uid="uid://abc"]

[ext_resource type="Texture2D" path="res://a b/é.png" id=1]

[sub_resource type="GDScript" id="code"]
script/source = "extends Node
[not_a_section]
var a = \"b;\\\"
"

[node name="A" parent="." groups=["x", "y"] instance=ExtResource( 1 )]
0:0/0/points = PackedVector2Array(-8, 1e-05, inf, -inf) ; Why.
"a key" = &"name"
typed = Dictionary[String, ExtResource("2")]({
"a": Array[int]([1, 2,]),
})
event = Object(InputEventKey,"device":-1,"script":null)
last = null
[editable path="A"]"#;

fn property(section: &Section, key: &str) -> Option<Value> {
    section.properties.iter().find(|entry| entry.key() == key).map(Entry::value)
}

fn refusal(text: &str) -> String {
    Document::parse(text).unwrap_err().to_string()
}

#[test]
fn sections_and_values_are_read_as_godot_reads_them() {
    let document = Document::parse(SCENE).unwrap();
    let kinds: Vec<_> = document.sections.iter().map(Section::kind).collect();
    assert_eq!(kinds, ["gd_scene", "ext_resource", "sub_resource", "node", "editable"]);
    let [_, picture, code, node, _] = &document.sections[..] else { unreachable!() };
    assert_eq!(picture.attribute_text("path").unwrap(), "res://a b/é.png");
    assert_eq!(picture.attribute_text("id").unwrap(), "1");
    let source = property(code, "script/source").unwrap();
    assert_eq!(source.as_text().unwrap(), "extends Node\n[not_a_section]\nvar a = \"b;\\\"\n");
    assert_eq!(node.attribute("instance").unwrap().as_reference(), Some(("ext_resource", "1".into())));
    let points = property(node, "0:0/0/points").unwrap().numbers_of("PackedVector2Array").unwrap();
    assert_eq!(points, [-8.0, 0.00001, f64::INFINITY, f64::NEG_INFINITY]);
    assert_eq!(property(node, "a key"), Some(Value::Name("name".into())));
    let typed = property(node, "typed").unwrap().to_string();
    assert_eq!(typed, r#"Dictionary[String, ExtResource("2")]({"a": Array[int]([1, 2])})"#);
    assert_eq!(node.properties[4].line(), 19);
    assert_eq!(Value::parse(r#""\u0041\ud83d\ude00\U01F600\'""#).unwrap().as_text(), Some("A😀😀'"));
}

#[test]
fn edits_change_only_their_own_lines_and_keep_the_line_ends() {
    let text = "\u{feff}[gd_resource  format=3]\r\n\r\n[resource]\r\n; Mine.\r\na=1 ; Why.\r\nb = 2\r\nc = 3";
    let mut document = Document::parse(text).unwrap();
    document.sections[0].set_attribute("uid", &Value::Text("u".into()));
    let resource = &mut document.sections[1];
    resource.properties[0].set(&Value::Real(5.0));
    resource.properties.retain(|entry| entry.key() != "b");
    resource.properties.push(Entry::new("d e", &Value::call("Vector2i", vec![Value::Whole(1), Value::Whole(2)])));
    let wanted = "\u{feff}[gd_resource  format=3 uid=\"u\"]\r\n\r\n[resource]\r\n; Mine.\r\n\
                  a=5.0 ; Why.\r\nc = 3\r\n\"d e\" = Vector2i(1, 2)\r\n";
    assert_eq!(document.to_text(), wanted);
}

#[test]
fn damage_is_refused_with_its_line() {
    assert_eq!(refusal("[a]\nb = Vector2(1, 2"), "line 2: expected ), but the file ends");
    assert_eq!(refusal("[a]\n\nb = \"c"), "line 3: expected \", but the file ends");
    assert_eq!(refusal("[a]\n<<<<<<< HEAD\n"), "line 2: expected =, but found 'H'");
    assert_eq!(refusal("[a]\nb = tru"), "line 2: tru is not a value");
    assert!(refusal("").contains("[gd_resource]"));
    assert!(refusal(&format!("[a]\nb = {}", "[".repeat(100_000))).contains("100 deep"));
    assert!(refusal(&" ".repeat(65 << 20)).contains("64 MiB"));
}

fn values() -> impl Strategy<Value = Value> {
    let simple = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::Bool),
        any::<i64>().prop_map(Value::Whole),
        any::<f64>().prop_map(Value::Real),
        "[ -#;=\\[-\\]a\n\r\u{1}é😀]{0,8}".prop_map(Value::Text),
        "[a-z\"]{0,4}".prop_map(Value::Name),
    ];
    simple.prop_recursive(3, 12, 3, |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..3).prop_map(Value::Array),
            prop::collection::vec(inner.clone(), 0..3).prop_map(|arguments| Value::call("Thing2D", arguments)),
            prop::collection::vec((inner.clone(), inner), 0..3).prop_map(Value::Dictionary),
        ]
    })
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn what_is_added_reads_back_and_leaves_the_rest(key in "[a-c0:/ =\"é]{0,6}", value in values(), place in 0..5usize) {
        let mut document = Document::parse(SCENE).unwrap();
        document.sections[place].properties.push(Entry::new(&key, &value));
        let text = document.to_text();
        let mut again = Document::parse(&text).unwrap();
        let entry = again.sections[place].properties.pop().unwrap();
        prop_assert_eq!((entry.key(), entry.value()), (key.as_str(), value));
        let rest = again.to_text();
        prop_assert_eq!(rest.trim_end(), SCENE);
    }

    #[test]
    fn whatever_is_read_is_written_back_unchanged(
        changes in prop::collection::vec((0..SCENE.len(), 0..3usize, "[ \t\r\n;\"\\\\=,:(){}\\[\\]a1é-]{0,2}"), 0..3),
    ) {
        let mut characters: Vec<char> = SCENE.chars().collect();
        for (start, length, new) in changes {
            let end = (start + length).min(characters.len());
            characters.splice(start.min(end)..end, new.chars());
        }
        let text = String::from_iter(characters);
        if let Ok(document) = Document::parse(&text) {
            prop_assert_eq!(&document.to_text(), &text);
            for entry in document.sections.iter().flat_map(|section| section.properties.iter().chain(&section.attributes)) {
                prop_assert!(Value::parse(entry.text()).is_ok());
            }
        }
    }
}
