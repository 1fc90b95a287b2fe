//! What a template does with a value, and so what can stand in for it when it is absent.

use super::rewrite::function_name;
use super::syntax::{Syntax, Word};
use crate::gotemplate::ast::{ExpressionKind, NodeKind, Pipeline};

/// A value is followed through this many variables.
const MAX_ALIASES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Usage {
    /// The author has allowed for its absence, with `if`, `default` or the like.
    Tested,
    /// Nil will do.
    Any,
    Ranged,
    Map,
    List,
    /// It is printed, or given to a function of strings.
    Text,
}

impl Usage {
    /// The empty value that serves where nil does not.
    pub const fn stand_in(self) -> Option<&'static str> {
        match self {
            Self::Map => Some("dict"),
            Self::List => Some("list"),
            Self::Text => Some("\"\""),
            Self::Tested | Self::Any | Self::Ranged => None,
        }
    }

    /// Of the argument at `position`, from 0, in a call with `count` of them.
    pub fn of_argument(function: &str, position: usize, count: usize) -> Self {
        let (is_first, is_last) = (position == 0, position + 1 == count);
        match function {
            "default" | "coalesce" | "empty" | "and" | "or" | "not" | "eq" | "ne" | "kindIs" | "typeIs"
            | "required" => Self::Tested,
            "index" | "hasKey" | "get" | "set" | "unset" | "pick" | "omit" if is_first => Self::Map,
            "dig" if is_last => Self::Map,
            "keys" | "values" | "merge" | "mustMerge" | "mergeOverwrite" | "mustMergeOverwrite" => Self::Map,
            "append" | "mustAppend" | "prepend" | "mustPrepend" | "without" | "mustWithout" if is_first => Self::List,
            "has" | "mustHas" | "join" if is_last => Self::List,
            "len" | "concat" | "first" | "last" | "rest" | "initial" | "reverse" | "compact" | "sortAlpha" | "uniq"
            | "mustUniq" | "toStrings" => Self::List,
            "dig" | "set" | "dict" | "list" | "append" | "prepend" | "has" | "ternary" | "include" | "tpl"
            | "kindOf" | "typeOf" | "deepCopy" | "int" | "int64" | "float64" | "add" | "add1" | "sub" | "mul"
            | "max" | "min" => Self::Any,
            _ if function.ends_with("Json") && function.to_lowercase().contains("to") => Self::Any,
            "toYaml" => Self::Any,
            _ => Self::Text,
        }
    }
}

/// How the value of a word is used.
pub fn of_word<'t>(syntax: &Syntax<'t>, word: Word<'t>) -> Usage {
    Follower { syntax, aliases: 0 }.word(word)
}

/// How the result of the command that holds a word is used.
pub fn of_result<'t>(syntax: &Syntax<'t>, word: Word<'t>) -> Usage {
    Follower { syntax, aliases: 0 }.result(word)
}

#[derive(Clone, Copy)]
struct Follower<'s, 't> {
    syntax: &'s Syntax<'t>,
    aliases: usize,
}

impl<'t> Follower<'_, 't> {
    fn word(self, word: Word<'t>) -> Usage {
        let Some(position) = word.position.checked_sub(1) else { return self.result(word) };
        let command = word.command();
        let count = command.arguments.len() + usize::from(word.stage > 0);
        function_name(&command.head).map_or(Usage::Any, |function| Usage::of_argument(function, position, count))
    }

    /// For a word that starts from the value, and may go on to read its fields.
    fn receiver(self, word: Word<'t>) -> Usage {
        if matches!(word.expression.kind, ExpressionKind::Chain(_)) { Usage::Map } else { self.word(word) }
    }

    fn result(self, word: Word<'t>) -> Usage {
        if let Some(next) = word.pipeline.commands.get(word.stage + 1) {
            let piped = next.arguments.len();
            return function_name(&next.head).map_or(Usage::Any, |it| Usage::of_argument(it, piped, piped + 1));
        }
        let holds_it = |outer: &Word| match &outer.expression.receiver().kind {
            ExpressionKind::Pipeline(nested) => std::ptr::eq(&**nested, word.pipeline),
            _ => false,
        };
        if let Some(outer) = Word::all_in(word.node).find(holds_it) {
            return self.receiver(outer);
        }
        match word.node.kind {
            NodeKind::If(_) | NodeKind::With(_) => Usage::Tested,
            NodeKind::Range(_) => Usage::Ranged,
            NodeKind::Action(_) if word.pipeline.variables.is_empty() => Usage::Text,
            NodeKind::Action(_) => self.variable(word.pipeline),
            _ => Usage::Any,
        }
    }

    /// The first use that cares decides: what comes after a test is taken to be guarded by it.
    fn variable(self, declaration: &'t Pipeline) -> Usage {
        let Some(variable) = declaration.variables.first().filter(|_| self.aliases < MAX_ALIASES) else {
            return Usage::Any;
        };
        let deeper = Self { aliases: self.aliases + 1, ..self };
        let mut usages = self.syntax.reads(variable).map(|word| deeper.receiver(word));
        usages.find(|usage| !matches!(usage, Usage::Any | Usage::Ranged)).unwrap_or(Usage::Any)
    }
}
