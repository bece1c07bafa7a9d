//! Looks up the names in one function's instructions, and numbers its registers.

use alloc::{vec, vec::Vec};
use core::ops::Range;

use hashbrown::HashMap;

use super::{Register, RegisterId};
use crate::{
    Analysis, Span, Type,
    isa::{Effects, Kind, Memory, kinds::Call, lane_of},
    names::{Occurrence, SpecialRegister, SymbolId, SymbolKind, take_occurrences},
    syntax::{
        Function, Instruction, Name, NodeId, Operand, OperandKind, Statement, StatementKind,
        Variable,
        tree::{NodeTag, Tree},
    },
};

/// What each name in the instructions of one function stands for.
///
/// It is owned, and belongs to that function: an operand of any other resolves to nothing.
#[derive(Clone, Debug)]
pub struct Resolver {
    first_node: u32,
    /// By node, from `first_node` on.
    referents: Vec<Referent>,
    registers: Vec<Register>,
    /// The registers of the function's parameters and results, by their nodes.
    parameters: Vec<(NodeId, Range<u32>)>,
    carry: Option<RegisterId>,
}

/// What a name, with the element that it selects, refers to.
#[derive(Clone, Copy, Debug)]
pub(super) enum Referent {
    /// The node is no name, or an undeclared one.
    Nothing,
    /// The first register, and how many: more than one for a whole vector.
    Registers(u32, u8),
    Special(SpecialRegister, Option<u8>),
    Variable(SymbolId, Memory),
    /// The variable of `array[index]`, and the bytes of an element.
    Array(SymbolId, Memory, u8),
    Function(SymbolId),
    Label(SymbolId),
    Targets(SymbolId),
    /// A constant argument of a call, with the type of its parameter.
    Argument(Type),
}

const _: () = assert!(size_of::<Referent>() == 8);

impl Resolver {
    /// Resolves a function of the analysed module, in time that follows its size.
    pub fn new(analysis: &Analysis, function: Function<'_>) -> Self {
        let statement = function.statement();
        analysis.assert_is_of(statement.tree);
        let (tree, first_node) = (statement.tree, statement.data().first_node);
        let end = tree.nodes_end(statement.index + statement.data().descendants());
        let referents = vec![Referent::Nothing; (end - first_node) as usize];
        // Compilers write each register once.
        let instructions = statement.data().descendants() as usize;
        let registers = Vec::with_capacity(instructions);
        let (parameters, carry, known, members, ranges) = Default::default();
        let resolver = Self { first_node, referents, registers, parameters, carry };
        let mut builder = Builder { analysis, tree, resolver, known, members, ranges };
        function
            .signature()
            .returns()
            .chain(function.parameters())
            .for_each(|it| builder.parameter(it));
        let mut occurrences = analysis.occurrences_in(function.span());
        for instruction in function.instructions() {
            builder
                .instruction(instruction, take_occurrences(&mut occurrences, instruction.span()));
        }
        builder.resolver
    }

    /// The registers that the function mentions or has as parameters, in the order of their ids.
    pub fn registers(&self) -> &[Register] {
        &self.registers
    }

    /// The register with this id.
    #[inline]
    pub fn register(&self, id: RegisterId) -> &Register {
        &self.registers[id.index()]
    }

    /// The carry flag, if an instruction of the function reads or writes it.
    pub fn carry(&self) -> Option<RegisterId> {
        self.carry
    }

    /// The registers that hold a parameter or a result of the function; none unless it is in `.reg`.
    pub fn parameter_registers(
        &self,
        parameter: Variable<'_>,
    ) -> impl ExactSizeIterator<Item = RegisterId> + Clone + use<> {
        let found = self.parameters.binary_search_by_key(&parameter.id(), |(node, _)| *node);
        found.map_or(0..0, |index| self.parameters[index].1.clone()).map(RegisterId)
    }

    /// Every register in an operand, at any depth: an address's base, a vector's elements, and so on.
    #[inline]
    pub fn registers_in(&self, operand: Operand<'_>) -> impl Iterator<Item = RegisterId> + Clone {
        self.mentions(operand).map(|(register, _)| register)
    }

