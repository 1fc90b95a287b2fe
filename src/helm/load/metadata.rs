//! `Chart.yaml`, and the `requirements.yaml` in which a v1 chart lists its dependencies.

use super::decode::{YamlField, read_document};
use crate::limits::Limits;
use crate::source::{Diagnostic, Span};
use crate::sprig::semver::{Constraints, Version};
use crate::value::{FieldPath, Value};
use crate::yaml;

#[derive(Clone, Debug)]
pub struct Metadata {
    pub document: Span,
    pub api_version: String,
    pub name: String,
    pub version: String,
    pub app_version: String,
    pub kube_version: String,
    pub chart_type: String,
    pub description: String,
    pub home: String,
    pub icon: String,
    pub condition: String,
    pub tags: String,
    pub is_deprecated: bool,
    pub sources: Option<Vec<String>>,
    pub keywords: Option<Vec<String>>,
    pub maintainers: Option<Vec<Maintainer>>,
    pub annotations: Option<Vec<(String, String)>>,
    /// Helm looks at no condition in or below a chart that has no such list, so absent is not the same as empty.
    pub dependencies: Option<Vec<Dependency>>,
}

#[derive(Clone, Debug)]
pub struct Maintainer {
    pub name: String,
    pub email: String,
    pub url: String,
}

#[derive(Clone, Debug)]
pub struct Dependency {
    pub name: String,
    pub alias: String,
    pub version: String,
    pub repository: String,
    pub condition: String,
    pub tags: Option<Vec<String>>,
    pub imports: Vec<Import>,
    document: Span,
    path: FieldPath,
}

/// One entry of `import-values`, as dotted paths. A `parent` of `.` is the top of the values.
#[derive(Clone, Debug)]
pub struct Import {
    pub child: String,
    pub parent: String,
}

impl Metadata {
    pub fn read(document: &Span, requirements: Option<&Span>, limits: &Limits) -> Result<Self, Diagnostic> {
        let value = read_document(document, limits)?;
        let top = YamlField::top(document, &value)?;
        let api_version = top.get("apiVersion").text()?;
        let mut metadata = Self {
            document: document.clone(),
            api_version: if api_version.is_empty() { "v1".into() } else { api_version },
            name: top.get("name").line()?,
            version: top.get("version").text()?,
            app_version: top.get("appVersion").line()?,
            kube_version: top.get("kubeVersion").line()?,
            chart_type: top.get("type").text()?,
            description: top.get("description").line()?,
            home: top.get("home").line()?,
            icon: top.get("icon").line()?,
            condition: top.get("condition").line()?,
            tags: top.get("tags").line()?,
            is_deprecated: top.get("deprecated").flag()?,
            sources: top.get("sources").list(YamlField::line)?,
            keywords: top.get("keywords").list(YamlField::line)?,
            maintainers: top.get("maintainers").list(Maintainer::read)?,
            annotations: top.get("annotations").texts_by_key()?,
            dependencies: top.get("dependencies").list(Dependency::read)?,
        };
        if let Some(document) = requirements {
            let value = read_document(document, limits)?;
            let top = YamlField::top(document, &value)?;
            metadata.dependencies = top.get("dependencies").list(Dependency::read)?.or(metadata.dependencies);
        }
        metadata.check_identity(&top)?;
        metadata.check_dependencies()?;
        Ok(metadata)
    }

    pub fn is_library(&self) -> bool {
        self.chart_type == "library"
    }

    pub fn span_of(&self, key: &str) -> Span {
        yaml::locate(&self.document, &[key.into()]).value.first_line()
    }

    fn check_identity(&self, top: &YamlField) -> Result<(), Diagnostic> {
        let (key, problem, help) = if self.name.is_empty() {
            ("name", "is required".into(), "add a line such as `name: my-chart`")
        } else if self.name.contains('/') {
            ("name", format!("{:?} is invalid", self.name), "leave out the slash")
        } else if self.version.is_empty() {
            ("version", "is required".into(), "add a line such as `version: 0.1.0`")
        } else if Version::parse(&self.version).is_err() {
            ("version", format!("{:?} is invalid", self.version), "write a semantic version, such as `1.2.3`")
        } else if !matches!(self.chart_type.as_str(), "" | "application" | "library") {
            ("type", "must be application or library".into(), "leave it out for an ordinary chart")
        } else {
            return Ok(());
        };
        Err(top.get(key).error(format!("chart.metadata.{key} {problem}")).help(help))
    }

