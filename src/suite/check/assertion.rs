//! Reading an assertion: one check, with an optional `select` and `not`.

use super::changes::ExpectedChanges;
use super::expression::Expression;
use super::failures::{ExpectedError, FailedInstance};
use super::field::FieldCheck;
use super::head::AssertionHead;
use super::lint::LintCheck;
use super::operand::Operand;
use crate::source::Diagnostic;
use crate::suite::golden::Golden;
use crate::suite::node::{Node, Read};
use crate::suite::selector::Selector;

pub struct Assertion {
    pub head: AssertionHead,
    pub(super) check: Check,
}

pub(super) enum Check {
    Field(FieldCheck),
    Expression(Expression),
    Unique(Operand),
    Count(usize),
    Golden(Golden),
    Changes(ExpectedChanges),
    FailedInstance(FailedInstance),
    FailedTemplate(ExpectedError),
    Lint(LintCheck),
}

type ReadCheck = fn(&Node) -> Read<Check>;

/// Each check: its key, the key that stands for it with `not: true`, and its reader.
const CHECKS: [(&str, Option<&str>, ReadCheck); 15] = [
    ("equal", Some("notEqual"), |node| FieldCheck::equal(node).map(Check::Field)),
    ("contains", Some("notContains"), |node| FieldCheck::contains(node).map(Check::Field)),
    ("isSubset", Some("isNotSubset"), |node| FieldCheck::is_subset(node).map(Check::Field)),
    ("exists", Some("notExists"), |node| FieldCheck::exists(node).map(Check::Field)),
    ("matchRegex", Some("notMatchRegex"), |node| FieldCheck::match_regex(node).map(Check::Field)),
    ("lengthEqual", Some("notLengthEqual"), |node| FieldCheck::length_equal(node).map(Check::Field)),
    ("isType", Some("isNotType"), |node| FieldCheck::is_type(node).map(Check::Field)),
    ("expr", None, |node| Expression::read(node).map(Check::Expression)),
    ("unique", None, |node| Operand::read(node, &[]).map(Check::Unique)),
    ("hasDocuments", None, |node| {
        node.allow(&[&["count"]]).and_then(|()| node.required("count")?.count()).map(Check::Count)
    }),
    ("matchGolden", None, |node| Golden::read(node).map(Check::Golden)),
    ("changes", None, |node| ExpectedChanges::read(node).map(Check::Changes)),
    ("failedInstance", None, |node| FailedInstance::read(node).map(Check::FailedInstance)),
    ("failedTemplate", Some("notFailedTemplate"), |node| ExpectedError::read_alone(node).map(Check::FailedTemplate)),
    ("lint", None, |node| LintCheck::read(node).map(Check::Lint)),
];

impl Assertion {
    pub fn read(node: &Node) -> Read<Self> {
        let spellings = CHECKS.into_iter().flat_map(|(name, antonym, read)| {
            std::iter::once((name, false, read)).chain(antonym.map(|antonym| (antonym, true, read)))
        });
        let names: Vec<_> = spellings.clone().map(|(name, ..)| name).collect();
        node.allow(&[&["select", "not"], &names])?;
        let mut given =
            spellings.filter_map(|(name, is_antonym, read)| Some((node.get(name)?, name, is_antonym, read)));
        let Some((body, name, is_antonym, read)) = given.next() else {
            return Err(node.error("this assertion checks nothing").help("add a check, such as `equal` or `exists`"));
        };
        if let Some((second, other, ..)) = given.next() {
            let error = Diagnostic::error(format!("one assertion cannot be both `{name}` and `{other}`"));
            return Err(error.at(&second.key_span()).help("start a new item with `-`"));
        }
        let head = AssertionHead {
            span: body.key_span(),
            selector: node.optional("select", Selector::read)?.unwrap_or_default(),
            name,
            is_negated: is_antonym != node.flag("not")?,
        };
        let assertion = Self { head, check: read(&body)? };
        assertion.check_modifiers(node).map(|()| assertion)
    }

    /// An assertion of a case itself, and not of one of its steps.
    pub fn read_initial(node: &Node) -> Read<Self> {
        let assertion = Self::read(node)?;
        match assertion.check {
            Check::Changes(_) => {
                Err(assertion.head.error("`changes` needs a step").help("move it to the `asserts` of one of `steps`"))
            }
            _ => Ok(assertion),
        }
    }

    pub fn read_invariant(node: &Node) -> Read<Self> {
        let assertion = Self::read(node)?;
        match assertion.check {
            Check::Field(_) | Check::Expression(_) | Check::Unique(_) => Ok(assertion),
            _ => Err(assertion
                .head
                .error(format!("`{}` cannot be an invariant", assertion.head.name))
                .help("use `expr`, `unique`, or a check of a `path`")),
        }
    }

    /// Refuses a `select` or a `not` that the check would pass over.
    fn check_modifiers(&self, node: &Node) -> Read<()> {
        let meaningless: &[&str] = match self.check {
            Check::Field(_) | Check::Expression(_) | Check::Count(_) => &[],
            Check::Unique(_) | Check::Golden(_) | Check::Changes(_) => &["not"],
            Check::FailedInstance(_) | Check::FailedTemplate(_) => &["select"],
            Check::Lint(_) => &["select", "not"],
        };
        match meaningless.iter().find_map(|key| Some((key, node.get(key)?))) {
            Some((key, given)) => {
                Err(Diagnostic::error(format!("`{}` takes no `{key}`", self.head.name)).at(&given.key_span()))
            }
            None => Ok(()),
        }
    }

    pub const fn golden(&self) -> Option<&Golden> {
        if let Check::Golden(golden) = &self.check { Some(golden) } else { None }
    }

    pub const fn needs_an_operator(&self) -> bool {
        matches!(self.check, Check::Changes(_) | Check::FailedInstance(_) | Check::Lint(_))
    }
}