    /// The same, each with the span of its name.
    #[inline]
    pub(crate) fn mentions(
        &self,
        operand: Operand<'_>,
    ) -> impl Iterator<Item = (RegisterId, Span)> + Clone {
        (operand.index..operand.tree.after_node(operand.index)).flat_map(move |node| {
            let (first, count) = match self.referent(node) {
                Referent::Registers(first, count) => (first, count),
                _ => (0, 0),
            };
            (first..first + u32::from(count)).map(move |register| {
                let start = operand.tree.nodes[node as usize].span().start;
                let length = self.registers[register as usize].name.len() as u32;
                (RegisterId(register), Span::new(start, start + length))
            })
        })
    }

    /// How many nodes of the syntax tree the function has.
    #[cfg(feature = "lint")]
    pub(crate) fn node_count(&self) -> usize {
        self.referents.len()
    }

    /// Where the first variable in an operand is declared.
    pub(super) fn memory_of(&self, operand: Operand<'_>) -> Memory {
        let memory = (operand.index..operand.tree.after_node(operand.index)).find_map(|node| {
            match self.referent(node) {
                Referent::Variable(_, memory) | Referent::Array(_, memory, _) => Some(memory),
                _ => None,
            }
        });
        memory.unwrap_or(Memory::Generic)
    }

    #[inline]
    pub(super) fn referent(&self, node: u32) -> Referent {
        let index = node.wrapping_sub(self.first_node) as usize;
        self.referents.get(index).copied().unwrap_or(Referent::Nothing)
    }
}

struct Builder<'a> {
    analysis: &'a Analysis,
    tree: &'a Tree<'a>,
    resolver: Resolver,
    /// By symbol and index in its range.
    known: HashMap<u64, Referent>,
    /// The same for the members of ranges, side by side, while that takes little room.
    members: Vec<Referent>,
    /// Those ranges, each with its part of `members`.
    ranges: Vec<(SymbolId, Range<usize>)>,
}

