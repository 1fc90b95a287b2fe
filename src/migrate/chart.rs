//! From `resources.helm` to `spec.helm`.

use super::Writer;
use super::body::Body;
use super::node::Node;
use super::usage::OldTemplate;
use crate::helm::{HelmVersion, UserValues};
use crate::operator::v1alpha1::{self, Chart, Meaning, Parsed, Piece};
use crate::path;
use crate::source::Diagnostic;
use crate::sprig::semver::Version;
use crate::text::shell_word;
use crate::value::Value;

/// Adds the values to `body`, and gives `spec.helm`.
pub fn convert(
    chart: &Chart,
    pull_secret: Option<&str>,
    old: &OldTemplate,
    body: &mut Body,
    writer: &mut Writer,
) -> Node {
    match values(old, writer) {
        Ok(values) if values.entries().is_empty() => {}
        Ok(values) => body.add_document(&values),
        Err(error) => writer.report(error.note("the chart's values are not migrated")),
    }
    let name = constant("name", chart.name, old, writer);
    let url = url(Chart::repository(&constant("repoUrl", chart.url, old, writer), &name), old, writer);
    let version = version(&constant("version", chart.version, old, writer), &url, &name, old, writer);
    let mut repository =
        Node::map([("url", url.as_str().into()), ("name", name.as_str().into()), ("version", version.as_str().into())]);
    if let Some(secret) = pull_secret {
        repository = repository.with("auth", Node::map([("secretRef", Node::map([("name", secret.into())]))]));
    }
    let helm = Node::map([
        ("version", "v3".into()),
        ("releaseName", chart.release_name.into()),
        ("chart", Node::map([("repository", repository)])),
    ]);
    match body.text() {
        text if text.is_empty() => helm,
        text => helm.with("valuesTemplate", text.as_str()),
    }
}

/// `values` under `setValues`, in which placeholders do not count and so are escaped.
fn values(old: &OldTemplate, writer: &Writer) -> Result<Value, Diagnostic> {
    let (written, document) = v1alpha1::values_of(old.object(), &writer.old.inputs().options.limits)?;
    let (mut all, mut set) = (UserValues::new(HelmVersion::V3), UserValues::new(HelmVersion::V3));
    all.add_map(&written, &document, path![]);
    v1alpha1::set_values(old.object(), &mut all)?;
    v1alpha1::set_values(old.object(), &mut set)?;
    let (mut values, set) = (Value::from(all.merged().clone()), Value::from(set.merged().clone()));
    set.walk(&mut |path, value| {
        if let Some(text) = value.as_str().filter(|text| text.contains("${")) {
            values = values.with_at(path, v1alpha1::escaped(text));
        }
    });
    Ok(values)
}

/// A field of the chart's address, in which v2 has no placeholders. Any parameter is replaced by its default.
fn constant(field: &str, text: &str, old: &OldTemplate, writer: &mut Writer) -> String {
    let pieces = match v1alpha1::parse(text) {
        Parsed::Typed(placeholder) => vec![Piece::Placeholder(placeholder)],
        Parsed::Joined(pieces) => pieces,
    };
    let fields = old.fields();
    let mut resolve = |piece: Piece| match piece {
        Piece::Text(text) => text.to_owned(),
        Piece::Placeholder(placeholder) => {
            let error = Diagnostic::error(format!("v2 has no parameters in a chart's address, and `{field}` has one"))
                .at(&old.object().span_of(&Chart::repository_at(field)))
                .note("the new Template has the parameter's default there, if it has one");
            writer.report(error.help("write one v2 Template for each value that instances give"));
            let declared =
                fields.parameter(placeholder.name).filter(|_| placeholder.meaning(&fields) == Meaning::Parameter);
            declared.map_or_else(|| placeholder.unresolved(), |parameter| parameter.default.to_owned())
        }
    };
    pieces.into_iter().map(&mut resolve).collect()
}

fn url(url: &str, old: &OldTemplate, writer: &mut Writer) -> String {
    if ["https://", "http://", "oci://"].iter().any(|scheme| url.starts_with(scheme)) {
        return url.to_owned();
    }
    let error = Diagnostic::error("v2 needs a `repoUrl` that starts with https://, http:// or oci://")
        .at(&old.object().span_of(&Chart::repository_at("repoUrl")))
        .note("the new Template has `https://` before it");
    writer.report(error.help("write the whole address, and migrate again"));
    format!("https://{url}")
}

/// In place of a range, the newest version on disk that it allows.
fn version(version: &str, url: &str, name: &str, old: &OldTemplate, writer: &mut Writer) -> String {
    let has_three_numbers = version.split(['-', '+']).next().is_some_and(|numbers| numbers.split('.').count() == 3);
    if has_three_numbers && Version::parse(version).is_ok() {
        return version.to_owned();
    }
    let on_disk = writer.old.inputs().charts.find(url, name, version);
    let pinned = on_disk.map_or_else(|_| "0.0.0".to_owned(), |chart| chart.version().to_owned());
    let found = if version.is_empty() { "none".to_owned() } else { format!("`{version}`") };
    let error = Diagnostic::error(format!("v2 needs an exact chart version, and this Template has {found}"))
        .at(&old.object().span_of(&Chart::repository_at("version")))
        .note(format!("the new Template has {pinned}"));
    writer.report(error.help("pin the version that runs today, and migrate again"));
    pinned
}

/// v2 reads the keys `username` and `password` of one Secret beside the Template.
pub fn pull_secret(chart: &Chart, old: &OldTemplate, writer: &mut Writer) -> Option<String> {
    let credentials = [("username", chart.username), ("password", chart.password)];
    let (field, first) = credentials.into_iter().find(|(_, reference)| !reference.is_nil())?;
    let text = |reference: &Value, key: &str| reference[key].as_str().unwrap_or_default().to_owned();
    let fits = |(key, reference): &(&str, &Value)| {
        text(reference, "key") == *key
            && reference["name"] == first["name"]
            && text(reference, "namespace") == writer.home
    };
    if credentials.iter().all(fits) {
        return Some(text(first, "name"));
    }
    let name = format!("{}-pull", old.object().name());
    let given = credentials.iter().filter(|(_, reference)| !reference.is_nil()).map(|(key, reference)| {
        format!(
            "`{key}` from {} of {}/{}",
            text(reference, "key"),
            text(reference, "namespace"),
            text(reference, "name")
        )
    });
    let warning =
        Diagnostic::warning(format!("v2 cannot pull the chart until there is a Secret {}/{name}", writer.home))
            .at(&old.object().span_of(&Chart::repository_at(field)))
            .note(format!("it needs {}", given.collect::<Vec<_>>().join(", and ")));
    let command = format!("kubectl create secret generic {} -n {}", shell_word(&name), shell_word(writer.home));
    writer
        .report(warning.help(format!("run `{command} --from-file=username --from-file=password` with two such files")));
    Some(name)
}
