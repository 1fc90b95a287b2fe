//! Objects as a YAML stream or a JSON List.

use std::io::{self, Write};

use rayon::prelude::*;

use crate::value::Value;
use crate::{json, yaml};

/// So many objects are turned into text by one thread at a time.
const BATCH: usize = 128;

/// So many batches are held in memory before they are written.
const BATCHES_AT_ONCE: usize = 32;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Yaml,
    Json,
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

pub fn write(out: &mut dyn Write, objects: &[Value], format: Format) -> io::Result<()> {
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

fn in_batches(
    out: &mut dyn Write,
    objects: &[Value],
    write: impl Fn(&mut Vec<u8>, usize, &Value) + Sync,
) -> io::Result<()> {
    let mut buffers = vec![Vec::new(); BATCHES_AT_ONCE];
    for (wave, objects) in objects.chunks(BATCH * BATCHES_AT_ONCE).enumerate() {
        buffers.par_iter_mut().zip(objects.par_chunks(BATCH)).enumerate().for_each(|(batch, (bytes, objects))| {
            let first = (wave * BATCHES_AT_ONCE + batch) * BATCH;
            objects.iter().zip(first..).for_each(|(object, index)| write(bytes, index, object));
        });
        for bytes in &mut buffers {
            out.write_all(bytes)?;
            bytes.clear();
        }
    }
    Ok(())
}
