//! Source files, and byte spans in them.

use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

/// The granularity of the line index, in bytes.
const BLOCK_BYTES: usize = 1 << 14;
/// The bytes that an excerpt shows on each side of a span's start. A generated file may be one huge line.
const EXCERPT_MARGIN_BYTES: usize = 60;

/// The decoded text of a file.
#[derive(Debug)]
pub struct SourceFile {
    /// The file name that diagnostics show.
    pub name: String,
    pub text: String,
    /// The line index. Unlike a list of offsets, it stays small even if the file is only newlines.
    newlines_per_block: OnceLock<Vec<usize>>,
}

impl SourceFile {
    /// Creates a source file that spans can share.
    pub fn new(name: impl Into<String>, text: String) -> Arc<Self> {
        Arc::new(Self { name: name.into(), text, newlines_per_block: OnceLock::new() })
    }

    /// Returns the 1-based number of the line that contains `byte_offset`.
    fn get_line_number(&self, byte_offset: usize) -> usize {
        let count_newlines = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte == b'\n').count();
        let bytes = self.text.as_bytes();
        let newlines_per_block =
            self.newlines_per_block.get_or_init(|| bytes.chunks(BLOCK_BYTES).map(count_newlines).collect());
        let block_index = byte_offset / BLOCK_BYTES;
        let newlines_before_block: usize = newlines_per_block[..block_index].iter().sum();
        1 + newlines_before_block + count_newlines(&bytes[block_index * BLOCK_BYTES..byte_offset])
    }
}

/// A byte range of a source file. It displays as `FILE:LINE:COLUMN`.
#[derive(Clone, Debug)]
pub struct SourceSpan {
    /// The file that `span` indexes, shared by all of its spans.
    pub source: Arc<SourceFile>,
    /// The byte range in `source.text`.
    pub span: Range<usize>,
}

impl SourceSpan {
    /// Widens `span` to character boundaries.
    pub fn new(source: &Arc<SourceFile>, span: Range<usize>) -> Self {
        let span = source.text.floor_char_boundary(span.start)..source.text.ceil_char_boundary(span.end);
        Self { source: source.clone(), span }
    }

    /// Returns the 1-based line number of the start.
    pub fn line(&self) -> usize {
        self.source.get_line_number(self.span.start)
    }

    /// Returns the 1-based column of the start, in characters.
    pub fn column(&self) -> usize {
        self.source.text[self.line_start()..self.span.start].chars().count() + 1
    }

    fn line_start(&self) -> usize {
        self.source.text[..self.span.start].rfind('\n').map_or(0, |offset| offset + 1)
    }

    /// Returns the part of the first line around the start, and the span relative to that text.
    pub(super) fn excerpt(&self) -> (&str, Range<usize>) {
        let text = &self.source.text;
        let offset = self.span.start;
        let start =
            text.floor_char_boundary(offset.saturating_sub(EXCERPT_MARGIN_BYTES)).max(self.line_start());
        let suffix = &text[offset..text.floor_char_boundary(offset + EXCERPT_MARGIN_BYTES)];
        let end = offset + suffix.find(['\r', '\n']).unwrap_or(suffix.len());
        (&text[start..end], offset - start..self.span.end.min(end) - start)
    }
}

impl fmt::Display for SourceSpan {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}:{}", self.source.name, self.line(), self.column())
    }
}
