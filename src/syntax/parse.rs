//! Choosing a grammar and parsing a source.

use tree_sitter::{Node, Parser, Tree};

use super::c_masks::masked;

const CHUNK_BYTES: usize = 4096;
/// The parser may go back over the text this often. A file of unclosed comments would otherwise
/// take quadratic time.
const MAX_PASSES: usize = 16;
const EXTRA_CHUNKS: usize = 256;

/// A language whose source can be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
    Java,
    JavaScript,
    Python,
}

impl Language {
    /// By its name in `languages.toml`.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "c" => Self::C,
            "cpp" => Self::Cpp,
            "java" => Self::Java,
            "javascript" => Self::JavaScript,
            "python" | "pypy" => Self::Python,
            _ => return None,
        })
    }

    /// Whether it is C or C++.
    pub fn is_native(self) -> bool {
        matches!(self, Self::C | Self::Cpp)
    }

    /// Whether statements may stand outside any function.
    pub fn is_script(self) -> bool {
        matches!(self, Self::JavaScript | Self::Python)
    }

    fn grammar(self) -> tree_sitter::Language {
        match self {
            Self::C => tree_sitter_c::LANGUAGE.into(),
            Self::Cpp => tree_sitter_cpp::LANGUAGE.into(),
            Self::Java => tree_sitter_java::LANGUAGE.into(),
            Self::JavaScript => tree_sitter_javascript::LANGUAGE.into(),
            Self::Python => tree_sitter_python::LANGUAGE.into(),
        }
    }
}

/// A source and its syntax tree. Code that the grammar cannot read becomes error nodes.
pub struct Syntax<'a> {
    pub language: Language,
    pub text: &'a str,
    tree: Tree,
}

impl<'a> Syntax<'a> {
    pub fn parse(language: Language, text: &'a str) -> Option<Self> {
        let mut tree = parse(language, text)?;
        if language.is_native()
            && let Some(masked) = masked(tree.root_node(), text)
        {
            tree = parse(language, &masked)?;
        }
        Some(Self {
            language,
            text,
            tree,
        })
    }

    pub fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }
}

fn parse(language: Language, text: &str) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(&language.grammar()).ok()?;
    let mut chunks_left = MAX_PASSES * (text.len() / CHUNK_BYTES) + EXTRA_CHUNKS;
    let mut read = |offset: usize, _| {
        chunks_left = chunks_left.saturating_sub(1);
        let rest = text.as_bytes().get(offset..).filter(|_| chunks_left > 0);
        rest.map_or(&[][..], |rest| &rest[..rest.len().min(CHUNK_BYTES)])
    };
    parser.parse_with_options(&mut read, None, None)
}
