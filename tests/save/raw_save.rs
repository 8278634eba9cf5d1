//! Reads and writes a save as untyped JSON, so that tests can edit it and keep its checksum valid.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use serde_json::Value;

/// The two JSON lines of a save file.
#[derive(Clone)]
pub struct RawSave {
    pub head: Value,
    pub body: Value,
}

impl RawSave {
    /// Decompresses and parses the save, without migrating it.
    pub fn read(path: &Path) -> Self {
        let text = io::read_to_string(GzDecoder::new(File::open(path).unwrap())).unwrap();
        let (head, body) = text.split_once('\n').unwrap();
        Self { head: head.parse().unwrap(), body: body.parse().unwrap() }
    }

    /// Writes the save, with `body_bytes` updated to match `body`.
    pub fn write(mut self, path: &Path) {
        let body = self.body.to_string();
        self.head["body_bytes"] = body.len().into();
        fs::write(path, compress(format!("{}\n{body}", self.head))).unwrap();
    }
}

/// Returns `bytes` as a gzip stream.
pub fn compress(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

/// Sets the value at `pointer` in the body of the save at `path`.
pub fn edit_save_body(path: &Path, pointer: &str, value: impl Into<Value>) {
    let mut save = RawSave::read(path);
    *save.body.pointer_mut(pointer).expect("`pointer` exists in the body") = value.into();
    save.write(path);
}

/// Returns a save of format 999, in which only `maeul_save` has its current meaning.
pub fn create_newer_format_save() -> Vec<u8> {
    compress("{\"maeul_save\":999,\"header\":[]}\nanything")
}
