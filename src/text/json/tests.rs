use super::*;
use crate::geometry::{Vec2, vec2};
use crate::text::diagnostic::Warnings;
use crate::text::source::Source;
use crate::text::validation::ValidationError;
use serde::Deserialize;

#[derive(Debug, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
enum Aim {
    Auto,
    At(Vec2),
}

#[derive(Debug, Deserialize, PartialEq)]
struct Sample {
    top_speed: f32,
    #[serde(default)]
    aims: Vec<Aim>,
}

fn read(text: &str) -> Result<(Sample, Vec<String>), String> {
    let mut warnings = Warnings::default();
    let sample = Document::parse(Source::new("f.json", text))
        .and_then(|document| document.read(&mut warnings))
        .map_err(|error| error.to_string())?;
    Ok((sample, warnings.into_vec().iter().map(ToString::to_string).collect()))
}

#[test]
fn unusual_spellings_mean_the_same() {
    let expected = Sample { top_speed: 8.0, aims: vec![Aim::Auto, Aim::At(vec2(1.0, 2.0))] };
    for text in [
        r#"{"top_speed": 8, "aims": ["auto", {"at": [1, 2]}]}"#,
        r#"{"TopSpeed": "8", "AIMS": ["Auto", {"AT": [1.0, 2e0]}], "$schema": "x"}"#,
        "// é\r\n{\"top_speed\": 8, /* ] */ \"aims\": [\"auto\", {\"at\": [1, 2,]}, // x\n],}",
    ] {
        let (sample, warnings) = read(text).unwrap();
        assert_eq!((&sample, warnings.len()), (&expected, 0), "{text}");
    }
}

#[test]
fn an_unknown_key_is_a_warning_with_a_suggestion() {
    let (_, warnings) = read("{\"top_speed\": 8,\n \"aim\": []}").unwrap();
    assert_eq!(warnings, [r#"f.json:2:2: unknown key "aim"; did you mean "aims"?"#]);
}

#[test]
fn errors_name_the_place_and_the_cause() {
    for (text, error) in [
        ("", "f.json: the file is empty"),
        ("[1]", "f.json:1:1: expected an object, in { and }"),
        ("{\n\"a\" 1}", "f.json:2:5: not valid JSON: expected `:`, found 1"),
        (r#"{"a": [1"#, "f.json:1:8: not valid JSON: the file ends too soon"),
        ("{} /* ", "f.json:1:4: this comment is never closed"),
        (
            r#"{"top_sped": 1}"#,
            r#"f.json:1:1: "top_speed" is missing; is "top_sped" a slip for it?"#,
        ),
        (r#"{"top_speed": "fast"}"#, r#"f.json:1:15: expected a number, found "fast""#),
        (r#"{"top_speed": 1e99}"#, "f.json:1:15: expected a number of a sensible size, found 1e99"),
        (r#"{"aims": [], "Aims": []}"#, r#"f.json:1:14: "Aims" is given twice"#),
        (r#"{"aims": ["atuo"]}"#, r#"f.json:1:11: unknown choice "atuo"; did you mean "auto"?"#),
        (r#"{"aims": [{"at": [1, 2, 3]}]}"#, "f.json:1:18: expected 2 values, found 3"),
    ] {
        assert_eq!(read(text).unwrap_err(), error);
    }
}

#[test]
fn a_problem_points_at_its_value_however_the_key_is_spelt() {
    let problem = ValidationError::new("too fast").under("top_speed");
    for text in [r#"{"top_speed": 8}"#, r#"{"Top-Speed": 8}"#, r#"{ "topSpeed": 8}"#] {
        let document = Document::parse(Source::new("f.json", text)).unwrap();
        assert_eq!(document.locate(&problem).to_string(), "f.json:1:15: too fast", "{text}");
    }
}

#[test]
fn endless_nesting_is_refused_at_the_limit() {
    let error = read(&"[".repeat(1_000_000)).unwrap_err();
    assert_eq!(error, "f.json:1:65: nested deeper than the limit of 64");
}
