//! The accesses of an instruction to memory.

use super::{Address, Base, RegisterId, Resolved, ResolvedInstruction, ResolvedOperand};
use crate::isa::{
    AccessFacts, AccessMode, Addressing, Contents, Memory, MemoryProxy, Quantity, Scope, Semantics,
    Work,
};
use crate::syntax::tree::NodeTag;

/// One access to memory. A copy has one for its source, one for its destination, and one for its mbarrier.
///
/// ```
/// use ptxkit::{isa::Memory, meaning::{Resolver, Size}};
///
/// let text = ".entry k { .reg .b64 s, g;  cp.async.cg.shared.global [s], [g+32], 16; }";
/// let module = ptxkit::Module::parse(text)?;
/// let kernel = module.function("k").unwrap();
/// let resolver = Resolver::new(&ptxkit::Analysis::new(&module), kernel);
///
/// let copy = resolver.instruction(kernel.instructions().next().unwrap()).unwrap();
/// let read = copy.accesses().find(|access| access.reads()).unwrap();
/// assert_eq!((read.space, read.size), (Memory::Global, Size::Bytes(16)));
/// assert_eq!(read.address.unwrap().offset, 32);
/// assert!(read.is_async());
/// # Ok::<(), ptxkit::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct MemoryAccess<'a> {
    /// The operand that says where it goes.
    pub operand: ResolvedOperand<'a>,
    /// How that operand says so.
    pub addressing: Addressing,
    /// The address of the first byte, unless a descriptor, a tensor map or a handle hides it.
    pub address: Option<Address>,
    /// The space in which the instruction reads the address.
    pub space: Memory,
    /// Where the bytes are. It is `space`, unless that is generic and a variable or the instruction tells more: an
    /// mbarrier is in shared memory, whatever its address.
    pub memory: Memory,
    /// Whether it reads, writes or both.
    pub mode: AccessMode,
    /// What the bytes are.
    pub contents: Contents,
    /// How many bytes lie at each address.
    pub size: Size,
    /// Whether it may leave out some of those bytes, or all: for a mask, a sink, or `cp.async`'s size of the source.
    pub is_partial: bool,
    /// The number that the address must be a multiple of; 1 if nothing is required.
    pub alignment_bytes: u32,
    /// How many lanes of a warp, from lane 0, give an address that is used. It is 8 for `ldmatrix.x1`, and mostly 32.
    pub lanes: u8,
    /// Whether the threads that execute it together give one address, and make one access between them.
    pub is_collective: bool,
    /// The operand that is stored, or else the one that is loaded into.
    pub data: Option<ResolvedOperand<'a>>,
    /// Its ordering, with the default resolved.
    pub semantics: Semantics,
    /// The threads that it is ordered with, with the default resolved. A weak or volatile access has none.
    pub scope: Option<Scope>,
    /// The asynchronous work that it is part of, if it happens after the instruction.
    pub work: Option<Work>,
    /// Its path to memory.
    pub proxy: MemoryProxy,
}

/// The size of a [`MemoryAccess`].
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Size {
    /// This many bytes.
    Bytes(u32),
    /// As many bytes as this register says.
    Register(RegisterId),
    /// The text does not tell, or the bytes are not contiguous, as for a tensor or a matrix with a stride.
    Unknown,
}

impl Size {
    /// The number of bytes, if it is constant.
    #[inline]
    pub fn bytes(self) -> Option<u32> {
        if let Self::Bytes(bytes) = self { Some(bytes) } else { None }
    }
}

impl MemoryAccess<'_> {
    /// Whether it reads memory, as an atomic operation does too.
    #[inline]
    pub fn reads(&self) -> bool {
        matches!(self.mode, AccessMode::Read | AccessMode::ReadWrite | AccessMode::Atomic)
    }

    /// Whether it writes memory, as an atomic operation does too.
    #[inline]
    pub fn writes(&self) -> bool {
        matches!(self.mode, AccessMode::Write | AccessMode::ReadWrite | AccessMode::Atomic)
    }

    /// Whether it may happen after the instruction has finished.
    #[inline]
    pub fn is_async(&self) -> bool {
        self.work.is_some()
    }
}

