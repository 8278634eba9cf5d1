//! Persists a small value as a JSON file, and recovers the valid parts of a damaged one.

use std::marker::PhantomData;
use std::path::PathBuf;
use std::{fs, io};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use crate::content::Diagnostic;
use crate::content::json;
use crate::save::write_atomically;

/// A JSON file that stores a `T`. Nothing is cached: each call reads the file.
#[derive(Clone, Debug)]
pub struct JsonStore<T> {
    path: PathBuf,
    value_type: PhantomData<T>,
}

/// The result of loading a file that is unreadable or partly invalid.
#[derive(Debug)]
pub struct JsonStoreError<T> {
    /// The valid parts of the file, with defaults for the rest.
    pub recovered: T,
    /// The first error in the file.
    pub diagnostic: Diagnostic,
}

impl<T: Default + Serialize + DeserializeOwned> JsonStore<T> {
    /// Returns the store at `path`, without accessing it.
    pub fn new(path: PathBuf) -> Self {
        Self { path, value_type: PhantomData }
    }

    /// Reads the stored value. A missing file yields the default.
    ///
    /// # Errors
    /// Fails if the file is unreadable or any part of it is invalid. The error carries a usable value.
    pub fn load(&self) -> Result<T, JsonStoreError<T>> {
        let file_name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let stored_json = self.read_json(&file_name).map_err(|diagnostic| JsonStoreError {
            recovered: T::default(),
            diagnostic: diagnostic.with_path_prefix(&file_name),
        })?;
        let mut first_error = None;
        let validate = |candidate: &Value| T::deserialize(candidate).map(drop);
        let valid_json = remove_invalid_parts(&stored_json, &validate, &mut first_error);
        let value = valid_json.and_then(|json| T::deserialize(json).ok()).unwrap_or_default();
        match first_error {
            Some(error) => Err(JsonStoreError {
                recovered: value,
                diagnostic: Diagnostic::for_file(file_name, error.summary()),
            }),
            None => Ok(value),
        }
    }

    fn read_json(&self, file_name: &str) -> Result<Value, Diagnostic> {
        if !self.path.exists() {
            return Ok(json!({}));
        }
        // The config deserializer isn't used, because it folds the case of keys, and these keys are ids.
        let source = json::decode(file_name, &json::read_file(&self.path)?)?;
        json::parse(source)?.as_json().parse().map_err(Diagnostic::new)
    }

    /// Reloads the value, applies `modify` and writes it back atomically. Reloading preserves the changes of
    /// another instance of the game. A damaged file is first backed up as `NAME.json.damaged`.
    ///
    /// # Errors
    /// Fails if the backup or the write fails. The file is then unchanged.
    pub fn update(&self, modify: impl FnOnce(&mut T)) -> io::Result<()> {
        let mut value = match self.load() {
            Ok(value) => value,
            Err(error) => {
                // Copied rather than renamed, so that the file remains if the disk is too full to replace it.
                write_atomically(&self.path.with_extension("json.damaged"), &fs::read(&self.path)?)?;
                error.recovered
            }
        };
        modify(&mut value);
        write_atomically(&self.path, &serde_json::to_vec_pretty(&value)?)
    }
}

/// Returns `value` without the smallest parts that `validate` rejects, or `None` if nothing remains. Sets
/// `first_error` at the first rejection, unless it is set already.
fn remove_invalid_parts(
    value: &Value,
    validate: &dyn Fn(&Value) -> serde_json::Result<()>,
    first_error: &mut Option<Diagnostic>,
) -> Option<Value> {
    let Err(error) = validate(value) else { return Some(value.clone()) };
    let valid_value = match value {
        Value::Object(fields) if validate(&json!({})).is_ok() => {
            let mut valid_fields = Map::new();
            for (key, field) in fields {
                let mut field_error = None;
                let validate_field = |candidate: &Value| validate(&json!({ key: candidate }));
                if let Some(valid_field) = remove_invalid_parts(field, &validate_field, &mut field_error) {
                    valid_fields.insert(key.clone(), valid_field);
                }
                if let Some(field_error) = field_error {
                    first_error.get_or_insert(field_error.with_path_prefix(key));
                }
            }
            Value::Object(valid_fields)
        }
        Value::Array(elements) if validate(&json!([])).is_ok() => {
            let validate_element = |candidate: &Value| validate(&json!([candidate]));
            elements
                .iter()
                .filter_map(|element| remove_invalid_parts(element, &validate_element, first_error))
                .collect()
        }
        _ => {
            first_error.get_or_insert(Diagnostic::new(error));
            return None;
        }
    };
    // An emptied list of key bindings would unbind its action instead of restoring the default keys.
    (valid_value != json!([])).then_some(valid_value)
}
