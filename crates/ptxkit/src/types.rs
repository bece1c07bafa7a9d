//! Types and state spaces. Their variants come from the instruction description.

use crate::isa::{Category, Numeric};
pub use crate::isa::{StateSpace, Type};

impl Type {
    /// Whether a variable may have this type; the rest occur only in instructions.
    pub fn is_declarable(self) -> bool {
        self <= Self::Ue8m0x4
    }

    /// Its width. A predicate has 1 bit, and a texture, sampler or surface none.
    #[inline]
    pub fn bits(self) -> u32 {
        self.numeric().bits.into()
    }

    /// Whether it is one of the `.bN` types.
    pub fn is_untyped(self) -> bool {
        self.numeric().category == Category::Untyped
    }

    /// Whether it is one signed or unsigned integer.
    pub fn is_integer(self) -> bool {
        self.numeric().category == Category::Integer
    }

    #[inline]
    pub(crate) fn numeric(self) -> Numeric {
        static NUMERICS: [Numeric; Type::ALL.len()] = {
            let mut numerics = [Numeric::of(""); Type::ALL.len()];
            let mut index = 0;
            while index < numerics.len() {
                numerics[index] = Numeric::of(Type::ALL[index].name());
                index += 1;
            }
            numerics
        };
        NUMERICS[self as usize]
    }
}

impl StateSpace {
    /// Whether a variable may be declared in this space; the rest occur only in instructions.
    pub fn is_declarable(self) -> bool {
        self <= Self::Tex
    }
}
