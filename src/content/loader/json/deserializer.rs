//! A serde `Deserializer` for layered JSON, which locates each error and records each `Ref`.
//!
//! Unlike `serde_json`, it rejects unknown fields, and accepts keywords in any letter case and `100.0` as
//! an integer.

use std::fmt::{self, Display};

use serde::de::value::{StrDeserializer, StringDeserializer};
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, Expected, Unexpected, Visitor};
use serde::forward_to_deserialize_any;

use super::layered::{LayeredField, LayeredObject, LayeredValue};
use super::node::{JsonNode, STRING_DESCRIPTION};
use crate::content::loader::diagnostic::truncate_for_message;
use crate::content::{Diagnostic, ReferenceKind, SourceSpan};

/// An array that may be longer is read with `JsonNode::try_for_each_item`, not through serde.
const MAX_ARRAY_ITEMS: usize = 10_000;

/// One occurrence of a `Ref` in a file, recorded for validation once all targets are known.
#[derive(Clone, Debug)]
pub struct ReferenceSite {
    /// The namespace in which `name` must exist.
    pub kind: ReferenceKind,
    /// The target's name as the file spells it, before normalization.
    pub name: String,
    location: SourceSpan,
    /// The names of the enclosing struct fields, innermost first.
    field_names: Vec<String>,
}

impl ReferenceSite {
    /// Gives `diagnostic` the location and the field path of this reference.
    pub fn locate(&self, diagnostic: Diagnostic) -> Diagnostic {
        let mut diagnostic = diagnostic.with_location(self.location.clone());
        for field_name in &self.field_names {
            diagnostic = diagnostic.with_path_prefix(field_name);
        }
        diagnostic
    }

    /// Returns the name of the outermost enclosing field, or `None` if there is none.
    pub fn root_field(&self) -> Option<&str> {
        self.field_names.last().map(String::as_str)
    }
}

/// Appends a site for `node` if `newtype_name` is that of a `Ref`.
fn record_reference(newtype_name: &str, node: &JsonNode, references: &mut Vec<ReferenceSite>) {
    // A value that is not a string fails to deserialize, which reports it.
    if let Some(kind) = ReferenceKind::from_newtype_name(newtype_name)
        && let Ok(name) = node.parse_string()
    {
        references.push(ReferenceSite { kind, name, location: node.location(), field_names: Vec::new() });
    }
}

impl LayeredValue {
    /// Deserializes the value, and appends a site to `references` for each `Ref` in it.
    ///
    /// # Errors
    /// Returns a diagnostic at the first part that is invalid for `T`.
    pub fn deserialize_with_references<T: DeserializeOwned>(
        &self,
        references: &mut Vec<ReferenceSite>,
    ) -> Result<T, Diagnostic> {
        T::deserialize(ValueDeserializer { value: self, references })
            .map_err(|error| error.with_location(self.top_node().location()))
    }
}

impl LayeredField {
    /// Deserializes the field's value, leaving any `Ref` in it unvalidated.
    ///
    /// # Errors
    /// Returns a diagnostic at the first part that is invalid for `T`.
    pub fn deserialize<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        self.value.deserialize_with_references(&mut Vec::new()).map_err(|error| self.locate(error))
    }
}

impl LayeredObject {
    /// Deserializes the object, and appends a site to `references` for each `Ref` in it.
    ///
    /// # Errors
    /// Returns a diagnostic at the first field that is unknown or invalid, or at `owner` if one is missing.
    pub fn deserialize_with_references<T: DeserializeOwned>(
        &self,
        references: &mut Vec<ReferenceSite>,
    ) -> Result<T, Diagnostic> {
        T::deserialize(ObjectDeserializer { object: self, references })
            .map_err(|error| error.with_location(self.owner.location()))
    }
}

