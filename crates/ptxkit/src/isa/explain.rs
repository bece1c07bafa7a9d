//! The description of an instruction, for people to read.

use alloc::borrow::ToOwned;
use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use super::decode::Filling;
use super::describe::named_bits;
use super::eval::Case;
use super::gate::Gate;
use super::generated::TABLES;
use super::schema::{
    Action, Direction, EFFECTS, Expr, Id, InstructionData, List, OperandData, Shape, Source, option,
};
use crate::diagnostic::nearest;

/// What the description says of one instruction. `Display` writes all of it.
///
/// ```
/// let popc = ptxkit::isa::Explanation::of("popc.b32").unwrap();
/// assert_eq!(popc.name(), "popc");
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Explanation(&'static InstructionData);

/// One way to write an instruction.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Form {
    /// The modifiers: `.{a|b}` is a choice, and `[.a]` may be left out.
    pub mnemonic: String,
    /// Each operand's direction, name and shape.
    pub operands: String,
    /// The gates, rules and effects of this form alone.
    pub notes: Vec<String>,
}

impl Explanation {
    /// The instruction with this name, or the one that this mnemonic starts with.
    pub fn of(mnemonic: &str) -> Option<Self> {
        TABLES
            .spell(mnemonic)
            .map(|spelling| Self(&TABLES.instructions[usize::from(spelling.index)]))
    }

    /// The instruction whose name this could be a misspelling of.
    pub fn nearest(name: &str) -> Option<Self> {
        nearest(name.as_bytes(), Self::all().map(Self::name)).and_then(Self::of)
    }

    /// Every instruction, by name.
    pub fn all() -> impl Iterator<Item = Self> {
        TABLES.instructions.iter().map(Self)
    }

    /// Its name, such as `cp.async.bulk`.
    pub fn name(self) -> &'static str {
        self.0.name
    }

    /// What it does, in a line.
    pub fn summary(self) -> &'static str {
        TABLES.text(self.0.summary)
    }

    /// The group that it is described with, such as `memory`.
    pub fn family(self) -> &'static str {
        TABLES.text(self.0.family)
    }

    /// The gates, rules and effects that all its forms share.
    pub fn notes(self) -> Vec<String> {
        let mut notes = self
            .fillings()
            .next()
            .map_or_else(Vec::new, |filling| Case::of_modifiers(&filling).notes(self.0.rules));
        for modifier in TABLES.forms(self.0.forms).flat_map(|form| TABLES.modifiers(form.modifiers))
        {
            for word in TABLES.words(modifier.words) {
                for &gate in TABLES.ids(word.gates) {
                    let note = format!("with `.{}`, needs {}", word.text, Gate::new(&TABLES, gate));
                    if !notes.contains(&note) {
                        notes.push(note);
                    }
                }
            }
        }
        notes
    }

    /// The ways to write it.
    pub fn forms(self) -> Vec<Form> {
        self.fillings().map(|filling| Case::of_modifiers(&filling).form()).collect()
    }

    fn fillings(self) -> impl Iterator<Item = Filling> {
        TABLES.forms(self.0.forms).map(move |form| Filling::empty(&TABLES, self.0, form))
    }
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}: {}", self.name(), self.summary())?;
        self.notes().iter().try_for_each(|note| writeln!(f, "  - {note}"))?;
        for form in self.forms() {
            writeln!(f, "\n{}", form.mnemonic)?;
            if !form.operands.is_empty() {
                writeln!(f, "    {}", form.operands)?;
            }
            form.notes.iter().try_for_each(|note| writeln!(f, "  - {note}"))?;
        }
        Ok(())
    }
}

