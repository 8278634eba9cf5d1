//! Reads, decodes and parses a JSON file, and explains the likely cause of a syntax error.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use jsonc_parser::tokens::Token as JsonToken;
use jsonc_parser::{Scanner, ScannerOptions};
use serde::de::IgnoredAny;

use super::node::JsonNode;
use crate::content::Diagnostic;
use crate::content::loader::source::{SourceFile, SourceSpan};

/// The size limit of any file that `read_file` reads.
pub const MAX_FILE_BYTES: u64 = 128 << 20;
const MAX_NESTING_DEPTH: usize = 32;

/// Returns the contents of the file at `path`.
///
/// # Errors
/// If it can't be read, or exceeds `MAX_FILE_BYTES`.
pub fn read_file(path: &Path) -> Result<Vec<u8>, Diagnostic> {
    let read_error = |error| Diagnostic::for_file(path.display(), format!("can't be read: {error}"));
    let file = File::open(path).map_err(read_error)?;
    let mut bytes = Vec::new();
    let metadata_length = file.metadata().map_err(read_error)?.len();
    if metadata_length <= MAX_FILE_BYTES {
        // A pipe's metadata has no length, so the read is limited too.
        file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(read_error)?;
    }
    if metadata_length.max(bytes.len() as u64) > MAX_FILE_BYTES {
        let limit_mb = MAX_FILE_BYTES >> 20;
        return Err(Diagnostic::for_file(
            path.display(),
            format!("is larger than the limit of {limit_mb} MB"),
        ));
    }
    Ok(bytes)
}

/// Decodes `bytes` as UTF-8, or as UTF-16 with a byte order mark. Diagnostics show `file_name`.
///
/// # Errors
/// If `bytes` is malformed or contains a NUL character.
pub fn decode(file_name: &str, bytes: &[u8]) -> Result<Arc<SourceFile>, Diagnostic> {
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    let source = SourceFile::new(file_name, text.into_owned());
    let is_invalid =
        |character| character == '\0' || (is_malformed && character == char::REPLACEMENT_CHARACTER);
    match source.text.find(is_invalid) {
        None => Ok(source),
        Some(offset) => Err(Diagnostic::new("these bytes are not UTF-8 text")
            .with_location(SourceSpan::new(&source, offset..offset + 1))
            .with_help("save the file as UTF-8, or as UTF-16 with a byte-order mark")),
    }
}

/// Returns the root value of `source`. The only extensions to JSON are comments and trailing commas.
///
/// # Errors
/// If the file is empty, has a syntax error, or nests deeper than `MAX_NESTING_DEPTH`.
pub fn parse(source: Arc<SourceFile>) -> Result<JsonNode, Diagnostic> {
    let json = convert_to_strict_json(&source)?;
    if json.trim().is_empty() {
        return Err(Diagnostic::new("the file is empty")
            .with_help("write `{}` in it, or delete it")
            .with_location(SourceSpan::new(&source, 0..0)));
    }
    if let Err(error) = serde_json::from_str::<IgnoredAny>(&json) {
        let line_start: usize = json.split_inclusive('\n').take(error.line() - 1).map(str::len).sum();
        let offset = (line_start + error.column().saturating_sub(1)).min(source.text.trim_end().len());
        // `serde_json` has no accessor for the message without its position.
        let full_message = error.to_string();
        let position = format!(" at line {} column {}", error.line(), error.column());
        let message = if error.is_eof() {
            "the file ends before its last `}` or `]`"
        } else {
            full_message.trim_suffix(&position)
        };
        return Err(build_syntax_error(&source, offset..offset + 1, message));
    }
    Ok(JsonNode::new_root(source, json))
}

/// Replaces comments, trailing commas and non-JSON whitespace with spaces, which preserves byte offsets.
fn convert_to_strict_json(source: &Arc<SourceFile>) -> Result<String, Diagnostic> {
    let bytes = source.text.as_bytes();
    let mut json: Vec<u8> = bytes.iter().map(|&byte| if byte == b'\n' { byte } else { b' ' }).collect();
    let mut scanner = Scanner::new(&source.text, &ScannerOptions::default());
    let mut depth = 0_usize;
    let mut is_after_value = false;
    // The offset of the previous token, if it is a comma that follows a value.
    let mut comma_offset = None;
    while let Some(token) = scanner.scan().map_err(|error| {
        let range = error.range();
        build_syntax_error(source, range.start..range.end, &error.kind().to_string().to_lowercase())
    })? {
        let span = scanner.token_start()..scanner.token_end();
        match token {
            JsonToken::CommentLine(_) | JsonToken::CommentBlock(_) => continue,
            JsonToken::OpenBrace | JsonToken::OpenBracket => depth += 1,
            JsonToken::CloseBrace | JsonToken::CloseBracket => {
                depth = depth.saturating_sub(1);
                if let Some(offset) = comma_offset {
                    json[offset] = b' ';
                }
            }
            _ => {}
        }
        if depth > MAX_NESTING_DEPTH {
            let message = format!("this is nested more than {MAX_NESTING_DEPTH} levels deep");
            return Err(Diagnostic::new(message).with_location(SourceSpan::new(source, span)));
        }
        comma_offset = (token == JsonToken::Comma && is_after_value).then_some(span.start);
        is_after_value = !matches!(
            token,
            JsonToken::OpenBrace | JsonToken::OpenBracket | JsonToken::Comma | JsonToken::Colon
        );
        json[span.clone()].copy_from_slice(&bytes[span]);
    }
    Ok(String::from_utf8(json).expect("token spans end on character boundaries"))
}

fn build_syntax_error(source: &Arc<SourceFile>, span: Range<usize>, message: &str) -> Diagnostic {
    let location = SourceSpan::new(source, span);
    let (text_before, text_after) = source.text.split_at(location.span.start);
    let diagnostic = Diagnostic::new(message).with_location(location);
    match suggest_syntax_fix(text_before, text_after) {
        Some(help) => diagnostic.with_help(help),
        None => diagnostic,
    }
}

/// Returns help for the most likely cause of a syntax error between `text_before` and `text_after`.
fn suggest_syntax_fix(text_before: &str, text_after: &str) -> Option<&'static str> {
    const CURLY_QUOTES: [char; 5] = ['“', '”', '‘', '’', '„'];
    let is_digit = |character: char| character.is_ascii_digit();
    let previous = text_before.trim_end().chars().last().unwrap_or('{');
    let line_before = text_before.rsplit('\n').next()?;
    let line_after = text_after.split('\n').next()?;
    let is_after_number = text_before.trim_end().trim_end_matches(',').ends_with(is_digit);
    let is_mid_line = !line_before.trim().is_empty();
    Some(match text_after.chars().next()? {
        _ if line_before.contains(CURLY_QUOTES) || line_after.contains(CURLY_QUOTES) => {
            "use straight quotes (\"), not curly quotes"
        }
        next if is_after_number && is_mid_line && (is_digit(next) || "_'".contains(next)) => {
            "write numbers with no comma or other thousands separator, and decimals with a point: 1500, 2.5"
        }
        next if is_digit(previous) && is_mid_line && !"\",{}[]".contains(next) => {
            "write just the number, with no unit"
        }
        '\'' => "use double quotes (\"), not single quotes",
        '#' => "a comment starts with `//`",
        '"' | '{' | '[' if !"{[,:".contains(previous) => "is a comma or a colon missing before this?",
        next if next.is_alphabetic() => {
            "put names and words in double quotes; true and false are in lower case"
        }
        _ => return None,
    })
}