impl de::Error for Diagnostic {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(message)
    }

    fn invalid_type(actual: Unexpected, expected: &dyn Expected) -> Self {
        let description = match actual {
            Unexpected::Str(text) => format!("the text \"{}\"", truncate_for_message(text)),
            Unexpected::Signed(number) => number.to_string(),
            Unexpected::Unsigned(number) => number.to_string(),
            Unexpected::Float(number) => format!("{number:?}"),
            Unexpected::Unit => "null".to_owned(),
            Unexpected::Seq => "a list".to_owned(),
            Unexpected::Map => "an object".to_owned(),
            other => other.to_string(),
        };
        let diagnostic = Self::new(format!("expected {expected}, found {description}"));
        match actual {
            Unexpected::Str(text) if text.parse::<f64>().is_ok() || text.parse::<bool>().is_ok() => {
                diagnostic.with_help("write it without quotes")
            }
            _ => diagnostic,
        }
    }

    fn invalid_value(actual: Unexpected, expected: &dyn Expected) -> Self {
        Self::invalid_type(actual, expected)
    }

    fn unknown_variant(variant: &str, known_variants: &'static [&'static str]) -> Self {
        Self::for_unknown_name("word", variant, known_variants.iter().copied())
    }

    fn missing_field(name: &'static str) -> Self {
        Self::new(format!("`{name}` is missing"))
    }
}

struct ValueDeserializer<'a> {
    value: &'a LayeredValue,
    references: &'a mut Vec<ReferenceSite>,
}

