//! Prints values of any shape into a bounded buffer.

use super::directive::Spec;
use crate::gotemplate::reflect::is_pointer;
use crate::gotemplate::unicode::runes;
use crate::value::{CollectionType, Element, List, Map, Native, Value};

/// Stands in for every address, which in Go differs from run to run.
const ADDRESS: u64 = 0xc0_0000_0000;

pub(super) struct Printer {
    output: Vec<u8>,
    capacity: usize,
    is_full: bool,
}

impl Printer {
    /// A printer that gives up rather than hold more than `capacity` bytes.
    pub(super) fn new(capacity: usize) -> Self {
        const USUAL_LENGTH: usize = 64;
        Self { output: Vec::with_capacity(USUAL_LENGTH), capacity, is_full: false }
    }

    pub(super) const fn is_full(&self) -> bool {
        self.is_full
    }

    pub(super) fn finish(self) -> Vec<u8> {
        self.output
    }

    /// Whether `bytes` more would fit. Once they have not, nothing more is printed.
    pub(super) fn has_room(&mut self, bytes: usize) -> bool {
        self.is_full |= bytes > self.capacity - self.output.len();
        !self.is_full
    }

    pub(super) fn write(&mut self, text: impl AsRef<[u8]>) {
        if self.has_room(text.as_ref().len()) {
            self.output.extend_from_slice(text.as_ref());
        }
    }

    fn repeat(&mut self, byte: u8, count: usize) {
        if self.has_room(count) {
            self.output.resize(self.output.len() + count, byte);
        }
    }

    /// Writes `text`, filled up to the width in characters.
    pub(super) fn pad(&mut self, text: impl AsRef<[u8]>, spec: Spec) {
        let filling = spec.width - runes(text.as_ref()).take(spec.width).count();
        if spec.left_aligned {
            self.write(text);
            self.repeat(b' ', filling);
        } else {
            self.repeat(if spec.zero_padded { b'0' } else { b' ' }, filling);
            self.write(text);
        }
    }

    pub(super) fn separated<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        separator: &str,
        mut print: impl FnMut(&mut Self, T),
    ) {
        for (index, item) in items.into_iter().enumerate() {
            if self.is_full {
                return;
            }
            if index > 0 {
                self.write(separator);
            }
            print(self, item);
        }
    }

    /// Prints a whole argument, to which a few rules apply that do not apply to its parts.
    pub(super) fn argument(&mut self, value: &Value, spec: Spec) {
        match (spec.verb, value) {
            ('v' | 'T', Value::Nil) => self.pad("<nil>", spec),
            ('T', _) => self.truncated(value.type_name().as_bytes(), spec),
            ('p', Value::List(list)) => self.address(list.is_nil(), spec),
            ('p', Value::Map(map)) => self.address(map.is_nil(), spec),
            ('p', _) if is_pointer(value) => self.address(false, spec),
            ('p' | 'w', _) | (_, Value::Nil) => self.bad_verb(value, spec),
            (_, Value::List(list)) if list.collection_type() == CollectionType::BYTES => {
                self.list(list, "[]byte", spec)
            }
            (_, Value::Native(native)) => self.native(value, native.as_ref(), spec, true),
            _ => self.part(value, spec),
        }
    }

    /// `type=value`, as Go's reports of mistakes show an argument.
    pub(super) fn with_type(&mut self, value: &Value, spec: Spec) {
        self.write(value.type_name().as_bytes());
        if !value.is_nil() {
            self.write("=");
            self.argument(value, spec);
        }
    }

    fn bad_verb(&mut self, value: &Value, spec: Spec) {
        self.write(format!("%!{}(", spec.verb));
        self.with_type(value, Spec { verb: 'v', uses_methods: false, ..spec });
        self.write(")");
    }

    fn part(&mut self, value: &Value, spec: Spec) {
        match value {
            Value::Nil => self.write(if spec.go_syntax { "interface {}(nil)" } else { "<nil>" }),
            Value::List(list) => self.list(list, list.collection_type().name, spec),
            Value::Map(map) => self.map(map, spec),
            Value::Native(native) => self.native(value, native.as_ref(), spec, false),
            _ => {
                if self.scalar(value, spec).is_none() {
                    self.bad_verb(value, spec);
                }
            }
        }
    }

    fn list(&mut self, list: &List, type_name: &str, spec: Spec) {
        if list.collection_type().element == Element::Uint8 && matches!(spec.verb, 's' | 'q' | 'x' | 'X') {
            self.string(&list.to_bytes(), spec);
        } else {
            self.collection(list.iter(), (type_name, list.is_nil()), "[", spec, |printer, item| {
                printer.part(item, spec)
            });
        }
    }

    fn map(&mut self, map: &Map, spec: Spec) {
        self.collection(map.entries(), (map.collection_type().name, map.is_nil()), "map[", spec, |printer, entry| {
            printer.part(&Value::from(&entry.0), spec);
            printer.write(":");
            printer.part(&entry.1, spec);
        });
    }

    fn collection<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        (type_name, is_nil): (&str, bool),
        opening: &str,
        spec: Spec,
        print: impl FnMut(&mut Self, T),
    ) {
        let (opening, separator, closing) = match (spec.go_syntax, is_nil) {
            (false, _) => (opening, " ", "]"),
            (true, false) => ("{", ", ", "}"),
            (true, true) => ("(nil", "", ")"),
        };
        self.write(if spec.go_syntax { type_name } else { "" });
        self.write(opening);
        self.separated(items, separator, print);
        self.write(closing);
    }

    fn native(&mut self, value: &Value, native: &dyn Native, spec: Spec, is_whole_argument: bool) {
        let wants_text = spec.uses_methods && !spec.go_syntax && matches!(spec.verb, 'v' | 's' | 'x' | 'X' | 'q');
        if wants_text && let Some(text) = native.to_go_string() {
            self.string(text.as_bytes(), spec);
        } else if let Some(text) =
            native.to_go_syntax().filter(|_| spec.go_syntax && (is_whole_argument || !is_pointer(value)))
        {
            self.write(text);
        } else if let Some(underlying) = native.underlying() {
            if underlying.depth() > 0 {
                self.argument(&underlying, spec);
            } else if self.scalar(&underlying, spec).is_none() {
                self.bad_verb(value, spec);
            }
        } else if !is_pointer(value) {
            self.structure(native, spec);
        } else if is_whole_argument {
            self.write("&");
            self.structure(native, spec);
        } else if spec.go_syntax {
            self.write(format!("({})({ADDRESS:#x})", native.type_name()));
        } else {
            self.address(false, spec);
        }
    }

    pub(super) fn structure(&mut self, native: &dyn Native, spec: Spec) {
        if spec.go_syntax {
            self.write(native.type_name().trim_start_matches('*'));
        }
        self.write("{");
        self.separated(native.fields(), if spec.go_syntax { ", " } else { " " }, |printer, (name, value)| {
            if spec.go_syntax || spec.field_names {
                printer.write(name);
                printer.write(":");
            }
            printer.part(&value, spec);
        });
        self.write("}");
    }

    fn address(&mut self, is_nil: bool, spec: Spec) {
        let address = Value::Uint64(if is_nil { 0 } else { ADDRESS });
        self.scalar(&address, Spec { verb: 'x', alternate: !spec.alternate, ..spec });
    }
}
