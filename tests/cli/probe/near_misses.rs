//! Sound idioms, on which a finding would be a false alarm.

use super::{Extension, NAMESPACES, TENANTS, child_instance, config_map, findings, for_each};
use crate::support::Case;

const NONE: [&str; 0] = [];

#[test]
fn careful_extensions_are_clean() {
    for (name, paths) in
        [("alerts", "ext.yaml"), ("network-policies", "ext.yaml"), ("quota-chart", "charts/quotas -n ops")]
    {
        let case = Case::new(&format!("probe/clean-{name}"));
        assert_eq!(findings(&case, paths), NONE, "{name}");
        assert_eq!(findings(&case, &format!("{paths} -s cluster.yaml")), NONE, "{name}");
    }
}

#[test]
fn values_that_are_safe_without_quote() {
    let data = r#"prefixed: of-{{ $it.metadata.name }}
        json: {{ get $notes "a" | toJson }}
        flags: {{ dict "on" true "off" nil "port" 1234 "name" $it.metadata.name | toJson | quote }}
        name-in-quotes: "{{ $it.metadata.name }}"
        {{- if regexMatch "^team-[a-z]+$" (get $notes "b") }}
        checked: {{ get $notes "b" }}
        {{- end }}
        block: |
          start{{ get $notes "c" | nindent 4 }}"#;
    assert_eq!(Extension::of_each(TENANTS, &data.replace("\n        ", "\n")).findings(), NONE);
}

#[test]
fn strings_that_are_meant_to_become_numbers_and_booleans() {
    let service = "apiVersion: v1\nkind: Service\nmetadata: {name: {{ .instance.name }}}\nspec:\n  ports:\n    - port: {{ .parameters.given }}\n";
    assert_eq!(Extension::with_child(r#"get $notes "port" | default "80""#, service).findings(), NONE);
    let custom = "apiVersion: a.io/v1\nkind: Switch\nmetadata: {name: {{ .instance.name }}}\nspec: {enabled: {{ .parameters.given }} }\n";
    assert_eq!(Extension::with_child(r#"get $notes "on" | default "false""#, custom).findings(), NONE);
}

#[test]
fn fields_that_the_server_always_serves() {
    let data = "uid: {{ $it.metadata.uid | quote }}\nborn: {{ $it.metadata.creationTimestamp | quote }}\nphase: {{ $it.status.phase }}\n\
                labels: {{ len $it.metadata.labels | quote }}";
    assert_eq!(Extension::of_each(NAMESPACES, data).findings(), NONE);
}

#[test]
fn the_phase_of_a_namespace_is_as_good_as_its_deletion_timestamp() {
    let account = "{{- if eq $it.status.phase `Active` }}\napiVersion: v1\nkind: ServiceAccount\n\
                   metadata: {name: robot, namespace: {{ quote $it.metadata.name }} }\n{{- end }}\n";
    assert_eq!(Extension::parent(&[("all", NAMESPACES)], &for_each(account)).findings(), NONE);
}

#[test]
fn a_fixed_namespace_is_not_held_up_by_the_list() {
    let data = "{{- range .parameters.all }}{{ if ne .metadata.name `tools` }}\nof-{{ .metadata.name }}: x\n{{- end }}{{ end }}";
    let template = config_map("index\n  namespace: tools", data);
    assert_eq!(Extension::parent(&[("all", NAMESPACES)], &template).findings(), NONE);
}

#[test]
fn an_instance_that_picks_its_one_tenant_from_a_list_serves_no_other() {
    let data = "{{- range .parameters.all }}{{ if eq .metadata.name `red` }}\n\
                repos: {{ dig `metadata` `annotations` `repos` `[]` . | mustFromJson | toJson | quote }}\n{{- end }}{{ end }}";
    assert_eq!(Extension::parent(&[("all", TENANTS)], &config_map("out", data)).findings(), NONE);
}

#[test]
fn every_cluster_has_a_namespace() {
    let names =
        "{{- $names := list }}{{ range .parameters.all }}{{ $names = append $names .metadata.name }}{{ end }}\n";
    let parent =
        Extension::parent(&[("all", NAMESPACES)], &(names.to_owned() + &child_instance("all", "join `,` $names")));
    let child = config_map("out", "names: {{ quote .parameters.given }}");
    let case = parent.template("child", &["given"], &child).case();
    case.write("cluster.yaml", "apiVersion: v1\nkind: Namespace\nmetadata: {name: red}\n");
    assert_eq!(findings(&case, "ext.yaml -s cluster.yaml"), NONE);
}

#[test]
fn an_older_release_tolerates_a_missing_key() {
    let case = Extension::of_each(TENANTS, "{{- if $it.metadata.labels }}\nlabelled: 'yes'\n{{- end }}").case();
    assert_eq!(findings(&case, "ext.yaml"), ["optional-key at {{- if $it.metadata.labels }}"]);
    assert_eq!(findings(&case, "ext.yaml --operator-version 0.0.7"), NONE);
}
