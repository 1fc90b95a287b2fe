//! The state of one render.

use jiff::Timestamp;
use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::SeedableRng;

use super::budget::Budget;
use super::include::Includes;
use super::reflect::is_true;
use super::trace::{Recorder, Trace, Watch};
use crate::limits::{Exceeded, Limit, Limits};
use crate::value::{CollectionType, Map, Overlay, Str, Value};

/// The overlay's hash tables are about half full.
const BYTES_PER_WRITTEN_ENTRY: usize = 2 * size_of::<(Str, Value)>();

/// What `.key` gives when a map has no such key: Go's `missingkey` option.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MissingKey {
    /// No value, which prints as `<no value>`.
    #[default]
    Invalid,
    /// The zero value of the map's element type.
    Zero,
    Error,
}

/// Everything but the template and the data that decides a render's result.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub missing_key: MissingKey,
    pub limits: Limits,
    pub now: Timestamp,
    pub seed: [u8; 32],
}

/// One render: what it wrote to maps, what it may still spend, its clock and its random stream.
pub struct Context {
    pub(super) settings: Settings,
    pub(super) overlay: Overlay,
    pub(super) budget: Budget,
    pub(super) includes: Includes,
    pub(super) recorder: Option<Box<Recorder>>,
    pub(super) watch: Option<Box<Watch>>,
    random: Option<Box<ChaCha20Rng>>,
}

impl Context {
    pub fn new(settings: &Settings) -> Self {
        Self {
            settings: settings.clone(),
            overlay: Overlay::default(),
            budget: Budget::new(settings.limits),
            includes: Includes::default(),
            recorder: None,
            watch: None,
            random: None,
        }
    }

    /// A context whose executions are recorded, and pass the origins of strings on through functions.
    pub fn traced(settings: &Settings) -> Self {
        Self { recorder: Some(Box::default()), ..Self::new(settings) }
    }

    pub const fn is_traced(&self) -> bool {
        self.recorder.is_some()
    }

    /// What was recorded since this was last called.
    pub fn take_trace(&mut self) -> Trace {
        self.recorder.as_deref_mut().map(|recorder| std::mem::take(recorder).finish()).unwrap_or_default()
    }

    pub const fn now(&self) -> Timestamp {
        self.settings.now
    }

    pub const fn limits(&self) -> &Limits {
        &self.budget.limits
    }

    /// The render's random stream, which starts from the seed.
    pub fn random(&mut self) -> &mut ChaCha20Rng {
        self.random.get_or_insert_with(|| Box::new(ChaCha20Rng::from_seed(self.settings.seed)))
    }

    /// Charges for work that grows with the input: about one step for each item walked.
    #[inline]
    pub fn charge_steps(&mut self, steps: usize) -> Result<(), Exceeded> {
        self.budget.charge_steps(steps)
    }

    /// Asks for memory before allocating it.
    ///
    /// Every result is charged when its function returns, so this is needed only where a result can be far larger
    /// than the arguments, or has nested parts. Nothing is charged twice.
    pub fn charge_bytes(&mut self, bytes: usize) -> Result<(), Exceeded> {
        self.budget.reserve(bytes)
    }

    /// The entry that `map` has now.
    #[inline]
    pub fn get<'a>(&'a mut self, map: &'a Map, key: &[u8]) -> Option<&'a Value> {
        let entry = self.overlay.get(map, key);
        if let Some(recorder) = &mut self.recorder {
            recorder.lookup_by_function(map, key, entry.is_some());
        }
        entry
    }

    /// How many entries `map` has now.
    #[inline]
    pub fn len(&self, map: &Map) -> usize {
        self.overlay.len(map)
    }

    /// Whether `if` would take its first arm.
    #[inline]
    pub fn is_true(&self, value: &Value) -> bool {
        is_true(value, &self.overlay)
    }

    /// The same map under another type, as when Go passes a named map type to a function.
    #[inline]
    pub fn convert(&mut self, map: &Map, to: &'static CollectionType) -> Map {
        if map.collection_type() == to {
            return map.clone();
        }
        let (converted, is_new) = self.overlay.convert(map, to);
        if is_new {
            self.budget.keep((converted.len() + 1) * BYTES_PER_WRITTEN_ENTRY);
        }
        converted
    }

    /// Writes to `map`, for this render only.
    pub fn set(&mut self, map: &Map, key: Str, value: Value) {
        self.charge_first_write(map);
        let entries_before = self.len(map);
        self.overlay.set(map, key, value);
        self.budget.keep((self.len(map) - entries_before) * BYTES_PER_WRITTEN_ENTRY);
    }

    pub fn remove(&mut self, map: &Map, key: &[u8]) {
        self.charge_first_write(map);
        self.overlay.remove(map, key);
    }

    /// The overlay copies a map when it is first written to, and holds both until the render ends.
    fn charge_first_write(&mut self, map: &Map) {
        const OVERHEAD_ENTRIES: usize = 6;
        if !self.overlay.has_written(map) {
            self.budget.keep((map.len() + OVERHEAD_ENTRIES) * BYTES_PER_WRITTEN_ENTRY);
        }
    }

    /// The entries that `map` has now, for reading only. Maps inside it must still be read through the context.
    pub fn current(&self, map: &Map) -> Map {
        self.overlay.current(map)
    }

    /// `value` as it is now at every depth, charged as if it were copied. A cycle exceeds the depth limit.
    pub fn plain(&mut self, value: &Value) -> Result<Value, Exceeded> {
        let budget = &mut self.budget;
        self.overlay.resolve(value, &mut |node, depth| {
            budget.limits.check(Limit::Depth, depth)?;
            budget.charge_steps(1)?;
            budget.reserve(size_of::<Value>() + node.as_string().map_or(0, |text| text.len()))
        })
    }
}