impl Case<'_> {
    fn form(&self) -> Form {
        let form = self.filling.form;
        let mut mnemonic = self.filling.instruction.name.to_owned();
        let mut modifiers: Vec<_> = self.tables.modifiers(form.modifiers).collect();
        let leading = self.tables.ids(self.filling.instruction.leading);
        modifiers.sort_by_key(|modifier| {
            leading.iter().position(|&slot| slot == modifier.slot.into()).unwrap_or(usize::MAX)
        });
        for modifier in modifiers {
            let words: Vec<&str> =
                self.tables.words(modifier.words).map(|word| word.text).collect();
            let text = match words[..] {
                [word] => format!(".{word}"),
                _ => format!(".{{{}: {}}}", self.slot_name(modifier.slot), words.join("|")),
            };
            mnemonic += &if modifier.optional { format!("[{text}]") } else { text };
        }
        Form {
            mnemonic,
            operands: self.operands_syntax(form.operands),
            notes: self.notes(form.rules),
        }
    }

    fn notes(&self, rules: List) -> Vec<String> {
        let notes = self.tables.rules(rules).map(|rule| {
            let text = match rule.action {
                Action::Needs(gate) => format!("needs {}", Gate::new(self.tables, gate)),
                Action::Affects(effects) => {
                    format!("effects: {}", named_bits(&EFFECTS, effects).join(", "))
                }
                Action::Ignores(words) => {
                    format!("ignores an extra {}", self.tables.either_word(self.tables.ids(words)))
                }
                Action::Warn(_) => return format!("warning: {}", self.rule_text(rule)),
                _ => return self.rule_text(rule),
            };
            match rule.condition {
                Some(condition) => format!("with {}, {text}", self.phrase(condition, true)),
                None => text,
            }
        });
        notes.collect()
    }

    fn operands_syntax(&self, operands: List) -> String {
        let mut text = String::new();
        for operand in self.tables.operands(operands) {
            if !text.is_empty() {
                text += if operand.joined { " | " } else { ", " };
            }
            text += &self.operand_syntax(operand);
        }
        text
    }

    fn operand_syntax(&self, operand: &OperandData) -> String {
        let direction = match operand.direction {
            Direction::In => "",
            Direction::Out => "out ",
            Direction::InOut => "inout ",
        };
        let optional = if operand.optional { "?" } else { "" };
        let name = operand
            .field
            .map_or_else(String::new, |field| format!("{}{optional}: ", self.operand_name(field)));
        let condition = operand
            .condition
            .map_or_else(String::new, |id| format!(" (with {})", self.phrase(id, true)));
        format!("{direction}{name}{}{condition}", self.shapes_syntax(operand.shapes))
    }

    fn shapes_syntax(&self, shapes: List) -> String {
        self.tables
            .shapes(shapes)
            .map(|shape| self.shape_syntax(shape))
            .collect::<Vec<_>>()
            .join("|")
    }

    pub(super) fn shape_syntax(&self, shape: &Shape) -> String {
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
            Shape::Value { ty, options, values } => {
                let extras =
                    OPTIONS.iter().filter(|(bit, _)| options & bit != 0).map(|(_, text)| *text);
                format!(
                    "{}{}{}",
                    self.source_syntax(ty),
                    limits(values),
                    extras.collect::<String>()
                )
            }
            Shape::Immediate { values } => format!("constant{}", limits(values)),
            Shape::Braces { elements, length, .. } => {
                let length =
                    length.map_or_else(|| "any".to_owned(), |length| self.length_syntax(length));
                format!("{{{} × {length}}}", self.shapes_syntax(elements))
            }
            Shape::Address { space, .. } => format!("[{} address]", self.source_syntax(space)),
            Shape::Base { space, .. } => format!("{} address", self.source_syntax(space)),
            Shape::Brackets { operands } => format!("[{}]", self.operands_syntax(operands)),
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
            .modifiers(self.filling.form.modifiers)
            .find(|modifier| modifier.slot == slot)?;
        match self.tables.ids(modifier.words) {
            &[word] if !modifier.optional => Some(word),
            _ => None,
        }
    }

    /// A number, if the form leaves no choice in the slots that it comes from.
    fn length_syntax(&self, length: Id) -> String {
        let mut filling = self.filling.clone();
        let open = self.tables.any_expr(length, &mut |id| match *self.tables.expr(id) {
            Expr::Filled(slot)
            | Expr::Holds(slot, _)
            | Expr::TypeBits(slot)
            | Expr::WordNumber(slot, _) => {
                filling.slots[usize::from(slot)] = self.only_word(slot).map(|word| (word, 0));
                let mut modifiers = self.tables.modifiers(filling.form.modifiers);
                filling.word(slot).is_none() && modifiers.any(|modifier| modifier.slot == slot)
            }
            Expr::SameWord(..) => true,
            _ => false,
        });
        let value = Case::of_modifiers(&filling).value(length).filter(|_| !open);
        value.map_or_else(|| self.formula(length), |value| value.to_string())
    }

    fn source_syntax(&self, source: Source) -> &'static str {
        match source {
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
