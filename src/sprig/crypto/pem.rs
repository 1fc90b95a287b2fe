//! PEM blocks. Go's reader allows surrounding text, headers, indentation and lines of any width, unlike the crate's.

use x509_cert::der::pem::{LineEnding, encode_string};

use crate::sprig::encoding::base::decode_base64;

pub struct PemBlock {
    pub label: String,
    pub der: Vec<u8>,
}

impl PemBlock {
    pub fn new(label: &str, der: &[u8]) -> Self {
        Self { label: label.into(), der: der.into() }
    }

    /// The first well-formed block.
    pub fn find(text: &[u8]) -> Option<Self> {
        let mut open = None;
        let mut body = Vec::new();
        for line in String::from_utf8_lossy(text).lines().map(str::trim_ascii_end) {
            let label_after = |marker| line.strip_prefix(marker)?.strip_suffix("-----");
            if let Some(label) = label_after("-----BEGIN ") {
                open = Some(label);
                body.clear();
            } else if let Some(label) = label_after("-----END ") {
                if open.take() == Some(label)
                    && let Ok(der) = decode_base64(&body)
                {
                    return Some(Self { label: label.into(), der });
                }
            } else if !body.is_empty() || !line.contains(':') {
                body.extend(line.bytes().filter(|byte| !byte.is_ascii_whitespace()));
            }
        }
        None
    }

    pub fn to_text(&self) -> Result<String, String> {
        encode_string(&self.label, LineEnding::LF, &self.der).map_err(|error| error.to_string())
    }
}
