//! Encodings and syntax variants from real editors: unambiguous input is accepted, and the rest gets advice.

use serde_json::json;

use crate::cli_harness::CliHarness;

const KOREAN_CONFIG: &str = "{\n  \"빵집\": { \"kind\": \"sell\", \"name\": \"마을 빵집\" }\n}\n";

fn encode_utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

fn create_mod_with_price(price: &str) -> CliHarness {
    CliHarness::with_facilities(format!(r#"{{ "x": {{ "kind": "sell", "price": {price} }} }}"#))
}

#[test]
fn common_encodings_and_line_endings_parse_identically() {
    let with_bom = format!("\u{feff}{KOREAN_CONFIG}");
    for bytes in [
        KOREAN_CONFIG.into(),
        KOREAN_CONFIG.replace('\n', "\r\n").into(),
        with_bom.clone().into(),
        encode_utf16(&with_bom, u16::to_le_bytes),
        encode_utf16(&with_bom, u16::to_be_bytes),
    ] {
        assert_eq!(CliHarness::with_facilities(bytes).get_merged_facility("빵집")["name"], "마을 빵집");
    }
}

#[test]
fn a_byte_order_mark_and_crlf_do_not_shift_error_locations() {
    CliHarness::with_facilities("\u{feff}{ \"x\": 1 }").check_mod().expect_failure(&["mine.json:1:8"]);
    let text = encode_utf16("\u{feff}{\r\n\r\n  \"x\": 1\r\n}", u16::to_le_bytes);
    CliHarness::with_facilities(text).check_mod().expect_failure(&["mine.json:3:8"]);
}

#[test]
fn comments_trailing_commas_and_a_schema_line_are_allowed() {
    let cli = CliHarness::with_facilities(
        r#"// Mine.
        { "$schema": "../schemas/facilities.json",
          "x": { /* 빵 */ "kind": "sell", "name": "a // b,]", "size": [2, 1,], /* last */ }, }"#,
    );
    let facility = cli.with_file("mod/rules.json", r#"{ "$schema": "rules.json" }"#).get_merged_facility("x");
    assert_eq!(json!([facility["name"], facility["size"]]), json!(["a // b,]", [2, 1]]));
}

#[test]
fn keywords_are_case_insensitive() {
    let cli = CliHarness::with_facilities(
        r#"{ "x": { "Kind": "GYM", "ability": "Spd", "tags": ["Test_Sport"] },
             "y": { "kind": "Deco", "buffs": { "ENVIR": 3 }, "only": ["TEST_SPORT"] } }"#,
    );
    assert_eq!(
        json!([cli.get_merged_facility("x")["ability"], cli.get_merged_facility("y")["buffs"]]),
        json!(["spd", { "envir": 3 }])
    );
}

#[test]
fn paths_may_contain_spaces_non_ascii_characters_and_any_case() {
    let cli = CliHarness::new().with_file("My Mods/마을 1/Facilities/New Shops.JSON", KOREAN_CONFIG);
    let merged = cli.run_with_args(&["check", "--json", "--config", "My Mods/마을 1/"]).expect_json();
    assert_eq!(merged["facilities"]["빵집"]["kind"], "sell");
}

#[test]
fn editor_and_archiver_artifacts_are_ignored() {
    let cli = CliHarness::with_facilities(KOREAN_CONFIG);
    for ignored_file in
        ["mine.json~", "mine.json.bak", ".mine.json.swp", "#mine.json#", "._mine.json", ".DS_Store"]
    {
        cli.write_file(&format!("mod/facilities/{ignored_file}"), b"\xff\0");
    }
    for ignored_file in ["README.md", "schemas/a.json", ".vscode/settings.json", "__MACOSX/facilities/a.json"]
    {
        cli.write_file(&format!("mod/{ignored_file}"), b"\xff\0");
    }
    assert_eq!(cli.get_merged_facility("빵집")["kind"], "sell");
}

#[test]
fn an_integer_may_be_written_as_a_decimal() {
    for price in ["100.0", "100.00", "1e2"] {
        assert_eq!(create_mod_with_price(price).get_merged_facility("x")["price"], 100);
    }
}

#[test]
fn an_ambiguous_number_is_rejected() {
    for (price, advice) in [
        ("1,500", "thousands separator"),
        ("1 500", "thousands separator"),
        ("1.000", "could mean 1 or 1000"),
        ("1.500", "a whole number"),
        ("100G", "no unit"),
        ("\"100\"", "found the text"),
    ] {
        create_mod_with_price(price).check_mod().expect_failure(&["mine.json:1:", advice]);
    }
}

#[test]
fn a_punctuation_error_gets_specific_advice() {
    for (text, advice) in [
        (r#"{ “x”: { "kind": "sell" } }"#, "straight quotes"),
        (r#"{ 'x': { "kind": "sell" } }"#, "double quotes"),
        (r#"{ "x": { "kind": sell } }"#, "double quotes"),
        (r#"{ "x": { "kind": "sell" "cost": 1 } }"#, "comma"),
        (r#"{ "x": { "kind": "sell" }"#, "the file ends before"),
        ("# Mine\n{}", "a comment starts with `//`"),
    ] {
        CliHarness::with_facilities(text).check_mod().expect_failure(&["mine.json:1:", advice]);
    }
}

#[test]
fn an_unsupported_encoding_gets_the_advice_to_use_utf_8() {
    let euc_kr = b"{ \"\xbb\xa7\": {} }".to_vec();
    for bytes in [euc_kr, encode_utf16(KOREAN_CONFIG, u16::to_le_bytes), b"PK\x03\x04\0\0".to_vec()] {
        CliHarness::with_facilities(bytes)
            .check_mod()
            .expect_failure(&["mine.json:1:", "save the file as UTF-8"]);
    }
}
