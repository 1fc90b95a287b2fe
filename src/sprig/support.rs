//! What functions of every family share.

use crate::gotemplate::{CallError, Context};

pub type Result<T, E = CallError> = std::result::Result<T, E>;

/// An empty vector for `length` items, whose memory is charged to the budget first.
pub fn allocate<T>(context: &mut Context, length: usize) -> Result<Vec<T>> {
    context.charge_bytes(length.saturating_mul(size_of::<T>()))?;
    let mut items = Vec::new();
    items.try_reserve_exact(length).map_err(|_| CallError::other("runtime error: out of memory"))?;
    Ok(items)
}
