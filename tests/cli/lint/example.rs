//! The small extension that the examples of the rules, and many tests, change a part of.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::{Case, Run};

const API_VERSION: &str = "templates.v2.stakater.com/v2alpha1";

/// The first lines of a ConfigMap, up to its `data:`.
pub const CONFIG_MAP: &str = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: settings\ndata:\n";

/// A Template called `example`, an instance of it, and other files.
#[derive(Clone)]
pub struct Example {
    gotemplate: String,
    template: Value,
    instance: Value,
    files: BTreeMap<String, String>,
    command: Option<String>,
}

impl Default for Example {
    fn default() -> Self {
        let list = |name: &str, api_version: &str, kind: &str| json!({"name": name, "valueFrom": {"objectFieldRef": {"apiVersion": api_version, "kind": kind, "jsonPath": ".items"}}});
        Self {
            gotemplate: CONFIG_MAP.replace("\ndata:", ""),
            template: json!({
                "sync": {"mode": "revert"},
                "parameters": [{"name": "name", "required": true}, {"name": "tenants"}, {"name": "namespaces"}],
            }),
            instance: json!({
                "templateRef": {"name": "example", "namespace": "default"},
                "parameters": [
                    {"name": "name", "value": "web"},
                    list("tenants", "tenantoperator.stakater.com/v1beta3", "Tenant"),
                    list("namespaces", "v1", "Namespace"),
                ],
            }),
            files: BTreeMap::new(),
            command: None,
        }
    }
}

impl Example {
    /// With this template, whose first line is line 6 of `example.yaml`.
    pub fn of(gotemplate: &str) -> Self {
        Self { gotemplate: gotemplate.into(), ..Self::default() }
    }

    /// Replaces top-level keys of the Template's `spec`.
    pub fn template(mut self, yaml: &str) -> Self {
        replace_keys(&mut self.template, yaml);
        self
    }

    /// Replaces top-level keys of the instance's `spec`.
    pub fn instance(mut self, yaml: &str) -> Self {
        replace_keys(&mut self.instance, yaml);
        self
    }

    /// `cluster.yaml` is the snapshot, and any other file is input.
    pub fn file(mut self, path: &str, text: &str) -> Self {
        self.files.insert(path.into(), text.into());
        self
    }

    /// With the fenced blocks of a part of a rule's text.
    pub fn with_blocks(self, markdown: &str) -> Self {
        markdown.split("```").skip(1).step_by(2).fold(self, |example, block| {
            let (language, body) = block.split_once('\n').unwrap();
            match (language, body.split_once('\n').unwrap()) {
                ("gotemplate", _) => Self { gotemplate: body.into(), ..example },
                ("sh", (command, _)) => Self { command: command.strip_prefix("fanout ").map(Into::into), ..example },
                ("yaml", ("# Template spec", yaml)) => example.template(yaml),
                ("yaml", ("# TemplateInstance spec", yaml)) => example.instance(yaml),
                ("yaml", (heading, text)) => example.file(heading.strip_prefix("# ").unwrap(), text),
                _ => panic!("unknown block: {block}"),
            }
        })
    }

    pub fn case(&self) -> Case {
        let text: String = self.gotemplate.lines().map(|line| format!("    {line}\n")).collect();
        let rest: String =
            self.template.as_object().unwrap().iter().map(|(key, value)| format!("  {key}: {value}\n")).collect();
        let head = |kind| format!("apiVersion: {API_VERSION}\nkind: {kind}\nmetadata: {{name: example}}\nspec:");
        let (template, instance) = (head("Template"), head("TemplateInstance"));
        let case = Case::empty();
        case.write(
            "example.yaml",
            format!("{template}\n  gotemplate: |\n{text}{rest}---\n{instance} {}\n", self.instance),
        );
        self.files.iter().for_each(|(path, text)| case.write(path, text));
        case
    }

    /// Runs `lint -o json` with further flags.
    pub fn lint(&self, flags: &str) -> Run {
        let snapshot = if self.files.contains_key("cluster.yaml") { " -s cluster.yaml" } else { "" };
        let command = self.command.clone().unwrap_or_else(|| format!("lint .{snapshot}"));
        self.case().run(&format!("{command} -o json {flags}"))
    }
}

fn replace_keys(spec: &mut Value, yaml: &str) {
    let keys: serde_json::Map<String, Value> = serde_yaml::from_str(yaml).unwrap();
    spec.as_object_mut().unwrap().extend(keys);
}
