//! A JSON value in one source file.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use serde::de::{Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use crate::content::Diagnostic;
use crate::content::loader::diagnostic::truncate_for_message;
use crate::content::loader::source::{SourceFile, SourceSpan};

/// How error messages describe a JSON string.
pub(super) const STRING_DESCRIPTION: &str = "text in quotes";
const MAX_PREVIEW_WORDS: usize = 30;

#[derive(Debug)]
struct Document {
    source: Arc<SourceFile>,
    /// Strict JSON, with the same byte offsets as `source.text`.
    json: String,
}

/// The span of a JSON value. Children are parsed on demand, so a large file needs no syntax tree.
#[derive(Clone, Debug)]
pub struct JsonNode {
    document: Arc<Document>,
    span: Range<usize>,
}

impl JsonNode {
    /// `json` must be valid strict JSON, with the same byte offsets as `source.text`.
    pub(super) fn new_root(source: Arc<SourceFile>, json: String) -> Self {
        let span = json.len() - json.trim_start().len()..json.trim_end().len();
        Self { document: Arc::new(Document { source, json }), span }
    }

    /// Returns the value as strict JSON text.
    pub fn as_json(&self) -> &str {
        &self.document.json[self.span.clone()]
    }

    /// Returns the value's text on one line, truncated if it is long.
    pub fn to_preview(&self) -> String {
        let words: Vec<_> = self.as_json().split_whitespace().take(MAX_PREVIEW_WORDS).collect();
        truncate_for_message(&words.join(" "))
    }

    /// Returns the value's span in its source file.
    pub fn location(&self) -> SourceSpan {
        SourceSpan { source: self.document.source.clone(), span: self.span.clone() }
    }

    /// Returns a diagnostic that points at this node.
    pub fn error(&self, message: impl fmt::Display) -> Diagnostic {
        Diagnostic::new(message).with_location(self.location())
    }

    /// Returns whether the value is an object.
    pub fn is_object(&self) -> bool {
        self.as_json().starts_with('{')
    }

    /// Checks that the value is an object.
    ///
    /// # Errors
    /// If it has another type.
    pub fn require_object(&self) -> Result<(), Diagnostic> {
        self.is_object().ok_or_else(|| self.type_error("an object in `{ }`"))
    }

    fn type_error(&self, expected: &str) -> Diagnostic {
        let actual = match self.as_json().as_bytes()[0] {
            b'{' => "an object".to_owned(),
            b'[' => "a list".to_owned(),
            _ => format!("`{}`", truncate_for_message(self.as_json())),
        };
        self.error(format!("expected {expected}, found {actual}"))
    }

    pub(super) fn parse_string(&self) -> Result<String, Diagnostic> {
        serde_json::from_str(self.as_json()).map_err(|_| self.type_error(STRING_DESCRIPTION))
    }

    /// Calls `visit` for each item of an array, in order.
    ///
    /// # Errors
    /// If the value is not an array, or on the first error of `visit`.
    pub fn try_for_each_item(
        &self,
        visit: impl FnMut(Self) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        if !self.as_json().starts_with('[') {
            return Err(self.type_error("a list in `[ ]`"));
        }
        self.try_for_each_child(visit)
    }

    /// Calls `visit` with each key and value of an object, in order, until it returns an error.
    pub(super) fn try_for_each_pair(
        &self,
        mut visit: impl FnMut(Self, Self) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        self.require_object()?;
        let mut pending_key = None;
        self.try_for_each_child(|child| match pending_key.take() {
            Some(key) => visit(key, child),
            None => {
                pending_key = Some(child);
                Ok(())
            }
        })
    }

    fn try_for_each_child(
        &self,
        mut visit: impl FnMut(Self) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        let mut result = Ok(());
        let visitor = ChildVisitor(|child: &RawValue| {
            if result.is_ok() {
                let span = self.document.json.substr_range(child.get()).expect("`child` borrows from `json`");
                result = visit(Self { document: self.document.clone(), span: span.into() });
            }
        });
        let mut deserializer = serde_json::Deserializer::from_str(self.as_json());
        deserializer.deserialize_any(visitor).map_err(|error| self.error(error))?;
        result
    }
}

/// Calls a function with the raw text of each item of an array, or of each key and value of an object.
struct ChildVisitor<F>(F);

impl<'de, F: FnMut(&RawValue)> Visitor<'de> for ChildVisitor<F> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element()? {
            self.0(item);
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<(), A::Error> {
        while let Some((key, value)) = entries.next_entry()? {
            self.0(key);
            self.0(value);
        }
        Ok(())
    }
}
