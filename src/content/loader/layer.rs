//! Loads one config layer: the built-in content, a mod's directory, or a scenario's `config` object.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};

use super::art_library::{ArtLibrary, SpriteSource};
use super::diagnostic::{Diagnostic, Diagnostics};
use super::directory::{self, FileRole};
use super::json::{self, JsonNode, LayeredField, LayeredObject};
use super::source::SourceSpan;
use crate::content::{Keyword, Section, SectionMap};

static BUILT_IN_CONFIG: Dir = include_dir!("$CARGO_MANIFEST_DIR/config");

/// The limit for one section of one layer.
const MAX_ENTRIES: usize = 100_000;
const ENTRY_SYNTAX_HELP: &str = r#"each entry goes under its id: `{ "my_id": { "name": "…" } }`"#;

/// A file on disk or embedded in the binary, which is read on demand.
#[derive(Clone, Debug)]
pub struct ContentFile {
    /// The location on disk. For an embedded file, it is only a name for diagnostics.
    pub path: PathBuf,
    embedded_bytes: Option<&'static [u8]>,
}

impl ContentFile {
    /// Refers to the file at `path` on disk, without opening it.
    pub fn from_path(path: &Path) -> Self {
        Self { path: path.into(), embedded_bytes: None }
    }

    /// Returns the file's contents.
    ///
    /// # Errors
    /// If the file can't be read or exceeds `MAX_FILE_BYTES`.
    pub fn read_bytes(&self) -> Result<Cow<'static, [u8]>, Diagnostic> {
        Ok(match self.embedded_bytes {
            Some(bytes) => bytes.into(),
            None => json::read_file(&self.path)?.into(),
        })
    }
}

/// The files of one layer, parsed but not yet merged or deserialized.
#[derive(Clone, Debug, Default)]
pub struct ConfigLayer {
    /// The layer's rule overrides, or `None` if it has none or they failed to parse.
    pub rules: Option<JsonNode>,
    /// The entries of each section, by id.
    pub entries: SectionMap<BTreeMap<String, LayeredField>>,
    /// The sprite files, by normalized file stem.
    pub sprites: BTreeMap<String, Arc<SpriteSource>>,
    /// The scenario files, by normalized file stem.
    pub scenarios: BTreeMap<String, ContentFile>,
    /// The errors of whatever failed to load. The rest is still validated, so one run reports every error.
    pub diagnostics: Diagnostics,
}

impl ConfigLayer {
    /// Loads the config that is embedded in the binary. `art` validates its sprite files.
    pub fn built_in_with_art(art: &dyn ArtLibrary) -> Self {
        let root = Path::new("config");
        let mut layer = Self::default();
        let mut pending_dirs = vec![&BUILT_IN_CONFIG];
        while let Some(dir) = pending_dirs.pop() {
            pending_dirs.extend(dir.dirs().filter(|child| !directory::is_ignored_path(child.path())));
            for file in dir.files().filter(|file| !directory::is_ignored_path(file.path())) {
                let path = root.join(file.path());
                if let Some(role) =
                    layer.diagnostics.record_errors(directory::classify_file(root, &path)).flatten()
                {
                    layer.add_file(role, ContentFile { path, embedded_bytes: Some(file.contents()) }, art);
                }
            }
        }
        layer
    }

    /// Loads the config directory at `path`. `art` validates its sprite files.
    pub fn from_directory(path: &Path, art: &dyn ArtLibrary) -> Self {
        let mut layer = Self::default();
        for file in directory::list_files(path, &mut layer.diagnostics) {
            layer.add_file(file.role, ContentFile::from_path(&file.path), art);
        }
        layer
    }

    /// Loads an object with `rules` and a field for each section, such as a scenario's `config`.
    pub fn from_object(node: &JsonNode) -> Self {
        let mut layer = Self::default();
        let Some(object) = layer.diagnostics.record_errors(LayeredObject::from_file_root(node.clone()))
        else {
            return layer;
        };
        let known_names: Vec<_> = Section::names().chain(["rules"]).collect();
        layer.diagnostics.record_errors(object.reject_unknown_fields(&known_names));
        layer.rules = object.get("rules").map(|rules| rules.value.top_node().clone());
        for section in Section::all() {
            if let Some(field) = object.get(section.into()) {
                add_entries(&mut layer.entries[section], field.value.top_node(), &mut layer.diagnostics);
            }
        }
        layer
    }

