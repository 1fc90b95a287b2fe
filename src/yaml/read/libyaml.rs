//! A safe wrapper around libyaml's event parser.
#![allow(unsafe_code, reason = "libyaml-rs has only the C interface")]

use std::ffi::CStr;
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ops::Range;

use libyaml_rs as sys;

pub struct Event {
    pub kind: EventKind,
    /// With the anchor and the tag.
    pub range: Range<usize>,
    pub anchor: Option<String>,
}

pub enum EventKind {
    Scalar(Scalar),
    Alias(String),
    SequenceStart {
        is_flow: bool,
    },
    MappingStart {
        is_flow: bool,
    },
    CollectionEnd,
    DocumentStart,
    /// The end of the first document, or of a text with none.
    DocumentEnd,
}

pub struct Scalar {
    pub text: String,
    pub tag: Option<String>,
    pub style: Style,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Plain,
    DoubleQuoted,
    Other,
}

pub struct Problem {
    pub message: String,
    pub offset: usize,
    /// Where the scalar or the collection that was being read starts.
    pub opened_at: Option<usize>,
    /// The line that go-yaml would name, or 0 for none. It is often one short.
    pub go_line: usize,
}

pub struct Parser<'text> {
    /// Boxed, because the parser points at itself.
    raw: Box<MaybeUninit<sys::yaml_parser_t>>,
    /// The length of a byte order mark, which libyaml leaves out of its offsets.
    skipped: usize,
    text: PhantomData<&'text str>,
}

impl<'text> Parser<'text> {
    pub fn new(text: &'text str) -> Self {
        let mut raw = Box::new_uninit();
        // SAFETY: `initialize` fills the whole parser and cannot fail, and `text` outlives it.
        unsafe {
            let _ = sys::yaml_parser_initialize(raw.as_mut_ptr());
            sys::yaml_parser_set_input_string(raw.as_mut_ptr(), text.as_ptr(), text.len() as u64);
        }
        let skipped = text.len() - text.strip_prefix('\u{FEFF}').unwrap_or(text).len();
        Self { raw, skipped, text: PhantomData }
    }

    pub fn next_event(&mut self) -> Result<Event, Problem> {
        let mut raw = MaybeUninit::uninit();
        // SAFETY: the parser is initialised. On success so is the event, which is copied and then freed once.
        unsafe {
            if !sys::yaml_parser_parse(self.raw.as_mut_ptr(), raw.as_mut_ptr()).ok {
                return Err(self.problem());
            }
            let event = self.copy(raw.assume_init_ref());
            sys::yaml_event_delete(raw.as_mut_ptr());
            Ok(event)
        }
    }

    fn offset(&self, mark: sys::yaml_mark_t) -> usize {
        self.skipped + mark.index as usize
    }

    /// # Safety
    /// `event` must be as libyaml made it.
    unsafe fn copy(&self, event: &sys::yaml_event_t) -> Event {
        // SAFETY: the event's type says which member of the union is set, and its strings are alive.
        let (kind, anchor) = unsafe {
            match event.type_ {
                sys::YAML_SCALAR_EVENT => {
                    let scalar = event.data.scalar;
                    let text =
                        String::from_utf8_lossy(std::slice::from_raw_parts(scalar.value, scalar.length as usize));
                    let style = match scalar.style {
                        sys::YAML_PLAIN_SCALAR_STYLE => Style::Plain,
                        sys::YAML_DOUBLE_QUOTED_SCALAR_STYLE => Style::DoubleQuoted,
                        _ => Style::Other,
                    };
                    let copy = Scalar { text: text.into_owned(), tag: string(scalar.tag), style };
                    (EventKind::Scalar(copy), string(scalar.anchor))
                }
                sys::YAML_SEQUENCE_START_EVENT => {
                    let start = event.data.sequence_start;
                    let is_flow = start.style == sys::YAML_FLOW_SEQUENCE_STYLE;
                    (EventKind::SequenceStart { is_flow }, string(start.anchor))
                }
                sys::YAML_MAPPING_START_EVENT => {
                    let start = event.data.mapping_start;
                    let is_flow = start.style == sys::YAML_FLOW_MAPPING_STYLE;
                    (EventKind::MappingStart { is_flow }, string(start.anchor))
                }
                sys::YAML_ALIAS_EVENT => (EventKind::Alias(string(event.data.alias.anchor).unwrap_or_default()), None),
                sys::YAML_SEQUENCE_END_EVENT | sys::YAML_MAPPING_END_EVENT => (EventKind::CollectionEnd, None),
                sys::YAML_STREAM_START_EVENT | sys::YAML_DOCUMENT_START_EVENT => (EventKind::DocumentStart, None),
                _ => (EventKind::DocumentEnd, None),
            }
        };
        Event { kind, range: self.offset(event.start_mark)..self.offset(event.end_mark), anchor }
    }

    fn problem(&self) -> Problem {
        // SAFETY: `new` initialised the parser.
        let parser = unsafe { self.raw.assume_init_ref() };
        // SAFETY: a problem is null or a static string.
        let message = unsafe { string(parser.problem.cast()) }.unwrap_or_default();
        // Go keeps a spelling that libyaml has since corrected.
        let message = message.replace("hexadecimal", "hexdecimal");
        if parser.error == sys::YAML_READER_ERROR {
            return Problem { message, offset: parser.problem_offset as usize, opened_at: None, go_line: 0 };
        }
        let go_line = match parser.problem_mark.line {
            0 => parser.context_mark.line,
            line => line + u64::from(parser.error == sys::YAML_SCANNER_ERROR),
        };
        let opened_at = (!parser.context.is_null()).then(|| self.offset(parser.context_mark));
        Problem { message, offset: self.offset(parser.problem_mark), opened_at, go_line: go_line as usize }
    }
}

impl Drop for Parser<'_> {
    fn drop(&mut self) {
        // SAFETY: `new` initialised the parser, and nothing uses it afterwards.
        unsafe { sys::yaml_parser_delete(self.raw.as_mut_ptr()) }
    }
}

/// # Safety
/// `pointer` must be null or point at a string that ends in a NUL.
unsafe fn string(pointer: *const u8) -> Option<String> {
    // SAFETY: the caller promises the terminator.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer.cast()) }.to_string_lossy().into_owned())
}
