//! The operands of a form in the short notation of `explain`.

use alloc::borrow::ToOwned;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec;
use alloc::vec::Vec;

use crate::isa::matcher::eval::Case;
use crate::isa::messages::words::either;
use crate::isa::schema::{Direction, Expr, Id, List, OperandData, Shape, Source, option};

/// More ways than this to fill the slots of one expression are not tried.
const MAX_FILLINGS: usize = 1024;

impl Case<'_> {
    /// The values that an expression has over all the form's modifiers, unless it needs more than those.
    fn outcomes(&self, id: Id) -> Option<Vec<i64>> {
        if self.form_match.is_written() {
            return Some(vec![self.value(id)?]);
        }
        let mut form_matches = vec![self.form_match.clone()];
        for modifier in self.tables.modifiers(self.form_match.form.modifiers) {
            let reads_slot = &mut |id| match *self.tables.expr(id) {
                Expr::Filled(slot)
                | Expr::Holds(slot, _)
                | Expr::TypeBits(slot)
                | Expr::WordNumber(slot, _) => slot == modifier.slot,
                Expr::SameWord(a, b) => a == modifier.slot || b == modifier.slot,
                _ => false,
            };
            if !self.tables.any_expr(id, reads_slot) {
                continue;
            }
            for mut form_match in core::mem::take(&mut form_matches) {
                form_matches.extend(modifier.optional.then(|| form_match.clone()));
                for &word in self.tables.ids(modifier.words) {
                    form_match.slots[usize::from(modifier.slot)] = Some((word, 0));
                    form_matches.push(form_match.clone());
                }
            }
            if form_matches.len() > MAX_FILLINGS {
                return None;
            }
        }
        let mut values = Vec::new();
        for form_match in &form_matches {
            let value = Case::of_modifiers(form_match).value(id)?;
            if let Err(position) = values.binary_search(&value) {
                values.insert(position, value);
            }
        }
        Some(values)
    }

    /// The truth of a condition, if it is the same however the form is written.
    pub(crate) fn settled(&self, id: Id) -> Option<bool> {
        match self.outcomes(id)?[..] {
            [value] => Some(value != 0),
            _ => None,
        }
    }

    fn length_syntax(&self, length: Id) -> String {
        let mut values = self.outcomes(length);
        values.iter_mut().for_each(|values| values.retain(|&value| value > 0));
        match (values.as_deref(), self.tables.expr(length)) {
            (Some([value]), _) => value.to_string(),
            (None, _) | (_, Expr::WordNumber(..)) => self.formula(length),
            (Some([first, _, _, _, .., last]), _) => format!("{first} to {last}, by the modifiers"),
            (Some(values), _) => {
                either(&mut values.iter().map(i64::to_string)) + ", by the modifiers"
            }
        }
    }

    /// The operands that the modifiers do not rule out.
    pub(super) fn possible_operands(
        &self,
        operands: List,
    ) -> impl Iterator<Item = &'static OperandData> {
        let operands = self.tables.operands(operands);
        operands.filter(|it| it.condition.is_none_or(|id| self.settled(id) != Some(false)))
    }

    pub(super) fn operands_syntax(&self, operands: List) -> Vec<String> {
        self.possible_operands(operands).map(|operand| self.operand_syntax(operand)).collect()
    }

    pub(crate) fn operand_syntax(&self, operand: &OperandData) -> String {
        let direction = match operand.direction {
            Direction::In => "",
            Direction::Out => "out ",
            Direction::InOut => "inout ",
        };
        let optional = if operand.optional { "?" } else { "" };
        let name = operand
            .field
            .map_or_else(String::new, |field| format!("{}{optional}: ", self.operand_name(field)));
        let bar = if operand.joined { "| " } else { "" };
        let condition = operand
            .condition
            .filter(|&id| self.settled(id).is_none())
            .map_or_else(String::new, |id| format!(" (with {})", self.phrase(id, true)));
        format!("{bar}{direction}{name}{}{condition}", self.shapes_syntax(operand.shapes))
    }

    fn shapes_syntax(&self, shapes: List) -> String {
        self.tables
            .shapes(shapes)
            .filter(|shape| !self.tables.is_quirk(shape))
            .map(|shape| self.shape_syntax(shape))
            .collect::<Vec<_>>()
            .join("|")
    }

    fn shape_syntax(&self, shape: &Shape) -> String {
        const OPTIONS: [(u32, &str); 10] = [
            (option::REGISTER, " register"),
            (option::IMMEDIATE, " constant"),
            (option::DOUBLE, " of twice the width"),
            (option::HALF, " of half the width"),
            (option::WIDE, " or wider"),
            (option::MINUS, " or its negation"),
            (option::SELECTOR, " or a part of it"),
            (option::SINK, "|_"),
            (option::SPECIAL, "|special register"),
            (option::SYMBOL, "|variable"),
        ];
        let limits = |values: List| {
            if values.is_empty() {
                String::new()
            } else {
                format!(" ({})", self.tables.either_value(values))
            }
        };
        match *shape {
            Shape::Value { ty, mut options, values } => {
                let mut name = self.source_syntax(ty).to_owned();
                if options & option::DOUBLE != 0
                    && let Ok(bits) = name[1..].parse::<u32>()
                {
                    name.replace_range(1.., &(2 * bits).to_string());
                    options &= !option::DOUBLE;
                }
                let extras =
                    OPTIONS.iter().filter(|(bit, _)| options & bit != 0).map(|(_, text)| *text);
                format!("{name}{}{}", limits(values), extras.collect::<String>())
            }
            Shape::Immediate { values } => format!("constant{}", limits(values)),
            Shape::Braces { elements, length, bare } => {
                let length =
                    length.map_or_else(|| "any".to_owned(), |length| self.length_syntax(length));
                if bare && length == "1" {
                    return self.shapes_syntax(elements);
                }
                format!("{{{} × {length}}}", self.shapes_syntax(elements))
            }
            Shape::Address { space, .. } => format!("[{} address]", self.source_syntax(space)),
            Shape::Base { space, .. } => format!("{} address", self.source_syntax(space)),
            Shape::Brackets { operands } => {
                format!("[{}]", self.operands_syntax(operands).join(", "))
            }
            Shape::Handle(ty) => self.tables.word(ty).text.to_owned(),
            Shape::Label => "label".to_owned(),
            Shape::BranchTargets => "branchtargets".to_owned(),
            Shape::Prototype => "prototype".to_owned(),
            Shape::Function => "function".to_owned(),
            Shape::Sink => "_".to_owned(),
            Shape::Parentheses => "(…)".to_owned(),
            Shape::Anything => "anything".to_owned(),
        }
    }

    /// The one word that the form takes in a slot, if it always has it.
    fn only_word(&self, slot: u8) -> Option<Id> {
        let modifier = self
            .tables
            .modifiers(self.form_match.form.modifiers)
            .find(|modifier| modifier.slot == slot)?;
        match self.tables.ids(modifier.words) {
            &[word] if !modifier.optional => Some(word),
            _ => None,
        }
    }

    fn source_syntax(&self, source: Source) -> &'static str {
        match source {
            // Only a state space may be left out.
            Source::InSlot(slot) if self.form_match.is_written() => {
                self.form_match.text(slot).unwrap_or("generic")
            }
            Source::InSlot(slot) => self
                .only_word(slot)
                .map_or(self.slot_name(slot), |word| self.tables.word(word).text),
            Source::Fixed(word) => self.tables.word(word).text,
            Source::GenericSpace => "generic",
            Source::AnySpace => "any",
            Source::TensorMemory => "tensor memory",
        }
    }
}
