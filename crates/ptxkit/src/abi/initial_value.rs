//! The bytes that an initializer stores, as ptxas 13.5 lays them out.

use alloc::{boxed::Box, format, vec::Vec};

use crate::{
    Code, Diagnostic, Type,
    diagnostic::quote,
    limits::MAX_VALUE_BYTES,
    syntax::{Initializer, InitializerKind, Name, Variable},
};

/// What a variable holds at first.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct InitialValue<'m> {
    /// All its bytes, little-endian, with zeros where an address goes.
    pub bytes: Vec<u8>,
    /// The addresses that the loader writes into them, in order.
    pub relocations: Vec<Relocation<'m>>,
}

/// An address, or one byte of it, in an [`InitialValue`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Relocation<'m> {
    /// Where it goes in the variable.
    pub offset_bytes: usize,
    /// The size of the element there.
    pub size_bytes: usize,
    /// The variable or function whose address it is, which [`crate::Analysis::resolve`] takes.
    pub target: Name<'m>,
    /// The bytes that are added to the address.
    pub addend: i64,
    /// Whether the address is generic, rather than one in the target's state space.
    pub is_generic: bool,
    /// The bits of the sum that are kept, and shifted down to bit 0: all of them, or one byte as in `0xFF00(name)`.
    pub mask: u64,
}

impl Relocation<'_> {
    /// Writes it into the variable's bytes, given the address of its target.
    pub fn apply(&self, address: u64, bytes: &mut [u8]) {
        let bits = masked(address.wrapping_add_signed(self.addend), self.mask);
        let element = bytes.iter_mut().skip(self.offset_bytes).take(self.size_bytes);
        element.zip(bits.to_le_bytes()).for_each(|(byte, new)| *byte = new);
    }
}

impl<'m> Variable<'m> {
    /// The bytes that it starts with, little-endian. `None` if it has no initializer, or one that holds an address.
    ///
    /// It fails for a variable larger than [`MAX_VALUE_BYTES`].
    ///
    /// ```
    /// let module = ptxkit::Module::parse(".global .u16 v[3] = {1 << 8, -2};")?;
    /// let bytes = module.variables().next().unwrap().initial_bytes();
    /// assert_eq!(bytes, Ok(Some(vec![0, 1, 0xFE, 0xFF, 0, 0])));
    /// # Ok::<(), ptxkit::ParseError>(())
    /// ```
    pub fn initial_bytes(self) -> Result<Option<Vec<u8>>, Box<Diagnostic>> {
        let value = self.written_value().filter(|value| value.relocations.is_empty());
        value.map(|value| Ok(self.padded(value)?.bytes)).transpose()
    }

    /// The bytes that it starts with, and the addresses among them. `None` if it has no initializer, or is a texture,
    /// a sampler or a surface.
    ///
    /// It fails for a variable larger than [`MAX_VALUE_BYTES`].
    ///
    /// ```
    /// let module = ptxkit::Module::parse(".global .u8 v;  .global .u64 p[2] = {7, generic(v)+4};")?;
    /// let mut value = module.variables().last().unwrap().initial_value().unwrap().unwrap();
    /// let relocation = value.relocations[0];
    /// assert_eq!((relocation.target.as_str(), relocation.offset_bytes), ("v", 8));
    /// relocation.apply(0x100, &mut value.bytes);
    /// assert_eq!(value.bytes[8..10], [4, 1]);
    /// # Ok::<(), ptxkit::ParseError>(())
    /// ```
    pub fn initial_value(self) -> Result<Option<InitialValue<'m>>, Box<Diagnostic>> {
        self.written_value().map(|value| self.padded(value)).transpose()
    }

    /// As far as the initializer goes.
    fn written_value(self) -> Option<InitialValue<'m>> {
        let mut value = InitialValue::default();
        value.push(self.initializer().filter(|_| !self.ty().is_opaque())?, self.ty(), u64::MAX)?;
        Some(value)
    }

    fn padded(self, mut value: InitialValue<'m>) -> Result<InitialValue<'m>, Box<Diagnostic>> {
        let size_bytes = self.layout().size_bytes;
        if size_bytes > MAX_VALUE_BYTES as u64 {
            let name = quote(self.name().as_bytes());
            let message = format!(
                "{name} is larger than {MAX_VALUE_BYTES} bytes, the most whose value is worked out"
            );
            return Err(Diagnostic::error(Code::Limit, self.name().span(), message).into());
        }
        value.bytes.resize(size_bytes as usize, 0);
        Ok(value)
    }
}

impl<'m> InitialValue<'m> {
    /// Appends each value in turn, so a short row is not padded. Lists nest only as deep as the parser lets them.
    fn push(&mut self, initializer: Initializer<'m>, ty: Type, mask: u64) -> Option<()> {
        let size_bytes = ty.size_bytes() as usize;
        let bits = match initializer.kind() {
            InitializerKind::List(mut elements) => {
                return elements.try_for_each(|it| self.push(it, ty, mask));
            }
            InitializerKind::Mask { mask, value } => {
                return self.push(value, ty, mask.value().integer_bits()?);
            }
            InitializerKind::Constant(constant) if mask == u64::MAX => constant.value().bits_as(ty),
            InitializerKind::Constant(constant) => masked(constant.value().integer_bits()?, mask),
            InitializerKind::Address { name: target, is_generic, offset } => {
                let addend = offset.map_or(Some(0), |it| it.value().integer_bits())?.cast_signed();
                let offset_bytes = self.bytes.len();
                self.relocations.push(Relocation {
                    offset_bytes,
                    size_bytes,
                    target,
                    addend,
                    is_generic,
                    mask,
                });
                0
            }
            InitializerKind::Field { .. } => return None,
        };
        self.bytes.extend_from_slice(&u128::from(bits).to_le_bytes()[..size_bytes]);
        Some(())
    }
}

fn masked(bits: u64, mask: u64) -> u64 {
    (bits & mask).checked_shr(mask.trailing_zeros()).unwrap_or(0)
}
