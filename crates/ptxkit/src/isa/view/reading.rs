//! An instruction's modifiers and operands by name. The typed views are built on this.

use core::fmt;

use super::class::Class;
use super::effects::Effects;
use crate::isa::SpecialRegister;
use crate::isa::generated::TABLES;
use crate::isa::generated::views::{self, Kind};
use crate::isa::matcher::decode::{Candidate, Decoded};
use crate::isa::matcher::eval::Case;
use crate::isa::matcher::layout::{Grouping, Layout, Place};
use crate::isa::matcher::{facts, flatten::flatten};
use crate::isa::schema::{Direction, Fact, MAX_OPERANDS, OperandData, SPACE_CLASS, Shape};
use crate::syntax::tree::NodeTag;
use crate::syntax::{Instruction, Name, NodeId, Operand, Operands};
use crate::{Span, StateSpace};

impl<'m> Instruction<'m> {
    /// Its typed view. Names are not resolved, so an instruction that has one may still be invalid.
    #[inline]
    pub fn kind(self) -> Kind<'m> {
        self.reading().as_ref().map_or(Kind::Unknown, Reading::kind)
    }

    /// Its name without modifiers, such as `cp.async.bulk`. That of an unknown instruction is its opcode.
    pub fn name(self) -> &'m str {
        self.decoded().instruction().map_or_else(|| self.mnemonic().opcode(), |known| known.name)
    }

    /// Its modifiers and operands by name, unless it fits no form of a known instruction.
    #[inline]
    pub fn reading(self) -> Option<Reading<'m>> {
        let decoded = self.decoded();
        let (mut nodes, mut count) = ([0; MAX_OPERANDS], 0);
        let operands = self.operands();
        for operand in operands.clone() {
            *nodes.get_mut(count)? = operand.index;
            count += 1;
        }
        let (candidate, layout) = match decoded.only_reading[count] {
            Some(reading) => decoded.reading(reading),
            None => decoded.choose_reading(operands, count)?,
        };
        Some(Reading { instruction: self, decoded, candidate, layout, nodes })
    }

    /// What it does apart from writing its results. An unknown instruction may read, write and do anything else.
    #[inline]
    pub fn effects(self) -> Effects {
        let unknown = Effects::READS | Effects::WRITES | Effects::OTHER;
        match self.decoded().effects {
            Some(effects) => Effects(effects) | self.effects_of_special_registers(),
            None => self.reading().map_or(unknown, |reading| reading.effects()),
        }
    }

    /// Whether it has this effect, which is not [`Effects::OTHER`] and so mostly follows from the mnemonic.
    #[inline]
    pub(crate) fn has_effect(self, effect: Effects) -> bool {
        self.own_effects().contains(effect)
    }

    /// Its effects, perhaps without the [`Effects::OTHER`] of a special register that it reads.
    #[inline]
    pub(crate) fn own_effects(self) -> Effects {
        self.decoded().effects.map_or_else(|| self.effects(), Effects)
    }

    /// A read of `%clock` may be neither merged with another nor moved.
    #[inline]
    fn effects_of_special_registers(self) -> Effects {
        let is_volatile = |name: Name<'_>| SpecialRegister::is_volatile_name(name.as_bytes());
        match self.decoded().reads_special && self.operands().names().any(is_volatile) {
            true => Effects::OTHER,
            false => Effects::NONE,
        }
    }

    /// Where it would do something else under another header.
    #[cfg(feature = "edit")]
    pub(crate) fn edges(self) -> impl Iterator<Item = crate::target::Edge> + use<'m> {
        let case = self.reading().map(|it| Case::of_modifiers(&it.candidate.form_match));
        case.into_iter().flat_map(Case::edges)
    }

    /// Its modifier that must be the same throughout a function, with the message for when it is not.
    #[inline]
    pub(crate) fn function_wide_modifier(self) -> Option<(Span, &'static str)> {
        let decoded = self.decoded();
        let (position, message) = decoded.function_wide_modifier?;
        Some((decoded.modifier_span(self, position), message))
    }

    /// Whether its verdict may depend on the value of one of its constants.
    pub(crate) fn has_constant_that_is_read(self) -> bool {
        let operands = self.guard_and_operands();
        let is_read =
            |(fact, _): &(facts::Fact, Span)| matches!(fact, facts::Fact::Constant(_, Some(_)));
        // An unknown constant hides its value, but looks like any other.
        self.decoded().reads_values
            && (!operands.tree.unknown_constants.is_empty()
                || facts::collect(operands, true, &[]).iter().any(is_read))
    }

    #[inline]
    pub(in crate::isa) fn decoded(self) -> &'m Decoded {
        self.mnemonic().decoded()
    }
}

