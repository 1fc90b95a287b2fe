//! Reads a `printf` format, and pairs each directive with its argument.

use std::borrow::Cow;

use crate::gotemplate::reflect::basic;
use crate::gotemplate::unicode::runes;
use crate::value::Value;

/// Go takes a width or a precision beyond this for a mistake.
const MAX_SIZE: usize = 1_000_000;

/// How to print one argument.
#[derive(Clone, Copy)]
pub(super) struct Spec {
    pub verb: char,
    /// The `#` flag.
    pub alternate: bool,
    pub plus: bool,
    pub space: bool,
    pub left_aligned: bool,
    pub zero_padded: bool,
    /// `%#v`, where `#` does not have its usual meaning.
    pub go_syntax: bool,
    /// `%+v`, where `+` does not have its usual meaning.
    pub field_names: bool,
    /// Whether `String` methods are used. Inside the report of a bad verb they are not.
    pub uses_methods: bool,
    pub width: usize,
    pub precision: Option<usize>,
}

impl Spec {
    /// `%v`.
    pub const PLAIN: Self = Self {
        verb: 'v',
        alternate: false,
        plus: false,
        space: false,
        left_aligned: false,
        zero_padded: false,
        go_syntax: false,
        field_names: false,
        uses_methods: true,
        width: 0,
        precision: None,
    };

    fn with_verb(self, verb: char) -> Self {
        match verb {
            'v' | 'w' => {
                Self { verb, go_syntax: self.alternate, field_names: self.plus, alternate: false, plus: false, ..self }
            }
            _ => Self { verb, ..self },
        }
    }
}

/// One part of the output.
pub(super) enum FormatItem<'a> {
    Text(&'a [u8]),
    Argument(&'a Value, Spec),
    /// A mistake in the format, which Go prints as `%!verb(NAME)`.
    Mistake {
        verb: Option<char>,
        name: &'static str,
    },
}

/// A format that is being read.
pub(super) struct Directives<'a> {
    rest: &'a [u8],
    arguments: &'a [Cow<'a, Value>],
    next_argument: usize,
    /// Whether any `[n]` was seen, after which unused arguments are no mistake.
    is_reordered: bool,
    /// Whether the current directive has an `[n]` that is malformed, misplaced or out of range.
    has_bad_index: bool,
}

