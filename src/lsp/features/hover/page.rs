//! The text of a hover. Users' text goes only into code blocks, where an editor takes none of it for markup.

use lsp_types::{Contents, MarkupContent, MarkupKind};

use crate::lsp::features::Client;
use crate::report::escape;

#[derive(Default)]
pub struct Page(Vec<Block>);

enum Block {
    Prose(String),
    Code { language: &'static str, text: String },
}

impl Page {
    /// For our own words only.
    pub fn prose(&mut self, text: impl Into<String>) {
        self.0.push(Block::Prose(text.into()));
    }

    pub fn code(&mut self, language: &'static str, text: impl AsRef<str>) {
        self.0.push(Block::Code { language, text: escape::terminal_lines(text.as_ref(), "") });
    }

    /// `None` if it is empty.
    pub fn finish(self, client: Client) -> Option<Contents> {
        let written = |block| match block {
            Block::Code { language, text } if client.shows_markdown => fenced(language, &text),
            Block::Prose(text) | Block::Code { text, .. } => text,
        };
        let value = self.0.into_iter().map(written).reduce(|page, block| page + "\n\n" + &block)?;
        let kind = if client.shows_markdown { MarkupKind::Markdown } else { MarkupKind::PlainText };
        Some(Contents::MarkupContent(MarkupContent { kind, value }))
    }
}

/// The fence is longer than any run of backticks in the text, so that none ends the block.
fn fenced(language: &str, text: &str) -> String {
    let longest = text.split(|character| character != '`').map(str::len).max().unwrap_or_default();
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{text}\n{fence}")
}
