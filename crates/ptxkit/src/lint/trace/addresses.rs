//! A made-up address for each shared variable, so that code which rounds or swizzles addresses can be followed.
//!
//! They are not those of ptxas: the variables lie apart, so that no finding depends on their order.

use alloc::vec::Vec;

use hashbrown::HashMap;

use super::{Body, Extent};
use crate::names::SymbolId;

/// Any variable may lie at a multiple of this, which is the most that an instruction needs.
const ALIGNMENT_BYTES: u64 = 1024;

/// No GPU has more shared memory for a block.
const MOST_BYTES: u64 = 1 << 20;

/// The variables that a function mentions, in order of address. All dynamic arrays come last, at one address.
#[derive(Default)]
pub struct SharedAddresses(Vec<PlacedVariable>);

pub struct PlacedVariable {
    pub symbol: SymbolId,
    pub bytes: Extent,
}

impl PlacedVariable {
    /// Whether it has the bytes that all dynamic arrays share.
    pub fn is_dynamic(&self) -> bool {
        self.bytes.end - self.bytes.start == MOST_BYTES as i64
    }
}

impl SharedAddresses {
    pub fn new(body: &Body<'_>) -> Self {
        let shared = body.values.shared_variables(body.analysis).filter_map(|symbol| {
            let declared = body.analysis.symbol(symbol);
            Some((
                symbol,
                body.module.variable(declared.variable.filter(|_| declared.count.is_none())?),
            ))
        });
        let mut shared: Vec<_> = shared.collect();
        shared.sort_by_key(|&(symbol, variable)| (variable.is_dynamic_shared(), symbol));
        let (mut placed, mut start) = (Vec::new(), ALIGNMENT_BYTES);
        for (symbol, variable) in shared {
            let (layout, is_dynamic) = (variable.layout(), variable.is_dynamic_shared());
            if layout.align_bytes > ALIGNMENT_BYTES || layout.size_bytes > MOST_BYTES {
                continue;
            }
            let end = start + if is_dynamic { MOST_BYTES } else { layout.size_bytes };
            placed.push(PlacedVariable {
                symbol,
                bytes: Extent { start: start as i64, end: end as i64 },
            });
            if !is_dynamic {
                start = (end + 1).next_multiple_of(ALIGNMENT_BYTES);
            }
        }
        Self(placed)
    }

    pub fn starts(&self) -> HashMap<SymbolId, u64> {
        self.0.iter().map(|it| (it.symbol, it.bytes.start as u64)).collect()
    }

    pub fn bytes_of(&self, symbol: SymbolId) -> Option<Extent> {
        self.0.iter().find(|it| it.symbol == symbol).map(|it| it.bytes)
    }

    /// The variable that holds a byte.
    pub fn variable_at(&self, address: i64) -> Option<&PlacedVariable> {
        let index = self.0.partition_point(|it| it.bytes.end <= address);
        self.0.get(index).filter(|it| it.bytes.start <= address)
    }
}
