//! What each instruction contributes to a trace, read once for all launches and iterations.

use super::{Action, Meeting, Signal};
use crate::{
    isa::{AccessMode, Memory, MemoryProxy, Work},
    syntax::StatementId,
    values::ExprId,
};

/// A tensor's box and a matrix's first row have at least so many bytes.
pub const LEAST_TILE_BYTES: u32 = 16;

/// One thing that an instruction does. Each run of it gives an event.
pub struct Site {
    pub instruction: StatementId,
    pub kind: SiteKind,
}

impl Site {
    /// Whether both belong to one instruction.
    pub fn is_with(&self, other: &Self) -> bool {
        self.instruction == other.instruction
    }
}

/// An [`Action`] whose operands are still to be worked out. One that is `None` is absent, or is not followed.
pub enum SiteKind {
    Access(AccessSite),
    PhaseWait {
        mbarrier: Option<ExprId>,
        parity: Option<ExprId>,
    },
    Arrive {
        mbarrier: Option<ExprId>,
    },
    /// A barrier with a count.
    Barrier {
        signal: Signal,
        id: Option<ExprId>,
    },
    /// A commit to an mbarrier.
    Commit {
        work: Work,
        mbarrier: Option<ExprId>,
    },
    Meet {
        meeting: Meeting,
        mask: Option<ExprId>,
    },
    /// An action that has no operand to work out.
    Plain(Action),
}

pub struct AccessSite {
    pub memory: Memory,
    pub address: ExprId,
    /// Whether `address` is a matrix's descriptor, which holds the address in a field.
    pub is_descriptor: bool,
    /// Whether a parameter is part of the address.
    pub is_from_parameter: bool,
    pub is_volatile: bool,
    pub size: SizeSite,
    pub lanes: u8,
    pub mode: AccessMode,
    pub proxy: MemoryProxy,
    pub work: Option<Work>,
    /// If an mbarrier learns when the work is complete, its address.
    pub mbarrier: Option<Option<ExprId>>,
    pub data: Option<ExprId>,
}

#[derive(Clone, Copy)]
pub enum SizeSite {
    Bytes(u32),
    /// In a register, and at least [`LEAST_TILE_BYTES`].
    Value(ExprId),
}