    fn check_dependencies(&self) -> Result<(), Diagnostic> {
        let mut names = std::collections::BTreeSet::new();
        let Some(repeated) = self.dependencies.iter().flatten().find(|entry| !names.insert(entry.local_name())) else {
            return Ok(());
        };
        Err(Diagnostic::error(format!("more than one dependency with name or alias {:?}", repeated.local_name()))
            .at(&repeated.span())
            .help("give each an `alias` of its own"))
    }
}

impl Maintainer {
    fn read(field: YamlField) -> Result<Self, Diagnostic> {
        let entry = field.present()?.mapping()?;
        Ok(Self { name: entry.get("name").line()?, email: entry.get("email").line()?, url: entry.get("url").line()? })
    }
}

impl Dependency {
    fn read(field: YamlField) -> Result<Self, Diagnostic> {
        let entry = field.present()?.mapping()?;
        let name = entry.get("name").line()?;
        let alias = entry.get("alias").text()?;
        if !alias.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"_-".contains(&byte)) {
            let message = format!("dependency {name:?} has disallowed characters in the alias");
            return Err(entry.get("alias").error(message).help("use only letters, digits, `_` and `-`"));
        }
        let imports = entry.get("import-values").list(Import::read)?;
        Ok(Self {
            name,
            alias,
            version: entry.get("version").line()?,
            repository: entry.get("repository").line()?,
            condition: entry.get("condition").line()?,
            tags: entry.get("tags").list(YamlField::line)?,
            imports: imports.into_iter().flatten().flatten().collect(),
            document: entry.document.clone(),
            path: entry.path,
        })
    }

    /// The name that the subchart has in its parent's values.
    pub fn local_name(&self) -> &str {
        if self.alias.is_empty() { &self.name } else { &self.alias }
    }

    pub fn is_met_by(&self, chart: &Metadata) -> bool {
        self.name == chart.name && satisfies(&chart.version, &self.version)
    }

    pub fn span(&self) -> Span {
        yaml::locate(&self.document, &self.path.child("name")).value.first_line()
    }
}

impl Import {
    /// Helm skips an entry that is neither a name nor a mapping.
    fn read(field: YamlField) -> Result<Option<Self>, Diagnostic> {
        Ok(match field.value {
            Value::Str(name) => Some(Self { child: format!("exports.{name}"), parent: ".".into() }),
            Value::Map(_) => Some(Self { child: field.get("child").text()?, parent: field.get("parent").text()? }),
            _ => None,
        })
    }
}

/// Whether a version is in a range. One that does not parse is in none, and nothing is in such a range.
pub fn satisfies(version: &str, range: &str) -> bool {
    matches!((Version::parse(version), Constraints::parse(range)), (Ok(version), Ok(range)) if range.allows(&version))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::source::Source;

    fn read(text: &str) -> Result<Metadata, Diagnostic> {
        Metadata::read(&Source::file("Chart.yaml", text).whole(), None, &Limits::default())
    }

    #[test]
    fn scalars_become_text_as_in_helm() {
        let chart = read("name: c\nversion: 1.0\nappversion: 1.10\ndescription: |\n  a\n  b\n").unwrap();
        assert_eq!(
            [chart.api_version, chart.version, chart.app_version, chart.description],
            ["v1", "1", "1.1", "a b "]
        );
    }

    #[test]
    fn faults_are_reported_at_their_line() {
        for (rest, line, message) in [
            ("version: one", 2, r#"chart.metadata.version "one" is invalid"#),
            ("version: 1.0.0\ntype: plugin", 3, "chart.metadata.type must be application or library"),
            ("version: 1.0.0\nkeywords: web", 3, "`keywords` must be a list, but is a string"),
            (
                "version: 1.0.0\ndependencies:\n- name: a\n- name: a",
                5,
                r#"more than one dependency with name or alias "a""#,
            ),
        ] {
            let error = read(&format!("name: c\n{rest}\n")).unwrap_err();
            assert_eq!((error.span().unwrap().line(), error.message.as_str()), (line, message));
        }
    }
}
