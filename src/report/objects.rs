//! Objects as a YAML stream or a JSON List.

use std::borrow::Borrow;
use std::io::{self, Write};

use rayon::prelude::*;

use crate::value::Value;
use crate::{json, yaml};

/// So many objects are turned into text by one thread at a time.
const BATCH: usize = 32;

/// So many batches are turned into text while as many more are written.
const BATCHES_AT_ONCE: usize = 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Yaml,
    Json,
}

/// A report as JSON: indented, with its keys in order, and safe for a terminal.
pub(super) fn json_document(report: &impl serde::Serialize) -> Vec<u8> {
    // Only a map whose keys are no strings can fail, and no report has one.
    Format::Json.single(&serde_json::to_value(report).unwrap_or_default().into())
}

impl Format {
    pub const fn extension(self) -> &'static str {
        match self {
            Self::Yaml => "yaml",
            Self::Json => "json",
        }
    }

    /// One object, as a file of its own.
    pub fn single(self, object: &Value) -> Vec<u8> {
        let mut bytes = Vec::new();
        match self {
            Self::Yaml => yaml::write(&mut bytes, object),
            Self::Json => {
                json::write_item(&mut bytes, object, 0);
                bytes.push(b'\n');
            }
        }
        bytes
    }
}

pub fn write(out: &mut dyn Write, objects: &[impl Borrow<Value> + Sync], format: Format) -> io::Result<()> {
    match format {
        Format::Yaml => in_batches(out, objects, |bytes, _, object| {
            bytes.extend(b"---\n");
            yaml::write(bytes, object);
        }),
        Format::Json => {
            out.write_all(b"{\n  \"apiVersion\": \"v1\",\n  \"kind\": \"List\",\n  \"items\": [")?;
            in_batches(out, objects, |bytes, index, object| {
                bytes.extend(if index == 0 { &b"\n    "[..] } else { b",\n    " });
                json::write_item(bytes, object, 2);
            })?;
            out.write_all(if objects.is_empty() { b"]\n}\n" } else { b"\n  ]\n}\n" })
        }
    }
}

fn in_batches<V: Borrow<Value> + Sync>(
    out: &mut dyn Write,
    objects: &[V],
    write: impl Fn(&mut Vec<u8>, usize, &Value) + Sync,
) -> io::Result<()> {
    let (mut filling, mut full) = (vec![Vec::new(); BATCHES_AT_ONCE], vec![Vec::new(); BATCHES_AT_ONCE]);
    let fill = |buffers: &mut [Vec<u8>], wave: usize, objects: &[V]| {
        buffers.par_iter_mut().zip(objects.par_chunks(BATCH)).enumerate().for_each(|(batch, (bytes, objects))| {
            let first = (wave * BATCHES_AT_ONCE + batch) * BATCH;
            objects.iter().zip(first..).for_each(|(object, index)| write(bytes, index, object.borrow()));
        });
    };
    let mut drain =
        |buffers: &mut [Vec<u8>]| buffers.iter_mut().try_for_each(|bytes| out.write_all(bytes).map(|()| bytes.clear()));
    for (wave, objects) in objects.chunks(BATCH * BATCHES_AT_ONCE).enumerate() {
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| fill(&mut filling, wave, objects));
            drain(&mut full)
        })?;
        std::mem::swap(&mut filling, &mut full);
    }
    drain(&mut full)
}
