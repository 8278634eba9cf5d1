//! Loads one Fluent bundle for each `.ftl` file in `assets/strings`, and looks up messages in them.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use include_dir::{Dir, include_dir};
use thousands::Separable;

use crate::content::is_built_in_text;

/// The value of a variable in a Fluent message.
pub type MessageArgument<'a> = FluentValue<'a>;

static STRING_FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/strings");
const FALLBACK_CODE: &str = "en";

/// The messages of one language.
pub struct Language {
    /// The language code, which is the stem of its `.ftl` file.
    pub code: &'static str,
    bundle: FluentBundle<FluentResource>,
}

/// English is at index 0, as the fallback for keys that another language lacks.
static LANGUAGES: LazyLock<Vec<Language>> = LazyLock::new(|| {
    let sources = STRING_FILES
        .files()
        .filter_map(|file| Some((file.path().to_str()?.strip_suffix(".ftl")?, file.contents_utf8()?)));
    let mut languages: Vec<_> = sources.map(|(code, source)| Language::from_source(code, source)).collect();
    languages.sort_by_key(|language| (language.code != FALLBACK_CODE, language.code));
    languages
});
static CURRENT_LANGUAGE_INDEX: AtomicUsize = AtomicUsize::new(0);

/// Returns all languages: English, then the others by code.
pub fn list_languages() -> &'static [Language] {
    &LANGUAGES
}

/// Returns the language that `tr!` uses.
pub fn get_current_language() -> &'static Language {
    &LANGUAGES[CURRENT_LANGUAGE_INDEX.load(Ordering::Relaxed)]
}

impl Language {
    fn from_source(code: &'static str, source: &str) -> Self {
        let resource = FluentResource::try_new(source.to_owned()).expect("an .ftl file is valid Fluent");
        let locale = code.parse().expect("the stem of an .ftl file is a language code");
        let mut bundle = FluentBundle::new_concurrent(vec![locale]);
        bundle.add_resource(resource).expect("an .ftl file has no duplicate keys");
        // The fonts have no glyphs for the Unicode bidi isolation marks.
        bundle.set_use_isolating(false);
        bundle.set_formatter(Some(|value, _| match value {
            FluentValue::Number(number) => Some(number.value.separate_with_commas()),
            _ => None,
        }));
        Self { code, bundle }
    }

    /// Makes this the current language of the process. Only the GUI calls it: CLI output is always English.
    pub fn set_as_current(&self) {
        let index = LANGUAGES.iter().position(|language| language.code == self.code).unwrap_or(0);
        CURRENT_LANGUAGE_INDEX.store(index, Ordering::Relaxed);
    }

    /// Formats the message `key`, or returns `None` if this language lacks it.
    pub fn try_format_message(&self, key: &str, arguments: &FluentArgs) -> Option<String> {
        let pattern = self.bundle.get_message(key)?.value()?;
        Some(self.bundle.format_pattern(pattern, Some(arguments), &mut Vec::new()).into_owned())
    }

    /// Returns the language's native name and its English name.
    pub fn get_display_names(&self) -> [String; 2] {
        ["language", "language-in-english"]
            .map(|key| self.try_format_message(key, &FluentArgs::new()).unwrap_or_else(|| self.code.into()))
    }
}

/// Formats the message `key` in the current language, or else in English. Returns `None` if both lack it.
pub fn try_format_message<const N: usize>(
    key: &str,
    arguments: [(&str, MessageArgument); N],
) -> Option<String> {
    let arguments = FluentArgs::from_iter(arguments);
    get_current_language()
        .try_format_message(key, &arguments)
        .or_else(|| LANGUAGES[0].try_format_message(key, &arguments))
}

/// Formats the message `key`. A missing message falls back to `key` itself, so that a new facility kind or
/// buff works before it has any text.
pub fn format_message<const N: usize>(key: &str, arguments: [(&str, MessageArgument); N]) -> String {
    try_format_message(key, arguments).unwrap_or_else(|| key.to_owned())
}

/// Returns the message `key` if it exists and `config_text` is built in, and otherwise `config_text`.
/// Translations are of the built-in text, so a mod's own text takes precedence.
pub fn translate_config_text(key: &str, config_text: &str) -> String {
    try_format_message(key, [])
        .filter(|_| is_built_in_text(config_text))
        .unwrap_or_else(|| config_text.to_owned())
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeMap, BTreeSet};

    use super::*;

    /// Keys that are built at run time are not covered.
    #[test]
    fn every_literal_key_in_the_source_has_a_message() {
        let files = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).into_iter().flatten();
        let code: String = files
            .filter_map(|file| std::fs::read_to_string(file.path()).ok())
            .flat_map(|source| source.split_whitespace().map(String::from).collect::<Vec<_>>())
            .collect();
        let keys: BTreeSet<_> =
            code.split(concat!("tr", "!(\"")).skip(1).filter_map(|rest| rest.split('"').next()).collect();
        let missing_keys: Vec<_> =
            keys.iter().filter(|key| try_format_message(key, []).is_none() && !key.contains('.')).collect();
        assert!(
            keys.len() > 150 && missing_keys.is_empty(),
            "found {} keys; missing messages: {missing_keys:?}",
            keys.len()
        );
    }

    /// Maps each key in the file of `language_code` to the arguments that its message uses.
    fn parse_arguments_by_key(language_code: &str) -> BTreeMap<&'static str, BTreeSet<&'static str>> {
        let source = STRING_FILES.get_file(format!("{language_code}.ftl")).unwrap().contents_utf8().unwrap();
        let mut arguments_by_key = BTreeMap::<_, BTreeSet<_>>::new();
        let mut current_key = "";
        for line in source.lines() {
            if line.starts_with(char::is_alphabetic)
                && let Some((key, _)) = line.split_once(" =")
            {
                current_key = key;
            }
            let arguments = line.split('$').skip(1).filter_map(|rest| rest.split([' ', '}']).next());
            arguments_by_key.entry(current_key).or_default().extend(arguments);
        }
        arguments_by_key
    }

    #[test]
    fn every_language_has_every_key_and_a_subset_of_the_english_arguments() {
        let english_arguments = parse_arguments_by_key(FALLBACK_CODE);
        assert!(list_languages().len() > 1);
        for language in list_languages() {
            let translated_arguments = parse_arguments_by_key(language.code);
            let mismatches: Vec<_> = english_arguments
                .iter()
                .filter(|(key, available)| {
                    translated_arguments.get(*key).is_none_or(|used| !used.is_subset(available))
                })
                .collect();
            assert!(mismatches.is_empty(), "{}: {mismatches:?}", language.code);
        }
    }
}
