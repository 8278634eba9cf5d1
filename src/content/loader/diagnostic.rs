//! Errors in user files, rendered like compiler diagnostics.

use std::collections::HashSet;
use std::fmt;
use std::path::Path;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::source::SourceSpan;
use crate::text::suggest_spelling;

/// A message quotes at most this many characters of user text.
const MAX_QUOTED_CHARS: usize = 60;
/// A diagnostic lists the valid names only if there are at most this many.
const MAX_LISTED_NAMES: usize = 40;

/// One error, with an optional source location, help and note. It is boxed to keep `Result`s small.
#[derive(Clone, Debug)]
pub struct Diagnostic(Box<DiagnosticData>);

#[derive(Clone, Debug, Default)]
struct DiagnosticData {
    message: String,
    /// The id and field names that lead to the error, as in `bakery.buffs.price`.
    path: String,
    location: Option<SourceSpan>,
    help: Option<String>,
    note: Option<String>,
    /// The name of an unknown field for which there is no spelling suggestion.
    unrecognized_field: Option<String>,
    /// A secondary location and its label.
    related: Option<(SourceSpan, &'static str)>,
}

impl Diagnostic {
    /// Creates a diagnostic with no location.
    pub fn new(message: impl fmt::Display) -> Self {
        Self(Box::new(DiagnosticData { message: message.to_string(), ..DiagnosticData::default() }))
    }

    /// Creates a diagnostic about the whole file or directory `file_name`.
    pub fn for_file(file_name: impl fmt::Display, message: impl fmt::Display) -> Self {
        Self::new(format!("{file_name}: {message}"))
    }

    /// Creates a diagnostic for a failure to write `path`.
    pub fn for_write_failure(path: &Path, cause: impl fmt::Display) -> Self {
        Self::for_file(path.display(), format!("can't be written: {cause}"))
    }

    /// Creates "unknown `noun` `name`". The help suggests the closest of `known_names`, or else lists them.
    pub fn for_unknown_name<'a>(
        noun: &str,
        name: &str,
        known_names: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let known_names = Vec::from_iter(known_names);
        let diagnostic = Self::new(format!("unknown {noun} `{}`", truncate_for_message(name)))
            .with_suggestion(name, known_names.iter().copied());
        if diagnostic.0.help.is_some() || known_names.is_empty() || known_names.len() > MAX_LISTED_NAMES {
            return diagnostic;
        }
        diagnostic.with_help(format!("expected one of `{}`", known_names.join("`, `")))
    }

    /// Like `for_unknown_name` for a field of an object, and also sets `unrecognized_field`.
    pub(super) fn for_unknown_field<'a>(
        name: &str,
        known_names: impl Iterator<Item = &'a str> + Clone,
    ) -> Self {
        let mut diagnostic = Self::for_unknown_name("field", name, known_names.clone());
        if suggest_spelling(&truncate_for_message(name), known_names).is_none() {
            diagnostic.0.unrecognized_field = Some(name.into());
        }
        diagnostic
    }

    /// Sets the help to "did you mean" if `name` is a likely misspelling of one of `known_names`.
    pub fn with_suggestion<'a>(self, name: &str, known_names: impl IntoIterator<Item = &'a str>) -> Self {
        match suggest_spelling(&truncate_for_message(name), known_names) {
            Some(suggestion) => self.with_help(format!("did you mean `{suggestion}`?")),
            None => self,
        }
    }

    /// Sets the location unless it is already set, so that the innermost location is kept.
    pub fn with_location(mut self, location: SourceSpan) -> Self {
        self.0.location.get_or_insert(location);
        self
    }

    /// Prepends `segment`, the enclosing id or field name, to the path.
    pub fn with_path_prefix(mut self, segment: &str) -> Self {
        let separator = if self.0.path.is_empty() { "" } else { "." };
        self.0.path = format!("{}{separator}{}", truncate_for_message(segment), self.0.path);
        self
    }

    /// Sets the help line, which is shown below the source excerpt.
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Sets the note, which is shown below the help. `None` keeps the current note.
    pub fn with_note(mut self, note: impl Into<Option<String>>) -> Self {
        self.0.note = note.into().or(self.0.note);
        self
    }

    /// Adds a secondary location, annotated with `label`.
    pub fn with_related_location(mut self, location: SourceSpan, label: &'static str) -> Self {
        self.0.related = Some((location, label));
        self
    }

    /// Returns the name of the unknown field that this reports.
    ///
    /// Returns `None` for any other error, for a nested field, and for a likely misspelling.
    pub fn unrecognized_field(&self) -> Option<&str> {
        self.0.unrecognized_field.as_deref().filter(|_| self.0.path.is_empty())
    }

    /// Returns the path and the message on one line.
    pub fn summary(&self) -> String {
        let DiagnosticData { path, message, .. } = &*self.0;
        escape_control_chars(&if path.is_empty() {
            message.clone()
        } else {
            format!("in `{path}`: {message}")
        })
    }
}