impl Decoded {
    /// Tells forms apart by the brackets and bars of the operands, or else by all that the text shows.
    fn choose_reading(
        &self,
        operands: Operands<'_>,
        count: usize,
    ) -> Option<(&Candidate, &Layout)> {
        let has_parts = |layout: &Layout| {
            layout.items.iter().zip(operands.clone()).all(|(item, operand)| {
                match (item.grouping, operand.node().tag()) {
                    (Grouping::Single, tag) => {
                        tag != NodeTag::Pair || operand.text().ends_with(b"_")
                    }
                    (Grouping::Pair, tag) => tag == NodeTag::Pair,
                    // An offset is a child of an address too.
                    (Grouping::Brackets, NodeTag::Brackets) => {
                        item.parts.len()
                            == operand.as_address().map_or(operand.children().count(), |_| 1)
                    }
                    (Grouping::Brackets, _) => false,
                }
            })
        };
        let readings = self.readings.iter().map(|&reading| self.reading(reading));
        let mut possible =
            readings.filter(|(_, layout)| layout.items.len() == count && has_parts(layout));
        let first = possible.next()?;
        if possible.next().is_none() {
            return Some(first);
        }
        let arguments = flatten(&facts::collect(operands.clone(), self.reads_values, &[]));
        let verdict = self.judge(&arguments, None).filter(|verdict| has_parts(verdict.layout));
        Some(verdict.map_or(first, |verdict| self.reading(verdict.reading)))
    }

    pub(in crate::isa) fn modifier_span(&self, instruction: Instruction<'_>, position: u8) -> Span {
        let name_words =
            self.instruction().map_or(0, |instruction| instruction.name.split('.').count());
        instruction
            .words()
            .nth(name_words + usize::from(position))
            .map_or(instruction.span(), |word| word.span())
    }
}

/// An instruction, matched with one of its forms.
///
/// ```
/// use ptxkit::isa::Direction;
///
/// let module = ptxkit::Module::parse(".entry k { ld.global.f32 %f1, [%rd1]; }")?;
/// let load = module.instructions().next().unwrap().reading().unwrap();
/// let operands: Vec<_> = load.operands().map(|it| (it.name, it.direction)).collect();
/// assert_eq!(operands, [("dst", Direction::Out), ("address", Direction::In)]);
/// # Ok::<(), ptxkit::ParseError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Reading<'m> {
    pub(crate) instruction: Instruction<'m>,
    pub(super) decoded: &'m Decoded,
    pub(super) candidate: &'m Candidate,
    pub(super) layout: &'m Layout,
    nodes: [u32; MAX_OPERANDS],
}

/// A modifier, under the name of its field in the typed view.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct NamedModifier {
    /// Such as `space`.
    pub name: &'static str,
    /// Such as `global`, without its dot.
    pub word: &'static str,
    /// Whether it is only there or not, rather than one of a class.
    pub is_flag: bool,
    /// Where it stands, with its dot.
    pub span: Span,
}

/// An operand, under the name of its field in the typed view.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct NamedOperand<'m> {
    /// Such as `dst`.
    pub name: &'static str,
    /// Whether the registers in it are read or written.
    pub direction: Direction,
    /// The operand. Each side of `d|p`, and each part of `[image, coordinates]`, is one of its own.
    pub operand: Operand<'m>,
}

