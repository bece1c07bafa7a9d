//! The size and alignment of one variable or parameter.

use crate::{
    StateSpace, Type,
    syntax::{Declaration, InitializerKind, Variable},
};

/// How much memory something takes, and where it may start.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Layout {
    /// Its size, which need not be a multiple of its alignment. One that overflows is `u64::MAX`.
    pub size_bytes: u64,
    /// Its alignment: at least 1, and in a valid module a power of two.
    pub align_bytes: u64,
}

impl Layout {
    /// Where it starts and ends when it follows `offset_bytes`. Both stop at `u64::MAX`.
    pub fn place_after(self, offset_bytes: u64) -> core::ops::Range<u64> {
        let start = offset_bytes.checked_next_multiple_of(self.align_bytes).unwrap_or(u64::MAX);
        start..start.saturating_add(self.size_bytes)
    }
}

impl Type {
    /// Whether it is `.texref`, `.samplerref` or `.surfref`, whose bytes a program never sees.
    pub fn is_opaque(self) -> bool {
        matches!(self, Self::Texref | Self::Samplerref | Self::Surfref)
    }
}

impl Declaration<'_> {
    /// The layout of one element of its variables, under its `.align`. A vector is one element.
    pub fn element_layout(self) -> Layout {
        let ty = self.ty();
        let lanes = self.vector().map_or(1, |vector| vector.get());
        let (size_bytes, natural) = match ty.is_opaque() {
            true => (0, 4),
            false => {
                let size_bytes = u64::from(ty.bits().div_ceil(8) * lanes);
                (size_bytes, size_bytes)
            }
        };
        if self.is_plain() {
            return Layout { size_bytes, align_bytes: natural };
        }
        let specifiers = self.specifiers();
        let (_, type_span) = specifiers.ty;
        // ptxas reads an `.align` after a parameter's type, but it does not move the parameter.
        let stated = specifiers.alignments.iter().filter(|it| it.span.start < type_span.start);
        Layout { size_bytes, align_bytes: stated.map(|it| it.value).fold(natural, u64::max) }
    }
}

impl Variable<'_> {
    /// Its size and alignment. For `x<8>`, those of each of the eight.
    ///
    /// An [unsized](Self::is_unsized) array and an [opaque](Type::is_opaque) variable take no bytes.
    pub fn layout(self) -> Layout {
        let element = self.declaration().element_layout();
        let size_bytes = self.lengths().fold(element.size_bytes, u64::saturating_mul);
        Layout { size_bytes, ..element }
    }

    /// The length of each dimension, outermost first. That of `[]` comes from the initializer, or else is 0.
    pub fn lengths(self) -> impl Iterator<Item = u64> + Clone {
        // To ptxas, `[0]` is another spelling of `[]`.
        self.dimensions().enumerate().map(move |(depth, dimension)| {
            match dimension.length.unwrap_or(0) {
                0 if depth == 0 => self.initialized_rows(),
                length => length,
            }
        })
    }

    /// Whether it is an array whose length the module leaves open, as dynamic shared memory is.
    pub fn is_unsized(self) -> bool {
        self.lengths().next() == Some(0)
    }

    /// Whether it is a shared array whose size the launch gives.
    pub fn is_dynamic_shared(self) -> bool {
        self.space() == StateSpace::Shared && self.is_unsized()
    }

    fn initialized_rows(self) -> u64 {
        let Some(InitializerKind::List(mut rows)) = self.initializer().map(|it| it.kind()) else {
            return 0;
        };
        let mut count = 0;
        while let Some(taken) =
            rows.take_run().map(|(run, _)| run).or_else(|| rows.next().map(|_| 1))
        {
            count += taken as u64;
        }
        count
    }
}