impl<'de> Deserializer<'de> for ValueDeserializer<'_> {
    type Error = Diagnostic;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Diagnostic> {
        let node = self.value.top_node();
        match node.as_json().as_bytes()[0] {
            b'{' => self.deserialize_map(visitor),
            b'[' => self.deserialize_seq(visitor),
            b'"' => visitor.visit_string(node.parse_string()?),
            b'n' => visitor.visit_unit(),
            first_byte @ (b't' | b'f') => visitor.visit_bool(first_byte == b't'),
            _ => visit_number(node.as_json(), visitor),
        }
    }

    // Serde's visitors for the next four types describe them in Rust's terms, so the value goes through
    // one of the visitors below, whose type errors are worded for modders.
    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Diagnostic> {
        visitor.visit_bool(self.deserialize_any(BoolVisitor)?)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Diagnostic> {
        visitor.visit_string(self.deserialize_any(StringVisitor)?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Diagnostic> {
        self.deserialize_string(visitor)
    }

    fn deserialize_u64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Diagnostic> {
        visitor.visit_u64(self.deserialize_i64(U64Visitor)?)
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Diagnostic> {
        // Many locales write one thousand as 1.000.
        if let Some(digits) = self.value.top_node().as_json().strip_suffix(".000")
            && digits.trim_start_matches('-').len() <= 3
            && digits != "0"
        {
            let message = format!("{digits}.000 could mean {digits} or {digits}000");
            return Err(Diagnostic::new(message).with_help("write one of those"));
        }
        self.deserialize_any(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Diagnostic> {
        if self.value.top_node().as_json() == "null" {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &str,
        visitor: V,
    ) -> Result<V::Value, Diagnostic> {
        record_reference(name, self.value.top_node(), self.references);
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Diagnostic> {
        let items = collect_items(self.value.top_node())?;
        visitor.visit_seq(ItemAccess { items: items.into_iter(), references: self.references })
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Diagnostic> {
        let items = collect_items(self.value.top_node())?;
        if items.len() != length {
            return Err(Diagnostic::new(format!(
                "expected a list of {length} values, found {}",
                items.len()
            )));
        }
        visitor.visit_seq(ItemAccess { items: items.into_iter(), references: self.references })
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Diagnostic> {
        ObjectDeserializer { object: &self.value.to_object()?, references: self.references }
            .deserialize_any(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        field_names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Diagnostic> {
        ObjectDeserializer { object: &self.value.to_object()?, references: self.references }
            .deserialize_struct(name, field_names, visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Diagnostic> {
        visitor.visit_enum(StringDeserializer::new(self.value.top_node().parse_string()?.to_lowercase()))
    }

    forward_to_deserialize_any! {
        i8 i16 i32 u8 u16 u32 f32 f64 char bytes byte_buf unit unit_struct tuple_struct identifier ignored_any
    }
}

struct ObjectDeserializer<'a> {
    object: &'a LayeredObject,
    references: &'a mut Vec<ReferenceSite>,
}

impl<'de> Deserializer<'de> for ObjectDeserializer<'_> {
    type Error = Diagnostic;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Diagnostic> {
        visitor.visit_map(FieldAccess {
            fields: &self.object.fields,
            is_struct: false,
            references: self.references,
        })
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        field_names: &[&str],
        visitor: V,
    ) -> Result<V::Value, Diagnostic> {
        self.object.reject_unknown_fields(field_names)?;
        visitor.visit_map(FieldAccess {
            fields: &self.object.fields,
            is_struct: true,
            references: self.references,
        })
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

/// Deserializes the name of a field, which is a `Ref` in a map such as `tastes`.
struct KeyDeserializer<'a> {
    field: &'a LayeredField,
    references: &'a mut Vec<ReferenceSite>,
}

impl<'de> Deserializer<'de> for KeyDeserializer<'_> {
    type Error = Diagnostic;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Diagnostic> {
        visitor.visit_str(&self.field.name)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(
        self,
        name: &str,
        visitor: V,
    ) -> Result<V::Value, Diagnostic> {
        record_reference(name, &self.field.key, self.references);
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Diagnostic> {
        visitor.visit_enum(StrDeserializer::new(&self.field.name))
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit unit_struct
        seq tuple tuple_struct map struct identifier ignored_any
    }
}

fn visit_number<'de, V: Visitor<'de>>(text: &str, visitor: V) -> Result<V::Value, Diagnostic> {
    /// An `f64` represents every integer of smaller magnitude exactly.
    const EXACT_INTEGER_LIMIT: f64 = (1_u64 << 53) as f64;
    if let Ok(integer) = text.parse() {
        return visitor.visit_u64(integer);
    }
    let number: f64 = text.parse().map_err(Diagnostic::new)?;
    if number.fract() == 0.0 && number.abs() < EXACT_INTEGER_LIMIT {
        visitor.visit_i64(number as i64)
    } else {
        visitor.visit_f64(number)
    }
}

fn collect_items(array: &JsonNode) -> Result<Vec<JsonNode>, Diagnostic> {
    let mut items = Vec::new();
    array.try_for_each_item(|item| {
        if items.len() == MAX_ARRAY_ITEMS {
            return Err(item.error(format!("this list is past its limit of {MAX_ARRAY_ITEMS} items")));
        }
        items.push(item);
        Ok(())
    })?;
    Ok(items)
}

struct ItemAccess<'a> {
    items: std::vec::IntoIter<JsonNode>,
    references: &'a mut Vec<ReferenceSite>,
}

impl<'de> de::SeqAccess<'de> for ItemAccess<'_> {
    type Error = Diagnostic;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Diagnostic> {
        let Some(item) = self.items.next().map(LayeredValue::from) else { return Ok(None) };
        seed.deserialize(ValueDeserializer { value: &item, references: self.references })
            .map(Some)
            .map_err(|error| error.with_location(item.top_node().location()))
    }
}

struct FieldAccess<'a> {
    /// The fields that are not yet deserialized.
    fields: &'a [LayeredField],
    /// The path of a reference includes struct fields, but not map keys.
    is_struct: bool,
    references: &'a mut Vec<ReferenceSite>,
}

impl<'de> de::MapAccess<'de> for FieldAccess<'_> {
    type Error = Diagnostic;

    fn next_key_seed<K: DeserializeSeed<'de>>(&mut self, seed: K) -> Result<Option<K::Value>, Diagnostic> {
        let Some(field) = self.fields.first() else { return Ok(None) };
        seed.deserialize(KeyDeserializer { field, references: self.references })
            .map(Some)
            .map_err(|error| error.with_location(field.key.location()))
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, Diagnostic> {
        let field = self.fields.split_off_first().expect("serde requests a value only after its key");
        let first_new_index = self.references.len();
        let value = seed
            .deserialize(ValueDeserializer { value: &field.value, references: self.references })
            .map_err(|error| field.locate(error))?;
        if self.is_struct {
            for reference in &mut self.references[first_new_index..] {
                reference.field_names.push(field.name.clone());
            }
        }
        Ok(value)
    }
}

struct BoolVisitor;

impl Visitor<'_> for BoolVisitor {
    type Value = bool;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("`true` or `false`")
    }

    fn visit_bool<E>(self, value: bool) -> Result<bool, E> {
        Ok(value)
    }
}

struct StringVisitor;

impl Visitor<'_> for StringVisitor {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(STRING_DESCRIPTION)
    }

    fn visit_str<E>(self, value: &str) -> Result<String, E> {
        Ok(value.to_owned())
    }

    fn visit_string<E>(self, value: String) -> Result<String, E> {
        Ok(value)
    }
}

struct U64Visitor;

impl Visitor<'_> for U64Visitor {
    type Value = u64;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "a whole number from 0 to {}", u64::MAX)
    }

    fn visit_u64<E>(self, value: u64) -> Result<u64, E> {
        Ok(value)
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<u64, E> {
        value.try_into().map_err(|_| E::invalid_value(Unexpected::Signed(value), &self))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use serde::Deserialize;

    use super::*;
    use crate::content::json::{decode, parse};
    use crate::content::{ColorArt, FacilityDef, Ref};

    fn parse_value(text: &str) -> LayeredValue {
        decode("test.json", text.as_bytes()).and_then(parse).unwrap().into()
    }

    fn get_error_summary<T: DeserializeOwned + fmt::Debug>(text: &str) -> String {
        parse_value(text).deserialize_with_references::<T>(&mut Vec::new()).unwrap_err().summary()
    }

    #[derive(Deserialize)]
    #[expect(dead_code, reason = "only the recorded references are inspected")]
    struct TestDef {
        label: Option<String>,
        target: Option<Ref<FacilityDef>>,
        palette: Option<BTreeMap<Ref<ColorArt>, Ref<ColorArt>>>,
        children: Option<Vec<TestDef>>,
    }

    /// Returns "path: name@column" for each reference in `value`.
    fn describe_references(value: &LayeredValue) -> Vec<String> {
        let mut references = Vec::new();
        value.deserialize_with_references::<TestDef>(&mut references).unwrap();
        let describe = |site: &ReferenceSite| {
            site.locate(Diagnostic::new(format!("{}@{}", site.name, site.location.column()))).summary()
        };
        references.iter().map(describe).collect()
    }

    #[test]
    fn references_in_nested_structs_map_keys_and_map_values_are_recorded() {
        let value = parse_value(r#"{"label":"a","children":[{"target":"b"}],"palette":{"Red":"blue"}}"#);
        assert_eq!(
            describe_references(&value),
            ["in `children.target`: b@36", "in `palette`: Red@53", "in `palette`: blue@59"]
        );
    }

    #[test]
    fn an_overridden_reference_is_not_recorded() {
        let mut value = parse_value(r#"{"target":"lower"}"#);
        value.overlay(parse_value(r#"{"target":"upper"}"#));
        assert_eq!(describe_references(&value), ["in `target`: upper@11"]);
    }

    #[test]
    fn type_errors_describe_primitives_in_json_terms() {
        assert_eq!(get_error_summary::<bool>("1"), "expected `true` or `false`, found 1");
        assert_eq!(get_error_summary::<String>("[]"), "expected text in quotes, found a list");
        assert_eq!(get_error_summary::<Ref<FacilityDef>>("null"), "expected text in quotes, found null");
        assert_eq!(
            get_error_summary::<u64>("-1"),
            format!("expected a whole number from 0 to {}, found -1", u64::MAX)
        );
    }
}