impl<'a> ResolvedInstruction<'a> {
    /// Its accesses to memory. A call has none of its own.
    #[inline]
    pub fn accesses(&self) -> impl Iterator<Item = MemoryAccess<'a>> + use<'a, '_> {
        self.reading.facts().accesses.iter().filter_map(|facts| self.access(facts))
    }

    /// Those to one kind of contents.
    #[cfg(feature = "lint")]
    pub(crate) fn accesses_to(
        &self,
        contents: Contents,
    ) -> impl Iterator<Item = MemoryAccess<'a>> + use<'a, '_> {
        let all = self.reading.facts().accesses.iter();
        all.filter(move |it| it.data.contents == contents).filter_map(|facts| self.access(facts))
    }

    fn access(&self, facts: &AccessFacts) -> Option<MemoryAccess<'a>> {
        let (own, described) = (self.reading.facts(), &facts.data);
        let operand = self.field(described.operand)?;
        // A factor of a matrix product may be in registers, in tensor memory or behind a descriptor.
        let is_bracketed =
            matches!(operand.operand.node().tag(), NodeTag::Brackets | NodeTag::Element);
        let is_vector = matches!(operand.value, Resolved::Vector(_));
        let address = match described.addressing {
            Addressing::Descriptor if is_bracketed || is_vector => return None,
            Addressing::Direct if facts.needs_brackets && !is_bracketed => return None,
            Addressing::Direct | Addressing::Multimem => operand.value.as_address(),
            _ => None,
        };
        let memory = match address.map(|address| address.base) {
            _ if facts.space != Memory::Generic => facts.space,
            Some(Base::Variable(_)) => self.resolver.memory_of(operand.operand),
            _ => described.points_into.unwrap_or(Memory::Generic),
        };
        let size = self.size(facts.bytes);
        let limit = self.optional_value(described.limit);
        let is_limited = limit.is_some_and(|it| it.as_constant() != size.bytes().map(u64::from));
        let data = described.data.and_then(|field| self.field(field));
        let has_sink = match data.map(|it| it.value) {
            Some(Resolved::Vector(mut all)) => all.any(|it| matches!(it, Resolved::Sink)),
            _ => false,
        };
        let (semantics, scope) = match (described.contents, own.work, own.semantics, described.mode)
        {
            // The completion of asynchronous work releases what that work wrote.
            (Contents::Mbarrier, Some(_), ..) => (Semantics::Release, Some(Scope::Cluster)),
            (_, _, Some(semantics), _) => (semantics, own.scope),
            (.., AccessMode::Atomic) => (Semantics::Relaxed, own.scope),
            _ => (Semantics::Weak, None),
        };
        Some(MemoryAccess {
            operand,
            addressing: described.addressing,
            address,
            space: facts.space,
            memory,
            mode: described.mode,
            contents: described.contents,
            size,
            is_partial: described.is_partial || is_limited || has_sink,
            alignment_bytes: self.size(facts.alignment).bytes().unwrap_or(1).max(1),
            lanes: facts.lanes,
            is_collective: described.is_collective,
            data,
            semantics,
            scope,
            work: own.work,
            proxy: described.proxy,
        })
    }

    fn size(&self, quantity: Option<Quantity>) -> Size {
        match quantity {
            None => Size::Unknown,
            Some(Quantity::Constant(bytes)) => Size::Bytes(bytes),
            Some(Quantity::Operand(field)) => match self.optional_value(Some(field)) {
                Some(Resolved::Constant(bytes)) => {
                    bytes.try_into().map_or(Size::Unknown, Size::Bytes)
                }
                Some(Resolved::Register(register)) => Size::Register(register),
                _ => Size::Unknown,
            },
        }
    }
}
