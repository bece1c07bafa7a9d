//! Owned variables and parameters.

use alloc::vec::Vec;
use core::fmt;

use super::{BuildError, Commas, Name, words::Literal};
use crate::{
    StateSpace, Type,
    syntax::{Linkage, Value, VectorLength},
};

/// The declaration of one variable, register or parameter. It displays without a `;`.
///
/// ```
/// use ptxkit::{StateSpace, Type, edit::build::Variable};
///
/// let tile = Variable::new(StateSpace::Shared, Type::F32, "tile")?.aligned(16).array(32).array(33);
/// assert_eq!(tile.to_string(), ".shared .align 16 .f32 tile[32][33]");
/// # Ok::<(), ptxkit::edit::build::BuildError>(())
/// ```
#[derive(Clone, PartialEq, Debug)]
#[non_exhaustive]
pub struct Variable {
    /// Who else can see it.
    pub linkage: Option<Linkage>,
    /// Where it lives.
    pub space: StateSpace,
    /// Its alignment, if not that of its type.
    pub align_bytes: Option<u32>,
    /// `.v2` or `.v4`.
    pub vector: Option<VectorLength>,
    /// The type of an element.
    pub ty: Type,
    /// For a parameter that is a pointer, the space and the alignment in bytes of what it points to.
    pub pointee: Option<(StateSpace, u32)>,
    /// Its name.
    pub name: Name,
    /// The lengths of an array, outermost first; `None` is `[]`.
    pub dimensions: Vec<Option<u64>>,
    /// Its initial value.
    pub initializer: Option<Initializer>,
}

/// The initial value of a variable, or an element of one.
#[derive(Clone, PartialEq, Debug)]
#[non_exhaustive]
pub enum Initializer {
    /// A number.
    Constant(Value),
    /// The address of a function, or of a variable in its own space, and an offset in bytes.
    Address(Name, i64),
    /// The generic address of a variable, and an offset in bytes.
    GenericAddress(Name, i64),
    /// `{ … }`
    List(Vec<Initializer>),
}

impl Variable {
    /// A scalar that only this module sees.
    pub fn new(space: StateSpace, ty: Type, name: &str) -> Result<Self, BuildError> {
        Ok(Self::named(space, ty, Name::new(name)?))
    }

    /// The same, with a name that is already checked, such as a fresh one.
    pub fn named(space: StateSpace, ty: Type, name: Name) -> Self {
        let (linkage, align_bytes, vector, pointee, dimensions, initializer) = Default::default();
        Self { linkage, space, align_bytes, vector, ty, pointee, name, dimensions, initializer }
    }

    /// Sets its linkage.
    #[must_use]
    pub fn linked(self, linkage: Linkage) -> Self {
        Self { linkage: Some(linkage), ..self }
    }

    /// Sets its alignment.
    #[must_use]
    pub fn aligned(self, align_bytes: u32) -> Self {
        Self { align_bytes: Some(align_bytes), ..self }
    }

    /// Adds a dimension, inside those that it has.
    #[must_use]
    pub fn array(mut self, length: u64) -> Self {
        self.dimensions.push(Some(length));
        self
    }

    /// Sets its initial value.
    #[must_use]
    pub fn initialized(self, initializer: Initializer) -> Self {
        Self { initializer: Some(initializer), ..self }
    }
}

impl fmt::Display for Variable {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(linkage) = self.linkage {
            write!(formatter, ".{linkage} ")?;
        }
        write!(formatter, ".{} ", self.space)?;
        if let Some(bytes) = self.align_bytes {
            write!(formatter, ".align {bytes} ")?;
        }
        if let Some(vector) = self.vector {
            write!(formatter, ".{vector} ")?;
        }
        write!(formatter, ".{} ", self.ty)?;
        if let Some((space, bytes)) = self.pointee {
            write!(formatter, ".ptr .{space} .align {bytes} ")?;
        }
        self.name.fmt(formatter)?;
        for dimension in &self.dimensions {
            match dimension {
                Some(length) => write!(formatter, "[{length}]")?,
                None => formatter.write_str("[]")?,
            }
        }
        self.initializer.iter().try_for_each(|initializer| write!(formatter, " = {initializer}"))
    }
}

impl fmt::Display for Initializer {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let offset = match self {
            Self::Constant(value) => return Literal(*value).fmt(formatter),
            Self::List(elements) => return write!(formatter, "{{{}}}", Commas(elements)),
            Self::Address(name, offset) => name.fmt(formatter).map(|()| *offset)?,
            Self::GenericAddress(name, offset) => {
                write!(formatter, "generic({name})").map(|()| *offset)?
            }
        };
        if offset == 0 { Ok(()) } else { write!(formatter, "+{}", Literal(Value::Signed(offset))) }
    }
}
