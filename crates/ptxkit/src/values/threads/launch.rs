//! Values for what the text leaves to a launch.

use hashbrown::HashMap;

use super::{Form, Threads};
use crate::{
    isa::SpecialRegister,
    names::SymbolId,
    values::{Expr, ThreadBlock, Values},
};

/// What [`Threads::in_launch`] takes as given.
pub(crate) struct Launch {
    /// Where variables lie. A generic address is taken to be the offset in its space.
    addresses: HashMap<SymbolId, u64>,
    sample: Sample,
    /// Which of the sample's [inputs](Sample::inputs) an answer has needed, whether it gives them or not.
    is_needed: [bool; 3],
}

/// Values for a launch's inputs. Those that it lacks stay unknown.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sample {
    /// What each parameter of the kernel holds, in the first block of the grid.
    pub parameters: Option<u64>,
    /// `%ntid.x`, for a block of no known shape.
    pub block_width: Option<u64>,
}

impl Sample {
    /// The parameters, the block's index and its width.
    fn inputs(self) -> [Option<u64>; 3] {
        [self.parameters, self.parameters.map(|_| 0), self.block_width]
    }
}

impl<'a> Threads<'a> {
    /// Answers for one of the many launches.
    pub(crate) fn in_launch(values: &'a Values, block: ThreadBlock, launch: Launch) -> Self {
        Self { launch: Some(launch), ..Self::of_block(values, block) }
    }

    /// Whether each of its answers so far would be the same for another sample.
    pub(crate) fn also_holds_for(&self, other: Sample) -> bool {
        self.launch.as_ref().is_some_and(|launch| {
            let (own, other) = (launch.sample.inputs(), other.inputs());
            (0..own.len()).all(|it| !launch.is_needed[it] || own[it] == other[it])
        })
    }
}

impl Launch {
    pub fn new(addresses: HashMap<SymbolId, u64>, sample: Sample) -> Self {
        Self { addresses, sample, is_needed: [false; 3] }
    }

    pub(super) fn value_of(&mut self, expr: Expr, bits: u8) -> Option<Form> {
        let input = match expr {
            Expr::Variable(symbol) => {
                return Some(Form::constant(bits, *self.addresses.get(&symbol)?));
            }
            Expr::Parameter(..) => 0,
            Expr::Special(SpecialRegister::Ctaid, _) => 1,
            Expr::Special(SpecialRegister::Ntid, 0) => 2,
            _ => return None,
        };
        self.is_needed[input] = true;
        Some(Form::constant(bits, self.sample.inputs()[input]?))
    }
}
