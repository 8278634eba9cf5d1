//! Lists and classifies the files of a config directory.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use walkdir::WalkDir;

use super::diagnostic::{Diagnostic, Diagnostics};
use crate::content::Section;

/// A directory with more files than this is almost certainly not a config directory.
const MAX_FILES: usize = 50_000;

/// What a file in a config directory contains.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileRole {
    /// The global parameters: `rules.json` or `rules.jsonc` at the top level.
    Rules,
    /// Definitions by id: a JSON file in the given section's subdirectory.
    Entries(Section),
    /// One scenario: a JSON file in `scenarios/`.
    Scenario,
    /// A procedural sprite: a `.recipe` file in `sprites/`.
    Recipe,
    /// A bitmap sprite: a `.png` file in `sprites/`.
    Png,
}

/// A content file and its metadata. Two listings of it are equal only if it was not modified in between.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListedFile {
    /// Starts with the `directory` that was passed to `list_files`, and is not canonicalized.
    pub path: PathBuf,
    /// The type of content, as `classify_file` infers it from `path`.
    pub role: FileRole,
    modified_at: Option<SystemTime>,
    byte_count: u64,
}

/// Lists the content files under `directory` in name order, without opening them.
///
/// Errors are appended to `diagnostics`.
pub fn list_files(directory: &Path, diagnostics: &mut Diagnostics) -> Vec<ListedFile> {
    let Some(canonical_directory) = diagnostics.record_errors(canonicalize_directory(directory)) else {
        return Vec::new();
    };
    let walker = WalkDir::new(directory).min_depth(1).follow_links(true).sort_by_file_name();
    let mut entries = walker.into_iter().filter_entry(|entry| !is_ignored_path(entry.path()));
    let mut files = Vec::new();
    for _ in 0..MAX_FILES {
        let entry = match entries.next() {
            None => return files,
            Some(Ok(entry)) => entry,
            Some(Err(error)) => {
                // Some editors lock a file with a hidden dangling symlink.
                if !error.path().is_some_and(is_ignored_path) {
                    diagnostics.push(Diagnostic::new(error));
                }
                continue;
            }
        };
        let path = entry.path();
        let is_directory = entry.file_type().is_dir();
        let role = if is_directory {
            None
        } else {
            diagnostics.record_errors(classify_file(directory, path)).flatten()
        };
        let resolves_outside =
            || !path.canonicalize().is_ok_and(|target| target.starts_with(&canonical_directory));
        if (is_directory || role.is_some()) && entry.path_is_symlink() && resolves_outside() {
            diagnostics.push(Diagnostic::for_file(
                path.display(),
                "is a link that leads outside its config directory",
            ));
            if is_directory {
                entries.skip_current_dir();
            }
        } else if let Some(role) = role {
            match entry.metadata().ok().filter(|metadata| metadata.is_file()) {
                Some(metadata) => files.push(ListedFile {
                    path: path.into(),
                    role,
                    modified_at: metadata.modified().ok(),
                    byte_count: metadata.len(),
                }),
                None => diagnostics.push(Diagnostic::for_file(path.display(), "is not an ordinary file")),
            }
        }
    }
    diagnostics.push(Diagnostic::for_file(directory.display(), format!("holds more than {MAX_FILES} files")));
    Vec::new()
}

fn canonicalize_directory(directory: &Path) -> Result<PathBuf, Diagnostic> {
    match directory.canonicalize() {
        Ok(canonical) if canonical.is_dir() => Ok(canonical),
        Ok(_) => Err(Diagnostic::for_file(directory.display(), "is a file, not a config directory")
            .with_help("name the directory that holds `rules.json` or `facilities/`")),
        Err(error) => {
            let parent = Path::new(".").join(directory.parent().unwrap_or(directory));
            let siblings = parent.read_dir().into_iter().flatten().flatten();
            let sibling_names: Vec<_> = siblings
                .filter(|sibling| sibling.path().is_dir())
                .map(|sibling| sibling.file_name().to_string_lossy().into_owned())
                .collect();
            Err(Diagnostic::for_file(
                directory.display(),
                format!("can't open this config directory: {error}"),
            )
            .with_suggestion(&get_lowercase_file_name(directory), sibling_names.iter().map(String::as_str)))
        }
    }
}

fn get_lowercase_file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Returns whether `path` is hidden, or is a non-content file of an editor, an archiver or `maeul init`.
pub fn is_ignored_path(path: &Path) -> bool {
    let file_name = get_lowercase_file_name(path);
    file_name.starts_with(['.', '#', '~']) || ["schemas", "__macosx"].contains(&&*file_name)
}

/// Returns the role of `path` under `directory`, or `None` for notes, backups and other non-content files.
///
/// # Errors
/// If the file looks like content, but its directory or extension is wrong.
pub fn classify_file(directory: &Path, path: &Path) -> Result<Option<FileRole>, Diagnostic> {
    let file_name = get_lowercase_file_name(path);
    let (stem, extension) = file_name.rsplit_once('.').unwrap_or((&file_name, ""));
    let mut components = path.strip_prefix(directory).ok().and_then(Path::parent).into_iter().flatten();
    let subdirectory = components.next().map(|component| component.to_string_lossy().to_lowercase());
    let unused_file_error = || Diagnostic::for_file(path.display(), "nothing would read this file");
    Ok(Some(match (subdirectory.as_deref(), extension) {
        (None, "json" | "jsonc") if stem == "rules" => FileRole::Rules,
        (Some(name), "json" | "jsonc") if let Ok(section) = name.parse() => FileRole::Entries(section),
        (Some("scenarios"), "json" | "jsonc") => FileRole::Scenario,
        (Some("sprites"), "recipe") => FileRole::Recipe,
        (Some("sprites"), "png") => FileRole::Png,
        (_, "json" | "jsonc" | "recipe") => {
            let known_subdirectories: Vec<_> = Section::names().chain(["scenarios", "sprites"]).collect();
            let diagnostic = unused_file_error().with_help(format!(
                "content goes in `rules.json`, `{}/`",
                known_subdirectories.join("/`, `")
            ));
            return Err(match subdirectory.as_deref() {
                None => diagnostic.with_suggestion(&file_name, ["rules.json"]),
                Some(name) if known_subdirectories.contains(&name) => diagnostic,
                Some(name) => diagnostic.with_suggestion(name, known_subdirectories),
            });
        }
        (_, "txt" | "rtf") if stem.ends_with(".json") || stem.ends_with(".recipe") => {
            return Err(unused_file_error().with_help(format!("save it as plain text, named `{stem}`")));
        }
        (_, "json5" | "jsn" | "josn" | "jso" | "jason") => {
            return Err(unused_file_error().with_help(format!("did you mean `{stem}.json`?")));
        }
        _ => return Ok(None),
    }))
}
