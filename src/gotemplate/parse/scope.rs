//! Gives each variable of one definition its slot.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::gotemplate::ast::Binding;

pub(super) struct Scopes<'a> {
    visible: FxHashMap<&'a str, Binding>,
    /// The name in each slot that is in use.
    slots: Vec<&'a str>,
    /// The first slot of the innermost scope.
    innermost: usize,
}

/// What [`Scopes::leave`] goes back to.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    slots: usize,
    innermost: usize,
}

impl<'a> Scopes<'a> {
    pub(super) fn new() -> Self {
        let mut scopes = Self { visible: FxHashMap::default(), slots: Vec::new(), innermost: 0 };
        scopes.declare("$");
        scopes
    }

    pub(super) const fn enter(&mut self) -> Mark {
        let mark = Mark { slots: self.slots.len(), innermost: self.innermost };
        self.innermost = mark.slots;
        mark
    }

    /// Closes every scope that was entered since `mark`.
    pub(super) fn leave(&mut self, mark: Mark) {
        for name in self.slots.drain(mark.slots..) {
            if let Some(shadowed) = self.visible.remove(name).and_then(|binding| binding.shadowed) {
                self.visible.insert(name, Arc::unwrap_or_clone(shadowed));
            }
        }
        self.innermost = mark.innermost;
    }

    pub(super) fn find(&self, name: &str) -> Option<Binding> {
        self.visible.get(name).cloned()
    }

    /// A name that is declared again in the same scope keeps its slot, as nothing can reach the old value.
    pub(super) fn declare(&mut self, name: &'a str) -> Binding {
        match self.find(name) {
            Some(binding) if binding.slot >= self.innermost => binding,
            outer => {
                let binding = Binding { slot: self.slots.len(), shadowed: outer.map(Arc::new) };
                self.slots.push(name);
                self.visible.insert(name, binding.clone());
                binding
            }
        }
    }

    pub(super) fn names(&self) -> &[&'a str] {
        &self.slots
    }
}