impl<'a> Directives<'a> {
    pub(super) const fn new(format: &'a [u8], arguments: &'a [Cow<'a, Value>]) -> Self {
        Self { rest: format, arguments, next_argument: 0, is_reordered: false, has_bad_index: false }
    }

    /// Emits the text up to the next directive, and what that prints. Returns whether there is more.
    pub(super) fn read_next(&mut self, mut emit: impl FnMut(FormatItem<'a>)) -> bool {
        let (text, rest) = self.rest.split_at(memchr::memchr(b'%', self.rest).unwrap_or(self.rest.len()));
        self.rest = rest;
        emit(FormatItem::Text(text));
        if self.eat(b'%') {
            self.has_bad_index = false;
            let spec = self.read_spec(&mut |name| emit(FormatItem::Mistake { verb: None, name }));
            emit(self.read_verb(spec));
        }
        !self.rest.is_empty()
    }

    /// The arguments that the format should have used and did not.
    pub(super) fn unused_arguments(&self) -> &'a [Cow<'a, Value>] {
        self.arguments.get(self.next_argument..).filter(|_| !self.is_reordered).unwrap_or_default()
    }

    fn read_spec(&mut self, report: &mut impl FnMut(&'static str)) -> Spec {
        let mut spec = self.read_flags();
        let mut has_pending_index = self.read_index();
        if self.eat(b'*') {
            has_pending_index = false;
            match self.take_size() {
                Some(width) => {
                    spec.width = width.unsigned_abs();
                    spec.left_aligned |= width < 0;
                }
                None => report("BADWIDTH"),
            }
        } else if let Some(width) = self.read_size() {
            spec.width = width;
            self.has_bad_index |= has_pending_index;
        }
        // A dot that ends the format is its verb.
        if self.rest.len() > 1 && self.eat(b'.') {
            self.has_bad_index |= has_pending_index;
            has_pending_index = self.read_index();
            if self.eat(b'*') {
                has_pending_index = false;
                spec.precision = self.take_size().and_then(|precision| precision.try_into().ok());
                if spec.precision.is_none() {
                    report("BADPREC");
                }
            } else {
                spec.precision = Some(self.read_size().unwrap_or(0));
            }
        }
        if !has_pending_index {
            self.read_index();
        }
        spec.zero_padded &= !spec.left_aligned;
        spec
    }

    fn read_flags(&mut self) -> Spec {
        let mut spec = Spec::PLAIN;
        loop {
            match self.rest.first() {
                Some(b'#') => spec.alternate = true,
                Some(b'+') => spec.plus = true,
                Some(b' ') => spec.space = true,
                Some(b'-') => spec.left_aligned = true,
                Some(b'0') => spec.zero_padded = true,
                _ => return spec,
            }
            self.rest.split_off_first();
        }
    }

    /// Reads `[n]`, and returns whether there was a well-formed one.
    fn read_index(&mut self) -> bool {
        if !self.eat(b'[') {
            return false;
        }
        self.is_reordered = true;
        let end = memchr::memchr(b']', self.rest).filter(|_| self.rest.len() > 1);
        let inside = end.and_then(|end| self.rest.split_off(..=end));
        let position = inside.and_then(|inside| size_from_digits(&inside[..inside.len() - 1]));
        match position.filter(|position| (1..=self.arguments.len()).contains(position)) {
            Some(position) => self.next_argument = position - 1,
            None => self.has_bad_index = true,
        }
        position.is_some()
    }

    /// Reads a width or a precision. One that is too large swallows the rest of the format.
    fn read_size(&mut self) -> Option<usize> {
        let (digits, rest) = self.rest.split_at(self.rest.iter().take_while(|byte| byte.is_ascii_digit()).count());
        let size = size_from_digits(digits);
        self.rest = if size.is_some() || digits.is_empty() { rest } else { &[] };
        size
    }

    /// Takes the argument that a `*` stands for.
    fn take_size(&mut self) -> Option<isize> {
        let size = isize::try_from(basic(self.take_argument()?).as_i64()?).ok()?;
        (size.unsigned_abs() <= MAX_SIZE).then_some(size)
    }

    fn read_verb(&mut self, spec: Spec) -> FormatItem<'a> {
        let Some((verb, bytes)) = runes(self.rest).next() else {
            return FormatItem::Mistake { verb: None, name: "NOVERB" };
        };
        self.rest = &self.rest[bytes.len()..];
        if verb == '%' {
            return FormatItem::Text(b"%");
        }
        if self.has_bad_index {
            return FormatItem::Mistake { verb: Some(verb), name: "BADINDEX" };
        }
        match self.take_argument() {
            Some(argument) => FormatItem::Argument(argument, spec.with_verb(verb)),
            None => FormatItem::Mistake { verb: Some(verb), name: "MISSING" },
        }
    }

    fn take_argument(&mut self) -> Option<&'a Value> {
        let argument = self.arguments.get(self.next_argument)?;
        self.next_argument += 1;
        Some(argument)
    }

    fn eat(&mut self, byte: u8) -> bool {
        self.rest.first() == Some(&byte) && self.rest.split_off_first().is_some()
    }
}

/// Go checks the size before each digit, so the last one may take it past the bound.
fn size_from_digits(digits: &[u8]) -> Option<usize> {
    digits.first()?;
    digits.iter().try_fold(0, |size, digit| {
        (size <= MAX_SIZE && digit.is_ascii_digit()).then(|| size * 10 + usize::from(digit - b'0'))
    })
}
