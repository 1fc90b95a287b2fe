//! Faults that show only once the right objects have been grown, mostly with no snapshot at all.

use super::{Extension, NAMESPACES, TENANTS, child_instance, config_map, findings, for_each};
use crate::support::Case;

const BARE_NAME: &str = "name: {{ $it.metadata.name }}";

#[test]
fn finds_the_way_through_each_kind_of_opt_in() {
    for condition in [
        r#"hasKey $notes "a.io/on""#,
        r#"eq (get $notes "a.io/on") "true""#,
        r#"eq (get $notes "a.io/on" | default "false" | lower) "yes""#,
        r#"has (get $notes "tier") (list "gold" "silver")"#,
        r#"hasKey (dict "gold" 1) (get $notes "tier")"#,
        r#"hasPrefix "https://" (get $notes "url")"#,
        r#"regexMatch "^[0-9]+Gi$" (get $notes "size")"#,
        r#"gt (get $notes "count" | int) 0"#,
        r#"get $notes "list" | default "[]" | fromJson"#,
        r#"dig "spec" "namespaces" "sandboxes" "enabled" false $it"#,
        r#"and (not (hasKey $notes "skip")) (eq (get $notes "a") "1") (eq (get $notes "b") "2")"#,
    ] {
        let found =
            Extension::of_each(TENANTS, &format!("{{{{- if {condition} }}}}\n{BARE_NAME}\n{{{{- end }}}}")).findings();
        assert!(found.contains(&format!("unquoted-value at {BARE_NAME}")), "{condition}: {found:?}");
    }
}

#[test]
fn probes_every_arm_of_a_choice() {
    let data = "{{- if eq (get $notes `mode`) `a` }}\na: {{ $it.metadata.name }}\n\
                {{- else if eq (get $notes `mode`) `b` }}\nb: {{ $it.metadata.name }}\n\
                {{- else }}\nc: {{ $it.metadata.name }}\n{{- end }}";
    let expected = ["a", "b", "c"].map(|key| format!("unquoted-value at {key}: {{{{ $it.metadata.name }}}}"));
    assert_eq!(Extension::of_each(TENANTS, data).findings(), expected);
}

#[test]
fn a_namespace_named_1234_breaks_a_fan_out_over_labelled_namespaces() {
    let template = "{{- if and (index $it.metadata.labels `squad`) (not (hasKey $it.metadata `deletionTimestamp`)) }}\n\
                    apiVersion: v1\nkind: ServiceAccount\nmetadata:\n  name: robot\n  namespace: {{ $it.metadata.name }}\n{{- end }}\n";
    let case = Extension::parent(&[("all", NAMESPACES)], &for_each(template)).case();
    assert_eq!(findings(&case, "ext.yaml"), ["unquoted-value at namespace: {{ $it.metadata.name }}"]);
    case.run("lint ext.yaml").has("a Namespace named `1234`");
}

#[test]
fn follows_a_value_through_json_into_the_child() {
    let data = "{{- range $i, $group := mustFromJson .parameters.given }}\ng{{ $i }}: {{ $group }}\n{{- end }}";
    let child = config_map("{{ .instance.name }}", data);
    let expected = ["unquoted-value at g{{ $i }}: {{ $group }}"];
    assert_eq!(
        Extension::with_child("dig `spec` `accessControl` `owners` `groups` list $it | toJson", &child).findings(),
        expected
    );
    assert_eq!(Extension::with_child("get $notes `groups` | default `[]`", &child).findings(), expected);
}

#[test]
fn follows_a_mapping_through_json_into_the_child() {
    let data = "desc: {{ (mustFromJson .parameters.given).desc | quote }}";
    let extension =
        Extension::with_child("index $it `spec` | default dict | toJson", &config_map("{{ .instance.name }}", data));
    assert_eq!(extension.findings(), [format!("optional-key at {data}")]);
}

