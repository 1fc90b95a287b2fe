//! Fixes, on inputs that a script case cannot hold. The others are in `testdata/cases/fix`.

use crate::support::Case;

/// `fix/number-stays-a-number`, whose Template prints a Tenant's name and a port that is a number for one Tenant.
fn doors() -> Case {
    Case::new("fix/number-stays-a-number")
}

#[test]
fn more_unsafe_fixes_than_trials_are_each_told_from_the_safe_ones() {
    const PAIRS: usize = 70;
    let case = doors();
    // YAML reads Go's notation for a list of one word as that list, and for two words as one item.
    let pair = |n| format!("      two{n}: {{{{ list 1 2 }}}}\n      one{n}: {{{{ list 1 }}}}\n");
    let last = "    {{- end }}\n";
    case.edit("ext.yaml", last, &((0..PAIRS).map(pair).collect::<String>() + last));

    let report = case.run("lint ext.yaml -s cluster.yaml --no-probe -o json").json();
    let unformatted = report["diagnostics"].as_array().unwrap().iter().filter(|it| it["rule"] == "unformatted-value");
    let verdicts: Vec<_> = unformatted.map(|it| it["fix"]["applicability"].as_str()).collect();
    assert_eq!(verdicts, [Some("unsafe"), Some("safe")].repeat(PAIRS));
}

#[test]
fn a_file_in_utf16_stays_in_utf16() {
    let case = doors();
    let saved = |text: &str| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    let text = case.read("ext.yaml");
    case.write("ext.yaml", saved(&text));

    case.run("lint ext.yaml -s cluster.yaml --fix").exits(0);
    let fixed = text.replace("tenant: {{ $t.metadata.name }}", "tenant: {{ $t.metadata.name | quote }}");
    assert_eq!(std::fs::read(case.path("ext.yaml")).unwrap(), saved(&fixed));
}

#[test]
fn a_read_only_file_is_left_alone() {
    let case = doors();
    let (text, path) = (case.read("ext.yaml"), case.path("ext.yaml"));
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(&path, permissions).unwrap();

    case.run("lint ext.yaml -s cluster.yaml --fix").exits(2).has("ext.yaml has fixes, and is read-only");
    assert_eq!(case.read("ext.yaml"), text);
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link() {
    let case = doors();
    std::os::unix::fs::symlink("ext.yaml", case.path("link.yaml")).unwrap();

    case.run("lint link.yaml -s cluster.yaml --fix").exits(0);
    assert!(case.path("link.yaml").is_symlink());
    assert!(case.read("ext.yaml").contains("| quote"));
}
