//! Names for the new objects: the old ones where they will do, and none twice.

use rustc_hash::FxHashSet;

/// v2 writes an instance's name into a label.
const LONGEST: usize = 63;

#[derive(Default)]
pub struct Names {
    templates: FxHashSet<String>,
    /// With its namespace, which is empty for the children of a parent, as those may be in any.
    instances: FxHashSet<(String, String)>,
    /// The names among `instances`.
    anywhere: FxHashSet<String>,
    /// The old objects' names, which nothing but their own successors gets.
    old_templates: FxHashSet<String>,
    old_instances: FxHashSet<String>,
}

impl Names {
    pub fn reserving<'a>(templates: impl Iterator<Item = &'a str>, instances: impl Iterator<Item = &'a str>) -> Self {
        let old_templates = templates.map(str::to_owned).collect();
        Self { old_templates, old_instances: instances.map(str::to_owned).collect(), ..Self::default() }
    }

    /// `old` is the name of the Template that this one replaces, if any.
    pub fn template(&mut self, wanted: &str, old: Option<&str>) -> String {
        let is_free =
            |name: &String| !self.templates.contains(name) && (old == Some(name) || !self.old_templates.contains(name));
        let name = candidates(wanted).find(is_free).unwrap_or_default();
        self.templates.insert(name.clone());
        name
    }

    /// `namespace` is `None` for children. `old` is the name of the TemplateInstance that this one replaces, if any.
    pub fn instance(&mut self, wanted: &str, namespace: Option<&str>, old: Option<&str>) -> String {
        let is_taken_in = |namespace: &str, name: &String| self.instances.contains(&(namespace.into(), name.clone()));
        let is_free = |name: &String| {
            let is_taken = match namespace {
                Some(namespace) => is_taken_in(namespace, name) || is_taken_in("", name),
                None => self.anywhere.contains(name),
            };
            !is_taken && (old == Some(name) || !self.old_instances.contains(name))
        };
        let name = candidates(wanted).find(is_free).unwrap_or_default();
        self.instances.insert((namespace.unwrap_or_default().into(), name.clone()));
        self.anywhere.insert(name.clone());
        name
    }
}

/// `name`, `name-2` and so on, each cut to length.
fn candidates(wanted: &str) -> impl Iterator<Item = String> {
    let suffixes = std::iter::once(String::new()).chain((2..).map(|number| format!("-{number}")));
    suffixes.map(|suffix| {
        let stem = &wanted[..wanted.floor_char_boundary(LONGEST - suffix.len())];
        stem.trim_end_matches(['-', '.']).to_owned() + &suffix
    })
}

/// The words of `text` as one identifier, such as `secretProxyLogin`.
pub fn camel_case(text: &str) -> String {
    let words = text.split(|character: char| !character.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let cased = words.enumerate().map(|(index, word)| {
        let (first, rest) = word.split_at(1);
        (if index == 0 { first.to_ascii_lowercase() } else { first.to_ascii_uppercase() }) + rest
    });
    cased.collect()
}
