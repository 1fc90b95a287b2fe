//! The state of one render.

use jiff::Timestamp;
use rand_chacha::ChaCha20Rng;
use rand_chacha::rand_core::SeedableRng;

use super::budget::Budget;
use crate::limits::{Exceeded, Limit, Limits};
use crate::value::{Map, Overlay, Str, Value};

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
    random: Option<Box<ChaCha20Rng>>,
}

impl Context {
    pub fn new(settings: &Settings) -> Self {
        let budget = Budget::new(settings.limits);
        Self { settings: settings.clone(), overlay: Overlay::default(), budget, random: None }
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

    /// Pays for work that grows with the input: about one step for each item walked.
    #[inline]
    pub fn charge_steps(&mut self, steps: usize) -> Result<(), Exceeded> {
        self.budget.charge_steps(steps)
    }

    /// Asks for memory before allocating it.
    ///
    /// Every result is paid for when its function returns, so this is needed only where a result can be far larger
    /// than the arguments, or has nested parts. Nothing is paid for twice.
    pub fn charge_bytes(&mut self, bytes: usize) -> Result<(), Exceeded> {
        self.budget.reserve(bytes)
    }

    /// The entry that `map` has now.
    #[inline]
    pub fn get<'a>(&'a mut self, map: &'a Map, key: &[u8]) -> Option<&'a Value> {
        self.overlay.get(map, key)
    }

    /// How many entries `map` has now.
    #[inline]
    pub fn len(&self, map: &Map) -> usize {
        self.overlay.len(map)
    }

    /// Writes to `map`, for this render only.
    pub fn set(&mut self, map: &Map, key: Str, value: Value) {
        self.overlay.set(map, key, value);
    }

    pub fn remove(&mut self, map: &Map, key: &[u8]) {
        self.overlay.remove(map, key);
    }

    /// The entries that `map` has now, for reading only. Maps inside it must still be read through the context.
    pub fn current(&self, map: &Map) -> Map {
        self.overlay.current(map)
    }

    /// `value` as it is now at every depth, paid for as if it were copied. A cycle exceeds the depth limit.
    pub fn plain(&mut self, value: &Value) -> Result<Value, Exceeded> {
        let budget = &mut self.budget;
        self.overlay.resolve(value, &mut |node, depth| {
            budget.limits.check(Limit::Depth, depth)?;
            budget.charge_steps(1)?;
            budget.reserve(size_of::<Value>() + node.as_string().map_or(0, |text| text.len()))
        })
    }
}