#[test]
fn finds_each_action_although_the_first_breaks_the_document() {
    let lines = [r#"a: "{{ get $notes `a` }}""#, "b: '{{ get $notes `a` | toJson }}'", "c: x-{{ get $notes `a` }}"];
    let expected = lines.map(|line| format!("unquoted-value at {line}"));
    assert_eq!(Extension::of_each(TENANTS, &lines.join("\n")).findings(), expected);
}

#[test]
fn gives_a_mapping_entries_to_range_over() {
    let data = "{{- range $key, $value := $notes }}{{ if hasPrefix `copy-` $key }}\n{{ $key }}: {{ $value }}\n{{- end }}{{ end }}";
    assert_eq!(Extension::of_each(TENANTS, data).findings(), ["unquoted-value at {{ $key }}: {{ $value }}"]);
}

#[test]
fn a_field_read_of_a_key_that_is_seldom_or_never_there() {
    for line in ["{{- if not $it.metadata.deletionTimestamp }}{{ end }}", "{{- if $it.metadata.lables }}{{ end }}"] {
        assert_eq!(Extension::of_each(NAMESPACES, line).findings(), [format!("optional-key at {line}")]);
    }
}

#[test]
fn a_null_is_tried_where_the_crd_stores_one() {
    let line = "size: {{ dig `spec` `disk` `size` `1` $it | quote }}";
    let case = Extension::of_each("{apiVersion: a.io/v1, kind: Team, jsonPath: .items}", line).case();
    let crd = |is_nullable| {
        let disk = format!("{{type: object, nullable: {is_nullable}, properties: {{size: {{type: string}}}}}}");
        let schema =
            format!("{{type: object, properties: {{spec: {{type: object, properties: {{disk: {disk} }} }} }} }}");
        format!(
            "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {{name: teams.a.io}}\n\
             spec:\n  group: a.io\n  scope: Cluster\n  names: {{kind: Team, plural: teams}}\n  \
             versions: [{{name: v1, served: true, storage: true, schema: {{openAPIV3Schema: {schema} }} }}]\n"
        )
    };
    case.write("crd.yaml", crd(true));
    assert_eq!(findings(&case, "ext.yaml --schemas crd.yaml --allow long-name"), [format!("optional-key at {line}")]);
    case.write("crd.yaml", crd(false));
    assert!(findings(&case, "ext.yaml --schemas crd.yaml --allow long-name").is_empty());
}

#[test]
fn learns_the_shape_of_a_kind_with_no_schema_from_the_template() {
    let line = "{{- range $it.spec.members }}{{ if .lead }}{{ end }}{{ end }}";
    let case = Extension::of_each("{apiVersion: a.io/v1, kind: Team, jsonPath: .items}", line).case();
    case.run("lint ext.yaml -o json").has("a Team with no `spec.members[0].lead`").has("`--schemas`");
}

#[test]
fn supplies_what_a_child_reads_through_a_namespace_selector() {
    let accounts = "{apiVersion: v1, kind: ServiceAccount, jsonPath: .items, namespaceSelector: {matchLabels: {team: {{ quote $it.metadata.name }} }}}";
    let instance = child_instance("for-{{ $it.metadata.name }}", "0")
        .replace("value: {{ 0 | quote }}", &format!("valueFrom: {{objectFieldRef: {accounts} }}"));
    let data = "{{- range .parameters.given }}\nlabels: {{ toJson .metadata.labels | quote }}\nname: {{ .metadata.name }}\n{{- end }}";
    let extension = Extension::parent(&[("all", TENANTS)], &for_each(&instance));
    let found = extension.template("child", &["given"], &config_map("{{ .instance.name }}", data)).findings();
    assert_eq!(
        found,
        [
            "optional-key at labels: {{ toJson .metadata.labels | quote }}",
            "unquoted-value at name: {{ .metadata.name }}"
        ]
    );
}

/// Each Tenant's child gets the names of its Namespaces, joined.
fn joined_namespaces(label: &str) -> Case {
    let index = format!(
        "{{{{- $owned := dict }}}}{{{{ range .parameters.namespaces }}}}{{{{ $owner := get .metadata.labels `{label}` }}}}\n\
         {{{{- $_ := set $owned $owner (append (get $owned $owner | default list) .metadata.name) }}}}{{{{ end }}}}\n"
    );
    let instance =
        child_instance("for-{{ $it.metadata.name }}", "get $owned $it.metadata.name | default list | join `,`");
    let parent = Extension::parent(&[("all", TENANTS), ("namespaces", NAMESPACES)], &(index + &for_each(&instance)));
    parent
        .template("child", &["given"], &config_map("{{ .instance.name }}", "all: {{ quote .parameters.given }}"))
        .case()
}

#[test]
fn relates_namespaces_to_their_tenant_by_any_label() {
    for label in ["stakater.com/tenant", "a.io/owner"] {
        let found = findings(&joined_namespaces(label), "ext.yaml");
        assert!(matches!(&found[..], [only] if only.starts_with("empty-parameter")), "{label}: {found:?}");
    }
}

#[test]
fn honours_simulate_mto() {
    let case = joined_namespaces("stakater.com/tenant");
    case.write(
        "tenants.yaml",
        "apiVersion: tenantoperator.stakater.com/v1beta2\nkind: Tenant\nmetadata: {name: red}\n\
         spec: {quota: small, namespaces: {withTenantPrefix: [dev, prod]}}\n",
    );
    case.run("lint ext.yaml -s tenants.yaml --simulate-mto --counterexamples found").exits(0).has("empty-parameter");
    case.run("render ext.yaml -s found --simulate-mto").exits(1).has("no value or valueFrom is set");
}

#[test]
fn checks_the_schemas_of_what_synthetic_objects_render() {
    let child = "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: {{ .instance.name }} }\ndatta: {a: {{ quote .parameters.given }} }\n";
    let case = Extension::with_child("$it.metadata.name", child).case();
    assert_eq!(findings(&case, "ext.yaml"), ["unknown-field at datta: {a: {{ quote .parameters.given }} }"]);
    case.run("lint ext.yaml").exits(0);
}

#[test]
fn a_field_read_of_an_optional_source() {
    let case = Case::copy_of("examples/database-url");
    case.edit("examples/database-url/template.yaml", r#"index .config "host""#, ".config.host");
    case.write(
        "replica.yaml",
        "apiVersion: v1\nkind: ConfigMap\nmetadata: {name: database-replica, namespace: shop}\ndata: {host: replica}\n",
    );
    let template = "examples/database-url/template.yaml";
    for snapshot in ["", "-s examples/database-url/cluster.yaml -s replica.yaml"] {
        let run = case.run(&format!("lint {template} {snapshot} -o json")).exits(0);
        run.has("optional-key").has("the absence of ConfigMap shop/database-replica");
    }
}

#[test]
fn an_index_of_namespaces_has_no_key_for_a_new_tenant() {
    let case = joined_namespaces("stakater.com/tenant");
    case.edit(
        "ext.yaml",
        "get $owned $it.metadata.name | default list | join `,`",
        "index $owned $it.metadata.name | len",
    );
    case.run("lint ext.yaml").has("warning[optional-key]").has("a Tenant with no Namespace");
}

#[test]
fn grows_past_every_field_read_although_default_hides_an_empty_mapping() {
    let lines = [
        "{{- $labels := default dict $it.metadata.labels }}",
        "{{- $access := default dict $it.spec.accessControl }}",
        "{{- $owners := default dict $access.owners }}",
        "{{- $editors := default dict $access.editors }}",
        "{{- $_ := $owners.groups }}",
        "{{- $_ := $editors.groups }}",
    ];
    let data = format!("{{{{- $_ := get dict $it.metadata.name }}}}\n{}", lines.join("\n"));
    assert_eq!(Extension::of_each(TENANTS, &data).findings(), lines.map(|line| format!("optional-key at {line}")));
}

#[test]
fn finds_an_opt_in_that_the_child_reads_from_json() {
    let data = "{{- $tenant := mustFromJson .parameters.given }}\n\
                {{- if eq (dig `metadata` `annotations` `on` `` $tenant) `yes` }}\nname: {{ $tenant.metadata.name }}\n{{- end }}";
    let extension = Extension::with_child("toJson $it", &config_map("{{ .instance.name }}", data));
    assert_eq!(extension.findings(), ["unquoted-value at name: {{ $tenant.metadata.name }}"]);
}

#[test]
fn tries_each_type_of_json_until_the_child_accepts_one() {
    let data = "{{- $given := mustFromJson .parameters.given }}{{ if not (kindIs `map` $given) }}{{ fail `no object` }}{{ end }}\n\
                {{- range $given }}\nvalue: {{ . }}\n{{- end }}";
    let extension =
        Extension::with_child("get $notes `more` | default `{}`", &config_map("{{ .instance.name }}", data));
    assert_eq!(extension.findings(), ["unquoted-value at value: {{ . }}"]);
}
