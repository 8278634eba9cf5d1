//! Creates a new mod: commented examples, and JSON schemas for completion and documentation in an editor.

use std::path::{Path, PathBuf};

use serde_json::json;

use crate::art_bindings::BuiltInArt;
use crate::content::{Diagnostic, Section, schema};
use crate::save::write_atomically;
use crate::scenario;

/// One file of a new mod.
pub struct TemplateFile {
    /// The file's path, including the mod's directory.
    pub path: PathBuf,
    /// `false` if the file already existed, and was left unchanged.
    pub was_created: bool,
}

/// Writes the template's files to `directory`. It never overwrites a file.
///
/// # Errors
/// Fails at the first file that can't be written.
pub fn create_mod(directory: &Path) -> Result<Vec<TemplateFile>, Diagnostic> {
    let format_json = |value| format!("{value:#}\n");
    let fixed_files = [
        ("facilities/example.json", include_str!("../../assets/new_mod/facilities.jsonc").to_owned()),
        ("rules.json", include_str!("../../assets/new_mod/rules.jsonc").to_owned()),
        // Without this, VS Code marks the comments as errors.
        (".vscode/settings.json", format_json(json!({ "files.associations": { "*.json": "jsonc" } }))),
        ("schemas/rules.json", format_json(schema::build_rules_schema())),
        ("schemas/scenario.json", format_json(scenario::build_scenario_schema())),
    ];
    let section_schemas = Section::all().map(|section| {
        (
            directory.join(format!("schemas/{section}.json")),
            format_json(schema::build_section_schema(section, &BuiltInArt)),
        )
    });
    fixed_files
        .into_iter()
        .map(|(relative_path, contents)| (directory.join(relative_path), contents))
        .chain(section_schemas)
        .map(|(path, contents)| write_if_absent(path, &contents))
        .collect()
}

/// Writes atomically, because a truncated file in a mod would prevent the game from starting.
fn write_if_absent(path: PathBuf, contents: &str) -> Result<TemplateFile, Diagnostic> {
    let is_absent = path.symlink_metadata().is_err();
    if is_absent {
        write_atomically(&path, contents.as_bytes())
            .map_err(|error| Diagnostic::for_write_failure(&path, error))?;
    }
    Ok(TemplateFile { path, was_created: is_absent })
}

/// Returns the first of `my-mod`, `my-mod-2` and so on that doesn't exist in `mods_directory`.
pub fn find_unused_mod_directory(mods_directory: &Path) -> PathBuf {
    let numbered_paths = (2..).map(|number| mods_directory.join(format!("my-mod-{number}")));
    [mods_directory.join("my-mod")]
        .into_iter()
        .chain(numbered_paths)
        .find(|path| !path.exists())
        .expect("the candidates are unbounded")
}
