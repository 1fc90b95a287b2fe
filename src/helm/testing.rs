//! Charts for tests.

use std::sync::Arc;

use flate2::Compression;
use flate2::write::GzEncoder;

use super::{Chart, Error, FileTree, Manifests, Release, UserValues, render};
use crate::gotemplate::Settings;
use crate::limits::Limits;
use crate::source::Source;

pub const CHART_YAML: &str = "apiVersion: v2\nname: c\nversion: 1.0.0\n";

/// A `.tgz` of these entries, whatever their names.
pub fn archive(entries: &[(&str, &[u8])]) -> Vec<u8> {
    let mut builder = tar::Builder::new(GzEncoder::new(Vec::new(), Compression::fast()));
    for (name, contents) in entries {
        let mut header = tar::Header::new_gnu();
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_size(contents.len() as u64);
        header.set_cksum();
        builder.append(&header, *contents).unwrap();
    }
    builder.into_inner().unwrap().finish().unwrap()
}

/// The chart `c` with these files, which may replace its `Chart.yaml`.
pub fn chart(files: &[(&str, &str)]) -> Arc<Chart> {
    let mut tree = FileTree::new("c");
    tree.add("Chart.yaml", CHART_YAML.as_bytes());
    files.iter().for_each(|(path, text)| tree.add(*path, text.as_bytes()));
    Chart::load(tree, &Limits::default()).unwrap()
}

/// Values from the file `mine.yaml`.
pub fn values(text: &str) -> UserValues {
    let mut values = UserValues::default();
    values.add_file(&Source::file("mine.yaml", text).whole(), &Limits::default()).unwrap();
    values
}

pub fn install(chart: &Arc<Chart>, values: &UserValues) -> Result<Manifests, Error> {
    render(chart, values, &Release { name: "r".into(), ..Release::default() }, &Settings::default())
}
