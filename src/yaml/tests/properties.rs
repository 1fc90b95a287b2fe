//! Seeded property tests of the reader and the writer.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::json;
use crate::source::Source;
use crate::value::{CollectionType, List, Map, Value};
use crate::yaml::write::through_json;
use crate::yaml::{Options, Outline, marshal, marshal_pretty, read, readers_agree, split, to_string};

#[rustfmt::skip]
const WORDS: &[&str] = &[
    "a", "b", "name", "é", "😀", "yes", "No", "null", "~", "1", "-7", "1e3", "0644", "0x1F", "1_0", ".5", ".inf", "22:22",
    "2001-12-14", "<<", "=", "http://a/b#c", "a sentence that is long enough to be folded ",
];

#[rustfmt::skip]
const MARKS: &[&str] = &[
    " ", "  ", "\n", "\n\n", "\n ", "\n  ", "\n    ", "\t", "\r", ":", ": ", ":\n", "-", "- ", "\n- ", "?", "? ", ",", "#", " #",
    "[", "]", "{", "}", "'", "''", "\"", "\\", "\\'", "\\/", "\\n", "|", "|-\n", "|+\n", "|2\n", ">", ">-\n", "&", "*", "!", "%",
    "---", "\n---\n", "...", "\u{85}", "\u{a0}", "\u{2028}", "\u{feff}", "\u{1b}",
];

fn runner(cases: u32) -> TestRunner {
    TestRunner::new(Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })
}

fn fragment() -> impl Strategy<Value = &'static str> {
    prop_oneof![select(WORDS), select(MARKS)]
}

fn values(strings: BoxedStrategy<String>) -> impl Strategy<Value = Value> {
    let scalar = prop_oneof![
        8 => strings.clone().prop_map(Value::from),
        1 => any::<Option<bool>>().prop_map(|flag| flag.map(Value::Bool).unwrap_or_default()),
        1 => any::<i64>().prop_map(Value::Int64),
        // Kubernetes reads a whole float that fits as an integer.
        1 => prop::num::f64::NORMAL.prop_filter("whole", |x| x.fract() != 0.0 || x.abs() > 1e19).prop_map(Value::Float),
    ];
    scalar.prop_recursive(4, 24, 4, move |inner| {
        prop_oneof![
            prop::collection::vec(inner.clone(), 0..4).prop_map(Value::from),
            prop::collection::vec((strings.clone(), inner), 0..4).prop_map(|map| Value::Map(map.into_iter().collect())),
        ]
    })
}

/// Well-formed documents in four layouts, each with a few fragments put in at random.
fn damaged_documents() -> impl Strategy<Value = String> {
    let tame = prop_oneof![4 => select(WORDS), 1 => select(&[" ", "\n", "\n ", "'", "\t"][..])];
    let strings = prop::collection::vec(tame, 0..5).prop_map(|parts| parts.concat());
    let damage = prop::collection::vec((any::<Index>(), fragment(), any::<bool>()), 0..3);
    (values(strings.boxed()), 0..4, damage).prop_map(|(value, layout, damage)| {
        let mut text = match layout {
            0 => String::from_utf8(marshal(&value).unwrap()).unwrap(),
            1 => String::from_utf8(marshal_pretty(&value).unwrap()).unwrap().replace('|', ">"),
            2 => format!("a: {:#}", value.to_serde()),
            _ => json::to_string(&value).replace("\":", ": ").replace('"', ""),
        };
        for (place, fragment, overwrites) in damage {
            let start = text.floor_char_boundary(place.index(text.len() + 1));
            let end = text.ceil_char_boundary((start + usize::from(overwrites)).min(text.len()));
            text.replace_range(start..end, fragment);
        }
        text
    })
}

fn texts() -> impl Strategy<Value = String> {
    prop_oneof![damaged_documents(), prop::collection::vec(fragment(), 0..12).prop_map(|parts| parts.concat())]
}

#[test]
fn the_fast_path_and_libyaml_never_disagree() {
    const CASES: u32 = 10_000;
    let taken = std::cell::Cell::new(0);
    let outcome = runner(CASES).run(&texts(), |text| {
        let agreement = readers_agree(&Source::file("f", text).whole());
        taken.set(taken.get() + u32::from(agreement.is_some()));
        prop_assert_ne!(agreement, Some(false));
        Ok(())
    });
    outcome.unwrap();
    assert!(taken.get() > CASES / 4, "the fast path took only {} texts", taken.get());
}

#[test]
fn any_text_gives_a_value_that_can_be_located_or_an_error_with_help() {
    let outcome = runner(3000).run(&texts(), |text| {
        let document = Source::file("f", text).whole();
        let outline = Outline::of(&document);
        match read(&document, &Options::default()) {
            Ok(value) => value.walk(&mut |path, _| assert!(outline.locate(path).exact)),
            Err(error) => prop_assert!(error.to_diagnostic().span().is_some()),
        }
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn marshalling_prints_what_it_would_after_a_pass_through_json() {
    let odd = prop_oneof![
        prop::num::f64::ANY.prop_map(Value::Float),
        any::<u64>().prop_map(|number| Value::Float(number as f64)),
        any::<u64>().prop_map(Value::Uint64),
        select(vec![
            Value::Float(-0.0),
            Value::Int(7),
            List::nil(CollectionType::LIST).into(),
            Map::nil(CollectionType::MAP).into(),
            List::of_bytes(b"").into(),
            Map::from_iter([("<".repeat(200), 1)]).into(),
            "\x7f".into(),
        ]),
    ];
    let strings = prop::collection::vec(fragment(), 0..3).prop_map(|parts| parts.concat());
    let lists = prop::collection::vec(prop_oneof![values(strings.boxed()), odd], 1..3);
    let outcome = runner(3000).run(&lists.prop_map(Value::from), |value| {
        let expected = through_json(&value).and_then(|plain| marshal(&plain));
        prop_assert_eq!(marshal(&value).ok(), expected.ok());
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn what_is_written_reads_back_the_same() {
    let strings =
        prop_oneof![9 => prop::collection::vec(fragment(), 0..5).prop_map(|parts| parts.concat()), 1 => "(?s).{0,8}"];
    let outcome = runner(3000).run(&values(strings.boxed()), |value| {
        let documents = split(&Source::file("f", to_string(&value)).whole()).unwrap();
        prop_assert_eq!(documents.len(), 1);
        prop_assert_eq!(read(&documents[0], &Options::default()).unwrap(), value);
        Ok(())
    });
    outcome.unwrap();
}