impl Builder<'_> {
    fn parameter(&mut self, parameter: Variable<'_>) {
        let referent = self.analysis.resolve(parameter.name()).map(|it| self.declared(it));
        if let Some(Referent::Registers(first, count)) = referent {
            self.resolver.parameters.push((parameter.id(), first..first + u32::from(count)));
        }
    }

    /// `occurrences` are those of the instruction.
    #[inline]
    fn instruction(&mut self, instruction: Instruction<'_>, mut occurrences: &[Occurrence]) {
        let nodes = instruction.guard_and_operands();
        let mut previous_tag = NodeTag::Sink;
        for index in nodes.next..nodes.end {
            let node = self.tree.nodes[index as usize];
            let is_array = core::mem::replace(&mut previous_tag, node.tag()) == NodeTag::Element;
            if !matches!(node.tag(), NodeTag::Name | NodeTag::Selected) {
                continue;
            }
            let declared = match occurrences {
                [first, rest @ ..] if first.span.start == node.span().start => {
                    occurrences = rest;
                    Some(self.declared(*first))
                }
                _ => None,
            };
            let referent = match declared {
                Some(referent) if node.tag() == NodeTag::Name && !is_array => referent,
                _ => self.unusual(Operand::new(self.tree, NodeId(index)), declared, is_array),
            };
            self.resolver.referents[(index - self.resolver.first_node) as usize] = referent;
        }
        let effects = instruction.own_effects();
        if effects.contains(Effects::CALLS) {
            self.type_arguments(instruction);
        }
        if effects.intersects(Effects::READS_CARRY | Effects::WRITES_CARRY) {
            let Resolver { registers, carry, .. } = &mut self.resolver;
            carry.get_or_insert_with(|| {
                registers.push(Register::CARRY);
                RegisterId::new(registers.len() - 1)
            });
        }
    }

    /// Gives each constant argument of a call the type of its parameter, in the function or the prototype.
    fn type_arguments(&mut self, call: Instruction<'_>) -> Option<()> {
        let Kind::Call(Call { callee, arguments, prototype, .. }) = call.kind() else {
            return None;
        };
        let (Referent::Function(symbol) | Referent::Targets(symbol)) =
            self.resolver.referent(prototype.unwrap_or(callee).index)
        else {
            return None;
        };
        let signature =
            match Statement::new(self.tree, self.analysis.symbol(symbol).statement).kind() {
                StatementKind::Function(function) => function.signature(),
                StatementKind::CallPrototype(prototype) => prototype.signature(),
                _ => return None,
            };
        for (argument, parameter) in arguments?.children().zip(signature.parameters()) {
            if argument.as_constant().is_some() {
                self.resolver.referents[(argument.index - self.resolver.first_node) as usize] =
                    Referent::Argument(parameter.ty());
            }
        }
        Some(())
    }

    /// A special register, an element of a vector, or an array with an index.
    #[inline(never)]
    fn unusual(
        &self,
        operand: Operand<'_>,
        declared: Option<Referent>,
        is_array: bool,
    ) -> Referent {
        let (name, lane): (Name<'_>, _) = match operand.kind() {
            OperandKind::Name(name) => (name, None),
            OperandKind::Selected { name, selector } => (name, lane_of(&selector.as_bytes()[1..])),
            _ => return Referent::Nothing,
        };
        match (declared, lane) {
            (None, _) => SpecialRegister::from_name(name.as_bytes())
                .map_or(Referent::Nothing, |special| Referent::Special(special, lane)),
            (Some(Referent::Registers(first, count)), Some(lane)) if lane < count => {
                Referent::Registers(first + u32::from(lane), 1)
            }
            (Some(Referent::Variable(id, memory)), _) if is_array => {
                let declaration = Statement::new(self.tree, self.analysis.symbol(id).statement);
                let layout = declaration.as_declaration().map(|it| it.element_layout());
                Referent::Array(id, memory, layout.map_or(1, |layout| layout.size_bytes as u8))
            }
            (Some(referent), _) => referent,
        }
    }

    #[inline]
    fn declared(&mut self, occurrence: Occurrence) -> Referent {
        let range = self.ranges.iter().find(|(symbol, _)| *symbol == occurrence.symbol);
        let slot = range
            .zip(occurrence.index())
            .and_then(|((_, it), index)| it.clone().nth(index as usize));
        let Some(slot) = slot else { return self.declared_elsewhere(occurrence) };
        if let Referent::Nothing = self.members[slot] {
            self.members[slot] = self.first_mention(occurrence);
        }
        self.members[slot]
    }

    /// Gives a range its part of `members`, or else looks the name up by its hash.
    fn declared_elsewhere(&mut self, occurrence: Occurrence) -> Referent {
        /// Compilers declare one range for each type.
        const MOST_RANGES: usize = 8;
        let (start, room) = (self.members.len(), 2 * self.resolver.referents.len());
        if let Some(count) = self.analysis.symbol(occurrence.symbol).count
            && occurrence.index().is_some_and(|index| index < count)
            && self.ranges.len() < MOST_RANGES
            && start + count as usize <= room
        {
            self.members.resize(start + count as usize, Referent::Nothing);
            self.ranges.push((occurrence.symbol, start..self.members.len()));
            return self.declared(occurrence);
        }
        let member = occurrence.index().unwrap_or(u32::MAX);
        let key = (occurrence.symbol.index() as u64) << 32 | u64::from(member);
        if let Some(&referent) = self.known.get(&key) {
            return referent;
        }
        let referent = self.first_mention(occurrence);
        self.known.insert(key, referent);
        referent
    }

    fn first_mention(&mut self, occurrence: Occurrence) -> Referent {
        let (id, symbol) = (occurrence.symbol, self.analysis.symbol(occurrence.symbol));
        match symbol.kind {
            SymbolKind::Register => {}
            SymbolKind::Variable => {
                return Referent::Variable(id, symbol.space.map_or(Memory::Generic, Memory::from));
            }
            SymbolKind::Function => return Referent::Function(id),
            SymbolKind::Label | SymbolKind::SectionLabel => return Referent::Label(id),
            SymbolKind::BranchTargets | SymbolKind::CallTargets | SymbolKind::CallPrototype => {
                return Referent::Targets(id);
            }
        }
        let declaration = Statement::new(self.tree, symbol.statement).as_declaration();
        let count = declaration.and_then(|it| it.vector()).map_or(1, |vector| vector.get()) as u8;
        let first = self.resolver.registers.len() as u32;
        self.resolver.registers.extend((0..count).map(|lane| Register {
            symbol: Some(id),
            index: occurrence.index(),
            lane: (count > 1).then_some(lane),
            ty: symbol.ty,
            name: occurrence.span,
        }));
        Referent::Registers(first, count)
    }
}