impl<'m> Reading<'m> {
    /// Its typed view.
    #[inline]
    pub fn kind(&self) -> Kind<'m> {
        views::kind(self.decoded.index.unwrap_or_default(), self)
    }

    /// The instruction's name, such as `cp.async.bulk`.
    pub fn name(&self) -> &'static str {
        self.candidate.form_match.instruction.name
    }

    /// What it does apart from writing its results.
    #[inline]
    pub fn effects(&self) -> Effects {
        Effects(self.candidate.effects) | self.instruction.effects_of_special_registers()
    }

    /// The modifiers that it has, in the order of the typed view's fields. Those that ptxas ignores, or takes
    /// only by accident, are left out.
    pub fn modifiers(&self) -> impl Iterator<Item = NamedModifier> + use<'m> {
        let Self { instruction, decoded, candidate, .. } = *self;
        let slots =
            TABLES.slots(candidate.form_match.instruction.slots).zip(&candidate.form_match.slots);
        slots.zip(0..).filter_map(move |((slot, filled), index)| {
            let variant = usize::from(candidate.variants[usize::from(index)]).checked_sub(1);
            let variant =
                variant.filter(|_| !candidate.form_match.instruction.hides_slot(index))?;
            let (word, span) = match *filled {
                Some((word, position)) => (word, decoded.modifier_span(instruction, position)),
                // Another modifier implies it, as `.const[2]` does `.const`.
                None => (
                    TABLES.ids(TABLES.class(slot.class?).words)[variant],
                    instruction.mnemonic_span(),
                ),
            };
            Some(NamedModifier {
                name: TABLES.text(slot.name),
                word: TABLES.word(word).text,
                is_flag: slot.class.is_none(),
                span,
            })
        })
    }

    /// Whether ptxas takes these modifiers only by accident, or ignores one of them.
    pub fn is_quirk(&self) -> bool {
        let dots = |text: &str| text.matches('.').count();
        let written = dots(self.instruction.mnemonic().as_str()) - dots(self.name());
        self.candidate.form_match.quirks().next().is_some() || self.modifiers().count() < written
    }

    /// The name of each modifier and operand that any form of the instruction has, and whether it is a flag.
    pub fn field_names(&self) -> impl Iterator<Item = (&'static str, bool)> + use<> {
        let instruction = self.candidate.form_match.instruction;
        let slots =
            TABLES.slots(instruction.slots).zip(0..).filter(|&(_, it)| !instruction.hides_slot(it));
        let modifiers = slots.map(|(slot, _)| (slot.name, slot.class.is_none()));
        let names = TABLES.ids(instruction.operand_names).iter().zip(0..);
        let operands =
            names.filter(|&(_, it)| !instruction.hides_operand(it)).map(|(&name, _)| (name, false));
        modifiers.chain(operands).map(|(name, is_flag)| (*TABLES.text(name), is_flag))
    }

    /// The operands that it has, in source order.
    #[inline]
    pub fn operands(&self) -> impl Iterator<Item = NamedOperand<'m>> + use<'m> {
        let reading = *self;
        self.layout.named.iter().map(move |&(name, place)| reading.named(name, place))
    }

    #[inline(always)]
    pub(super) fn named(&self, name: &'static str, place: Place) -> NamedOperand<'m> {
        NamedOperand { name, direction: self.direction(place), operand: self.at(place) }
    }

    /// Whether an operand is read, written or both.
    #[inline]
    fn direction(&self, place: Place) -> Direction {
        let is_zero = |it: Operand<'_>| {
            it.as_constant().is_some_and(|it| it.is_known() && it.value().integer_bits() == Some(0))
        };
        match place.direction {
            Direction::InOut if self.read_condition(place.field).is_some_and(is_zero) => {
                Direction::Out
            }
            direction => direction,
        }
    }

    /// The operand that decides whether this one is read at all.
    #[cold]
    pub(crate) fn read_condition(&self, field: u8) -> Option<Operand<'m>> {
        Case::of_modifiers(&self.candidate.form_match).facts().find_map(|fact| match fact {
            Fact::ReadUnlessZero(operand, condition) if operand == field => {
                self.optional_operand(condition.into())
            }
            _ => None,
        })
    }

    /// The space that its modifiers name first, or else the one that its address must be in.
    /// `None` is a generic address, or no address.
    pub fn state_space(&self) -> Option<StateSpace> {
        let form_match = &self.candidate.form_match;
        let spaces = TABLES
            .modifiers(form_match.form.modifiers)
            .filter(|modifier| form_match.class(modifier.slot) == Some(SPACE_CLASS));
        let of_address = |operand: &OperandData| match TABLES.shapes(operand.shapes).next()? {
            Shape::Address { space, .. } | Shape::Base { space, .. } => {
                Case::of_modifiers(form_match).source_text(*space)
            }
            _ => None,
        };
        let addresses = self.layout.items.iter().filter_map(|item| of_address(item.operand));
        let name =
            spaces.filter_map(|modifier| form_match.text(modifier.slot)).chain(addresses).next()?;
        StateSpace::from_name(name.as_bytes())
    }

    #[inline(always)]
    fn at(&self, place: Place) -> Operand<'m> {
        let whole = Operand::new(
            self.instruction.guard_and_operands().tree,
            NodeId(self.nodes[usize::from(place.item)]),
        );
        match place.part {
            None if whole.node().tag() != NodeTag::Pair => whole,
            part => part_of(whole, part.unwrap_or(0)),
        }
    }

    // The generated views call these with the fields of their own instruction.

    #[inline]
    pub(in crate::isa) fn flag(&self, slot: usize) -> bool {
        self.candidate.variants[slot] != 0
    }

    #[inline(never)]
    pub(in crate::isa) fn optional_word<T: Class>(&self, slot: usize) -> Option<T> {
        T::VARIANTS.get(usize::from(self.candidate.variants[slot]).wrapping_sub(1)).copied()
    }

    #[inline(never)]
    pub(in crate::isa) fn word<T: Class>(&self, slot: usize) -> T {
        T::VARIANTS[usize::from(self.candidate.variants[slot]) - 1]
    }

    #[inline(never)]
    pub(in crate::isa) fn optional_operand(&self, field: usize) -> Option<Operand<'m>> {
        self.layout.places[field].map(|place| self.at(place))
    }

    #[inline(never)]
    pub(in crate::isa) fn operand(&self, field: usize) -> Operand<'m> {
        self.at(self.layout.places[field].expect("every form has this operand"))
    }
}

#[inline(never)]
fn part_of(whole: Operand<'_>, part: u8) -> Operand<'_> {
    whole.children().nth(part.into()).unwrap_or(whole)
}

impl fmt::Debug for Reading<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = formatter.debug_struct(self.name());
        self.modifiers().for_each(|modifier| _ = fields.field(modifier.name, &modifier.word));
        self.operands().for_each(|operand| _ = fields.field(operand.name, &operand.operand));
        fields.finish()
    }
}