    /// Like `from_object`, but parses `text` first. Diagnostics show `file_name`.
    pub fn from_text(file_name: &str, text: &str) -> Self {
        match json::decode(file_name, text.as_bytes()).and_then(json::parse) {
            Ok(root) => Self::from_object(&root),
            Err(error) => Self { diagnostics: error.into(), ..Self::default() },
        }
    }

    fn add_file(&mut self, role: FileRole, file: ContentFile, art: &dyn ArtLibrary) {
        if let Err(error) = self.try_add_file(role, file, art) {
            self.diagnostics.push(error);
        }
    }

    fn try_add_file(
        &mut self,
        role: FileRole,
        file: ContentFile,
        art: &dyn ArtLibrary,
    ) -> Result<(), Diagnostic> {
        let file_name = file.path.display().to_string();
        let stem = file.path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let stem = Keyword::from(stem).to_string();
        let read_source = || json::decode(&file_name, &file.read_bytes()?);
        let is_duplicate = match role {
            FileRole::Rules => self.rules.replace(json::parse(read_source()?)?).is_some(),
            FileRole::Entries(section) => {
                add_entries(&mut self.entries[section], &json::parse(read_source()?)?, &mut self.diagnostics);
                false
            }
            FileRole::Scenario => self.scenarios.insert(stem.clone(), file).is_some(),
            FileRole::Recipe => {
                let source = read_source()?;
                art.validate_recipe(&source.text).map_err(|error| {
                    Diagnostic::new(error.message).with_location(SourceSpan::new(&source, error.span))
                })?;
                self.sprites
                    .insert(stem.clone(), Arc::new(SpriteSource::Recipe(source.text.clone())))
                    .is_some()
            }
            FileRole::Png => {
                let bytes = file.read_bytes()?;
                art.validate_png(&bytes).map_err(|message| Diagnostic::for_file(&file_name, message))?;
                self.sprites.insert(stem.clone(), Arc::new(SpriteSource::Png(bytes.into_owned()))).is_some()
            }
        };
        if is_duplicate {
            let message = format!("another file of this directory is also called `{stem}`");
            return Err(Diagnostic::for_file(file_name, message));
        }
        Ok(())
    }
}

/// Adds each field of `node` to `entries`, and appends errors to `diagnostics`.
fn add_entries(entries: &mut BTreeMap<String, LayeredField>, node: &JsonNode, diagnostics: &mut Diagnostics) {
    if let Err(error) = node.require_object() {
        diagnostics.push(error.with_help(ENTRY_SYNTAX_HELP));
        return;
    }
    let result = LayeredField::try_for_each_in(node, |entry| {
        if entries.len() == MAX_ENTRIES {
            return Err(entry.key.error(format!("one layer can't hold more than {MAX_ENTRIES} entries")));
        }
        if let Some(first) = entries.get(&entry.name) {
            let error = entry.key.error(format!("the id `{}` is used twice in one layer", entry.name));
            diagnostics.push(error.with_related_location(first.key.location(), "first used here"));
        } else if entry.name.trim().is_empty() {
            diagnostics.push(entry.key.error("an id can't be empty"));
        } else if entry.name != "$schema" {
            match entry.value.top_node().require_object() {
                Ok(()) => _ = entries.insert(entry.name.clone(), entry),
                Err(error) => {
                    diagnostics.push(error.with_path_prefix(&entry.name).with_help(ENTRY_SYNTAX_HELP))
                }
            }
        }
        Ok(())
    });
    diagnostics.record_errors(result);
}

/// Returns whether a string literal in the built-in config or the sandbox templates equals `text`.
pub fn is_built_in_text(text: &str) -> bool {
    static BUILT_IN_STRINGS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        let config_files =
            BUILT_IN_CONFIG.dirs().flat_map(Dir::files).filter_map(|file| file.contents_utf8());
        let sandbox_templates = include_str!("../../../assets/sandbox.json");
        config_files.chain([sandbox_templates]).flat_map(|contents| contents.split('"')).collect()
    });
    BUILT_IN_STRINGS.contains(text)
}
