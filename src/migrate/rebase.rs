//! Rewriting a `gotemplate` whose dot is the parameters into one that finds them under `.parameters`.

use std::collections::BTreeSet;

use crate::gotemplate::Template;
use crate::gotemplate::ast::{Expression, ExpressionKind, Node, NodeKind};

pub struct Rebased {
    pub text: String,
    /// The parameters that it reads by name.
    pub keys: BTreeSet<String>,
}

/// A `define` is left as it is, since its dot and its `$` are whatever it is given.
pub fn rebase(template: &Template) -> Rebased {
    let mut rewriter = Rewriter::default();
    rewriter.walk(&template.root().body, true);
    rewriter.insertions.sort_unstable();
    let (source, mut text, mut copied) = (template.source().text(), String::new(), 0);
    for (offset, inserted) in rewriter.insertions {
        text.extend([&source[copied..offset], inserted]);
        copied = offset;
    }
    Rebased { text: text + &source[copied..], keys: rewriter.keys }
}

#[derive(Default)]
struct Rewriter {
    insertions: Vec<(usize, &'static str)>,
    keys: BTreeSet<String>,
}

impl Rewriter {
    fn walk(&mut self, nodes: &[Node], is_dot_root: bool) {
        for node in nodes {
            let pipelines = node.pipeline().into_iter().flat_map(|pipeline| pipeline.with_nested());
            for word in pipelines.flat_map(|pipeline| &pipeline.commands).flat_map(|command| command.words()) {
                self.rewrite(word, is_dot_root);
            }
            if let Some(branch) = node.branch() {
                self.walk(&branch.body, is_dot_root && matches!(node.kind, NodeKind::If(_)));
                self.walk(&branch.otherwise, is_dot_root);
            }
        }
    }

    fn rewrite(&mut self, word: &Expression, is_dot_root: bool) {
        let first_field = if let ExpressionKind::Chain(chain) = &word.kind { chain.fields.first() } else { None };
        let receiver = word.receiver();
        let insertion = match (&receiver.kind, first_field) {
            (ExpressionKind::Dot, Some(field)) if is_dot_root => (field.span.range().start, ".parameters"),
            (ExpressionKind::Dot, None) if is_dot_root => (receiver.span.range().end, "parameters"),
            (ExpressionKind::Variable(variable), _) if variable.binding.slot == 0 => {
                (variable.span.range().end, ".parameters")
            }
            _ => return,
        };
        self.insertions.push(insertion);
        self.keys.extend(first_field.map(|field| field.name.to_string()));
    }
}
