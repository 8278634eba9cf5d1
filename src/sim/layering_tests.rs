//! Checks the dependencies between the modules of `sim` by reading their sources.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

/// A source file in one of the modules that `sim/mod.rs` declares.
struct SourceFile {
    /// Relative to `src/sim`.
    path: String,
    /// The module that `sim/mod.rs` declares, and that contains the file.
    module: String,
    /// The number of `super::` segments that lead from the file to `sim`.
    depth: usize,
    text: String,
}

/// Returns the modules of `sim` in order of declaration.
fn get_module_order() -> Vec<&'static str> {
    let lines = include_str!("mod.rs").lines();
    lines.filter_map(|line| line.strip_prefix("mod ")?.strip_suffix(';')).collect()
}

fn read_source_files() -> Vec<SourceFile> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/sim");
    let mut files = Vec::new();
    for entry in WalkDir::new(&root) {
        let path = entry.unwrap().into_path();
        if path.extension().is_none_or(|extension| extension != "rs") {
            continue;
        }
        let module_path = path.strip_prefix(&root).unwrap().with_extension("");
        let segments: Vec<_> = module_path
            .iter()
            .map(|segment| segment.to_str().unwrap())
            .filter(|&name| name != "mod")
            .collect();
        if let Some(&module) = segments.first().filter(|&&module| module != "layering_tests") {
            let text = fs::read_to_string(&path).unwrap();
            files.push(SourceFile {
                path: segments.join("/"),
                module: module.into(),
                depth: segments.len(),
                text,
            });
        }
    }
    assert!(!files.is_empty(), "found no sources in {}", root.display());
    files
}

/// Returns the first segment after each `crate::sim::` in `text`, including each one in a `{}` group.
fn find_imported_modules(text: &str) -> Vec<&str> {
    let mut modules = Vec::new();
    for rest in text.split("crate::sim::").skip(1) {
        let paths = match rest.strip_prefix('{') {
            Some(group) => group.split(';').next().unwrap().split(',').collect(),
            None => vec![rest],
        };
        let first_segments = paths.into_iter().filter_map(|path| {
            path.trim_start().split(|character: char| !character.is_alphanumeric() && character != '_').next()
        });
        modules.extend(first_segments.filter(|segment| !segment.is_empty()));
    }
    modules
}

#[test]
fn import_scanner_finds_plain_and_grouped_paths() {
    let text =
        "use crate::sim::map::{A, B};\nuse crate::sim::{\n    ai, combat::C,\n};\nuse crate::grid::Pos;";
    assert_eq!(find_imported_modules(text), ["map", "ai", "combat"]);
}

#[test]
fn modules_import_only_from_earlier_modules() {
    let order = get_module_order();
    for SourceFile { path, module, depth, text } in read_source_files() {
        let index = order.iter().position(|&name| name == module).expect("the module is declared");
        for imported in find_imported_modules(&text) {
            assert!(
                order[..=index].contains(&imported),
                "`{path}` imports `{imported}`, which is not declared before `{module}`"
            );
        }
        // A relative path to another module would bypass the check above.
        let non_test_code = text.split("#[cfg(test)]").next().unwrap();
        assert!(
            !non_test_code.contains(&"super::".repeat(depth)),
            "`{path}` must import other modules as `crate::sim::MODULE`"
        );
    }
}

/// A method can be called without an import, so an `impl Town` elsewhere could hide a cycle.
#[test]
fn town_has_methods_only_in_town_and_query() {
    for SourceFile { path, module, text, .. } in read_source_files() {
        let is_allowed = module == "town" || module == "query";
        assert!(is_allowed || !text.contains("impl Town {"), "`{path}` has an `impl Town` block");
    }
}
