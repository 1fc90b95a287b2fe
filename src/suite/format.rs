//! Reading a `*.fanout.yaml` file into cases that are ready to run. `docs/testing.md` describes the format.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::check::Assertion;
use super::fuzz::Fuzz;
use super::node::{Node, Read};
use super::selector::InstanceGlobs;
use super::setup::{self, Bindings, CLUSTER_KEYS, Edits, Fixture, INSTALL_KEYS, Matrix, Setup, Transition};
use crate::input::{Files, Request, documents, typography};
use crate::operator::Release;
use crate::path;
use crate::source::{Diagnostic, Span};
use crate::value::Map;

/// The only format so far. A suite that names none has this one.
const FORMAT_VERSION: usize = 1;

/// What a suite inherits.
pub struct Defaults {
    pub request: Request,
    /// Replaces the suite's `operatorVersion`, but not that of a case or a step.
    pub forced_release: Option<&'static Release>,
}

pub struct Suite {
    pub name: String,
    pub file: PathBuf,
    pub warnings: Vec<Diagnostic>,
    pub(super) invariants: Vec<Assertion>,
    pub(super) cases: Vec<Case>,
}

/// One entry of `tests`, for one combination of its matrix and one operator release.
pub(super) struct Case {
    pub name: String,
    pub span: Span,
    pub setup: Setup,
    pub asserts: Vec<Assertion>,
    pub steps: Vec<CaseStep>,
    pub fuzz: Option<Fuzz>,
}

pub(super) struct CaseStep {
    pub name: Option<String>,
    pub span: Span,
    pub transition: Transition,
    pub may_fail: Vec<InstanceGlobs>,
    pub asserts: Vec<Assertion>,
}

/// The suites in a file, of which each document is one.
pub fn read(files: &Arc<dyn Files>, file: &Path, defaults: &Defaults) -> Result<Vec<Suite>, Diagnostic> {
    let source = files.text(file)?;
    let mut suites = Vec::new();
    for document in documents(&source, &defaults.request.options.limits) {
        let (span, value) = document?;
        if !value.is_nil() {
            suites.push(Suite::read(&Node::root(value, span, file, Arc::clone(files)), file, defaults)?);
        }
    }
    let first = suites.first_mut().ok_or_else(|| without_tests(&source.whole().first_line()))?;
    first.warnings.extend(typography::warnings(&source));
    Ok(suites)
}

fn without_tests(span: &Span) -> Diagnostic {
    Diagnostic::error("this suite has no tests").at(span).help("list cases under `tests`, each with `it` and `asserts`")
}

fn allow_setup_and(node: &Node, own_keys: &[&str]) -> Read<()> {
    node.allow(&[own_keys, INSTALL_KEYS, CLUSTER_KEYS, Edits::KEYS, &["operatorVersion", "matrix"]])
}

impl Suite {
    fn read(document: &Node, file: &Path, defaults: &Defaults) -> Read<Self> {
        let root = checked_root(document)?;
        let tests = root.get("tests").unwrap_or_else(|| root.with_value(Default::default()));
        let mut suite = Self {
            name: root.optional("suite", Node::text)?.unwrap_or_else(|| root.files().shown(file)),
            file: file.to_owned(),
            warnings: Vec::new(),
            invariants: root.each("invariants", Assertion::read_invariant)?,
            cases: Vec::new(),
        };
        let shared = root.with_value(root.value().without_at(&path!["tests"]));
        for test in tests.items() {
            suite.add_cases(&shared, &test, defaults)?;
        }
        if suite.cases.is_empty() { Err(without_tests(&tests.span())) } else { Ok(suite) }
    }

    /// Those whose name holds one of `filters`, or all if there are none.
    pub(super) fn cases_named<'a>(&'a self, filters: &'a [String]) -> impl Iterator<Item = &'a Case> {
        self.cases.iter().filter(|case| filters.is_empty() || filters.iter().any(|text| case.name.contains(text)))
    }

    fn add_cases(&mut self, shared: &Node, test: &Node, defaults: &Defaults) -> Read<()> {
        allow_setup_and(test, &["it", "asserts", "steps", "fuzz"])?;
        let matrix = Matrix::read(shared, test)?;
        self.warnings.extend(matrix.unused([shared, test]));
        for bindings in matrix.combinations()? {
            let [shared, filled] = [shared, test].map(|node| node.with_value(bindings.fill(node.value())));
            let mut setup = Setup::new(defaults.request.clone());
            setup.overlay(&shared)?;
            setup.overlay(&filled)?;
            let releases = releases(&shared, &filled, defaults)?;
            for &release in &releases {
                setup.request.options.release = release;
                let name = case_name(test, &bindings, (releases.len() > 1).then_some(release))?;
                let case = Case::read(&filled, name, setup.clone())?;
                if self.invariants.is_empty() && case.assertions().next().is_none() {
                    return Err(test.required("it")?.error("this case asserts nothing").help("add `asserts`"));
                }
                self.cases.push(case);
            }
        }
        Ok(())
    }
}

