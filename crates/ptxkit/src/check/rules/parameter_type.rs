//! What counts of a parameter or an argument when it is matched with another.

use alloc::{format, string::String};

use crate::{
    StateSpace, Type,
    abi::Layout,
    syntax::{Variable, VectorLength},
};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::check) struct ParameterType {
    pub space: StateSpace,
    pub ty: Type,
    pub vector: Option<VectorLength>,
    pub dimensions: usize,
    /// The size is 0 for an array with no length.
    pub layout: Layout,
}

impl ParameterType {
    pub fn of(variable: Variable<'_>) -> Self {
        Self {
            space: variable.space(),
            ty: variable.ty(),
            vector: variable.declaration().vector(),
            dimensions: variable.dimensions().count(),
            layout: variable.layout(),
        }
    }

    pub fn is_array(self) -> bool {
        self.dimensions > 0
    }

    /// Whether only the alignment and the space can tell them apart.
    pub fn has_type_of(self, other: Self) -> bool {
        (self.ty, self.vector, self.dimensions, self.layout.size_bytes)
            == (other.ty, other.vector, other.dimensions, other.layout.size_bytes)
    }

    /// Its type in words, such as "16 bytes of `.b8`".
    pub fn type_text(self) -> String {
        let element = match self.vector {
            Some(vector) => format!("`.{vector} .{}`", self.ty),
            None => format!("`.{}`", self.ty),
        };
        match self.layout.size_bytes {
            _ if !self.is_array() => element,
            0 => format!("an array of {element}"),
            size => format!("an array of {element} with {size} bytes"),
        }
    }
}
