//! The lint rules that probing checks.

mod growth;
mod guards;
mod near_misses;
mod rules;
mod synthetic;

use serde_json::Value;

use crate::support::{Case, Run};

const TENANTS: &str = "{apiVersion: tenantoperator.stakater.com/v1beta3, kind: Tenant, jsonPath: .items}";
const NAMESPACES: &str = "{apiVersion: v1, kind: Namespace, jsonPath: .items}";

/// An extension in `ext.yaml`, built one template at a time.
#[derive(Default)]
struct Extension(String);

impl Extension {
    /// The Template and the instance `ops/parent`, with a parameter for each `objectFieldRef`.
    fn parent(reads: &[(&str, &str)], template: &str) -> Self {
        let names: Vec<_> = reads.iter().map(|(name, _)| *name).collect();
        let Self(mut text) = Self::default().template("parent", &names, template);
        text += "---\napiVersion: templates.v2.stakater.com/v2alpha1\nkind: TemplateInstance\n\
                 metadata: {name: parent, namespace: ops}\nspec:\n  templateRef: {name: parent, namespace: ops}\n  parameters:\n";
        for (name, reference) in reads {
            text += &format!("    - {{name: {name}, valueFrom: {{objectFieldRef: {reference}}}}}\n");
        }
        Self(text)
    }

    /// A parent that renders a ConfigMap for each object `$it` of a list, with these lines under `data`.
    fn of_each(list: &str, data: &str) -> Self {
        let config_map = config_map("of-{{ $it.metadata.name }}", data);
        Self::parent(&[("all", list)], &for_each(&config_map))
    }

    /// A parent that hands each Tenant's child the result of a pipeline, as the parameter `given`.
    fn with_child(pipeline: &str, child: &str) -> Self {
        let instance = child_instance("for-{{ $it.metadata.name }}", pipeline);
        Self::parent(&[("all", TENANTS)], &for_each(&instance)).template("child", &["given"], child)
    }

    fn template(mut self, name: &str, parameters: &[&str], template: &str) -> Self {
        let parameters: Vec<_> = parameters.iter().map(|name| format!("{{name: {name}}}")).collect();
        self.0 += &format!(
            "---\napiVersion: templates.v2.stakater.com/v2alpha1\nkind: Template\nmetadata: {{name: {name}, namespace: ops}}\n\
             spec:\n  sync: {{mode: revert}}\n  parameters: [{}]\n  gotemplate: |\n",
            parameters.join(", ")
        );
        self.0.extend(template.lines().map(|line| format!("    {line}\n")));
        self
    }

    fn case(&self) -> Case {
        let case = Case::empty();
        case.write("ext.yaml", &self.0);
        case
    }

    /// With no snapshot.
    fn findings(&self) -> Vec<String> {
        findings(&self.case(), "ext.yaml")
    }
}

/// `$notes` holds the annotations of `$it`.
fn for_each(document: &str) -> String {
    let start = r#"{{- range $it := .parameters.all }}{{ $notes := default dict (index $it.metadata "annotations") }}"#;
    format!("{start}\n---\n{document}{{{{- end }}}}\n")
}

fn config_map(name: &str, data: &str) -> String {
    let lines: String = data.lines().map(|line| format!("  {line}\n")).collect();
    format!("apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: {name}\ndata:\n  site: main\n{lines}")
}

fn child_instance(name: &str, pipeline: &str) -> String {
    format!(
        "apiVersion: templates.v2.stakater.com/v2alpha1\nkind: TemplateInstance\nmetadata:\n  name: {name}\nspec:\n  \
         templateRef: {{name: child, namespace: ops}}\n  parameters:\n    - name: given\n      value: {{{{ {pipeline} | quote }}}}\n"
    )
}

fn diagnostics(run: &Run) -> Vec<Value> {
    run.json()["diagnostics"].as_array().unwrap().clone()
}

/// Each finding that is no note, as its rule and the text of its line.
fn findings(case: &Case, arguments: &str) -> Vec<String> {
    let run = case.run(&format!("lint {arguments} -o json"));
    let found = diagnostics(&run);
    // An empty list says nothing unless probes ran.
    let probes = run.json()["probing"]["probes"].as_u64().unwrap_or_default();
    assert!(probes > 0 || found.iter().any(|finding| finding["severity"] != "note"), "no probe ran:\n{}", run.stdout);
    let described = found.iter().filter(|finding| finding["severity"] != "note").map(|finding| {
        let text = case.read(finding["file"].as_str().unwrap());
        let line = text.lines().nth(finding["line"].as_u64().unwrap() as usize - 1).unwrap();
        format!("{} at {}", finding["rule"].as_str().unwrap(), line.trim())
    });
    described.collect()
}