/// The document without its `x-` keys, which are there to hold YAML anchors.
fn checked_root(document: &Node) -> Read<Node> {
    if let Some((path, first, second)) = document.place().outline().duplicate_keys().into_iter().next() {
        let error = Diagnostic::error(format!("`{}` is given twice, so one would be lost", path.undotted()));
        return Err(error.at(&second).related(first, "first here"));
    }
    if let Some(version) = document.get("version").filter(|version| version.count().ok() != Some(FORMAT_VERSION)) {
        let error = version.error(format!("this fanout reads suites of version {FORMAT_VERSION} only"));
        return Err(error.help("upgrade fanout"));
    }
    let mapping = document.mapping()?;
    let ours = mapping.entries().iter().filter(|(key, _)| !key.starts_with(b"x-"));
    let root = document.with_value(ours.cloned().collect::<Map>().into());
    allow_setup_and(&root, &["version", "suite", "invariants", "tests"])?;
    Ok(root)
}

fn releases(suite: &Node, case: &Node, defaults: &Defaults) -> Read<Vec<&'static Release>> {
    let (of_suite, of_case) =
        (suite.each("operatorVersion", setup::release)?, case.each("operatorVersion", setup::release)?);
    let choices = [of_case, defaults.forced_release.into_iter().collect(), of_suite];
    let first_given = choices.into_iter().find(|releases| !releases.is_empty());
    Ok(first_given.unwrap_or_else(|| vec![defaults.request.options.release]))
}

/// `it`, and in brackets whatever else tells the case from its siblings.
fn case_name(test: &Node, bindings: &Bindings, release: Option<&Release>) -> Read<String> {
    let it = test.required("it")?.text()?;
    let release = release.map(|release| format!("operator {}", release.name));
    let details: Vec<_> = bindings.missing_from(&it).chain(release).collect();
    let name = bindings.fill_text(&it);
    Ok(if details.is_empty() { name } else { format!("{name} [{}]", details.join(", ")) })
}

impl Case {
    fn read(node: &Node, name: String, setup: Setup) -> Read<Self> {
        let it = node.required("it")?;
        if setup.request.paths.is_empty() {
            return Err(it.error("this case has nothing to install").help("give the suite a `chart` or `paths`"));
        }
        let mut request = setup.request.clone();
        let steps = node.each("steps", |step| CaseStep::read(step, &mut request))?;
        let asserts = node.each("asserts", Assertion::read_initial)?;
        let case = Self { name, span: it.span(), asserts, setup, steps, fuzz: node.optional("fuzz", Fuzz::read)? };
        match case.parts_that_need_an_operator().into_iter().next() {
            Some(part) if case.setup.is_install_only => {
                let error = Diagnostic::error(format!("`{}` needs the operator, and none runs here", part.text()));
                Err(error.at(&part).help("give this case `installOnly: false`"))
            }
            _ => Ok(case),
        }
    }

    /// The keys that would check nothing under `installOnly`.
    fn parts_that_need_an_operator(&self) -> Vec<Span> {
        let assertions = self.assertions().filter(|assertion| assertion.needs_an_operator());
        assertions
            .map(|assertion| &assertion.head.span)
            .chain(self.fuzz.iter().map(|fuzz| &fuzz.span))
            .cloned()
            .collect()
    }

    pub fn assertions(&self) -> impl Iterator<Item = &Assertion> {
        self.asserts.iter().chain(self.steps.iter().flat_map(|step| &step.asserts))
    }

    /// The files and folders that it reads.
    pub fn inputs(&self) -> impl Iterator<Item = &PathBuf> {
        let upgrades = self.steps.iter().filter_map(|step| step.transition.upgrade.as_ref());
        let edits = self.steps.iter().map(|step| &step.transition.edits).chain([&self.setup.edits]);
        let applied = edits.flat_map(|edits| &edits.apply).filter_map(Fixture::file);
        let named = upgrades.chain([&self.setup.request]).flat_map(|request| {
            [&request.paths, &request.values, &request.snapshots, &request.schemas].into_iter().flatten()
        });
        named.chain(applied)
    }
}

impl CaseStep {
    /// `request` is that of the step before, and becomes this one's.
    fn read(node: &Node, request: &mut Request) -> Read<Self> {
        node.allow(&[&["name", "asserts", "operatorVersion", "mayFail"], INSTALL_KEYS, Edits::KEYS])?;
        Ok(Self {
            name: node.optional("name", Node::text)?,
            span: node.span(),
            transition: Transition::read(node, request)?,
            may_fail: setup::may_fail(node)?,
            asserts: node.each("asserts", Assertion::read)?,
        })
    }
}