fn add_snippet<'a>(
    group: Group<'a>,
    location: &'a SourceSpan,
    kind: AnnotationKind,
    label: Option<&'a str>,
) -> Group<'a> {
    let (excerpt, span) = location.excerpt();
    let origin = Origin::path(escape_control_chars(&location.source.name))
        .line(location.line())
        .char_column(location.column());
    // The renderer escapes only ASCII control characters. The replacement for the others has the same
    // UTF-8 length, so `span` stays valid.
    let excerpt = excerpt.replace(|character: char| character.is_control() && !character.is_ascii(), "¿");
    let snippet =
        Snippet::source(excerpt).line_start(location.line()).annotation(kind.span(span).label(label));
    group.element(origin).element(snippet)
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut group = Group::with_title(Level::ERROR.primary_title(self.summary()));
        if let Some(location) = &self.0.location {
            group = add_snippet(group, location, AnnotationKind::Primary, None);
        }
        if let Some((location, label)) = &self.0.related {
            group = add_snippet(group, location, AnnotationKind::Context, Some(label));
        }
        if let Some(help) = &self.0.help {
            group = group.element(Level::HELP.message(escape_control_chars(help)));
        }
        if let Some(note) = &self.0.note {
            group = group.element(Level::NOTE.message(escape_control_chars(note)));
        }
        let rendered = Renderer::plain().render(&[group]);
        // A snippet has no path of its own, so the renderer emits an empty `:::` header above it.
        f.write_str(&rendered.lines().filter(|line| line.trim() != ":::").collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Diagnostic {}

/// Every diagnostic that one load produced.
#[derive(Clone, Debug, Default)]
pub struct Diagnostics(Vec<Diagnostic>);

impl Diagnostics {
    /// Beyond this count one error is most likely repeating, and continuing would only cost time.
    const MAX_COUNT: usize = 1000;

    /// Appends `diagnostic`, or drops it if the list is full.
    pub fn push(&mut self, diagnostic: Diagnostic) {
        if !self.is_full() {
            self.0.push(diagnostic);
        }
    }

    /// Returns the summary of the first diagnostic, or an empty string if there is none.
    pub fn summary(&self) -> String {
        self.0.first().map_or_default(Diagnostic::summary)
    }

    /// Returns whether no diagnostic has been recorded.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Returns whether further diagnostics would be dropped, so that loading can stop.
    pub fn is_full(&self) -> bool {
        self.0.len() >= Self::MAX_COUNT
    }

    /// Returns the `Ok` value of `result`, or appends its diagnostics and returns `None`.
    pub fn record_errors<T>(&mut self, result: Result<T, impl Into<Self>>) -> Option<T> {
        match result {
            Ok(value) => Some(value),
            Err(errors) => {
                for diagnostic in errors.into().0 {
                    self.push(diagnostic);
                }
                None
            }
        }
    }

    /// Returns `Ok(value)` if there are no diagnostics.
    ///
    /// # Errors
    /// Returns `self` otherwise.
    pub fn into_result<T>(self, value: T) -> Result<T, Self> {
        if self.0.is_empty() { Ok(value) } else { Err(self) }
    }
}

impl From<Diagnostic> for Diagnostics {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(vec![diagnostic])
    }
}

impl fmt::Display for Diagnostics {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // Every entry and scenario that builds on an invalid value reports it again.
        let mut seen = HashSet::new();
        let distinct = self.0.iter().filter(|Diagnostic(data)| {
            seen.insert((data.location.as_ref().map(SourceSpan::to_string), data.message.clone()))
        });
        f.write_str(&distinct.map(Diagnostic::to_string).collect::<Vec<_>>().join("\n\n"))?;
        if self.is_full() {
            write!(f, "\n\nStopped after {} errors.", Self::MAX_COUNT)?;
        }
        Ok(())
    }
}

impl std::error::Error for Diagnostics {}

/// Escapes control characters, so that text from a file can't send escape sequences to a terminal.
pub fn escape_control_chars(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control() {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

/// Truncates `text` to `MAX_QUOTED_CHARS` characters and an ellipsis, if it is longer.
pub(super) fn truncate_for_message(text: &str) -> String {
    match text.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
