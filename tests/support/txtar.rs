//! Go's txtar format: some text, then files, each under a line `-- path --`.

pub struct Archive<'a> {
    /// What stands before the first file.
    pub header: &'a str,
    /// The path and the contents of each file.
    pub files: Vec<(&'a str, String)>,
}

impl<'a> Archive<'a> {
    pub fn parse(text: &'a str) -> Self {
        let mut header_length = 0;
        let mut files: Vec<(&str, String)> = Vec::new();
        for line in text.split_inclusive('\n') {
            let path = line.strip_prefix("-- ").and_then(|rest| rest.strip_suffix(" --\n"));
            match (path, files.last_mut()) {
                (Some(path), _) => files.push((path, String::new())),
                (None, Some((_, contents))) => contents.push_str(line),
                (None, None) => header_length += line.len(),
            }
        }
        Self { header: &text[..header_length], files }
    }

    /// The lines of the header that are neither blank nor comments, each with its number.
    pub fn instructions(&self) -> impl Iterator<Item = (usize, &'a str)> + use<'a> {
        (1..).zip(self.header.lines()).filter(|(_, line)| !line.trim().is_empty() && !line.starts_with('#'))
    }
}
