//! Small changes to an instruction, which may or may not leave it valid.

use std::ops::Range;

use super::draw::Drawer;
use super::{Draft, ODD_OPERANDS, REGISTER_TYPES};
use crate::description::schema::{Id, InstructionData};

const NUMBERS: [i64; 22] =
    [-1, 0, 1, 2, 3, 4, 5, 7, 8, 12, 15, 16, 17, 31, 32, 33, 64, 128, 255, 256, 1024, 1 << 32];

impl Drawer<'_> {
    pub fn mutate(&mut self, instruction: &InstructionData, draft: &mut Draft) {
        if self.chance(if draft.operands.is_empty() { 85 } else { 50 }) {
            self.mutate_modifiers(instruction, &mut draft.modifiers);
        } else {
            self.mutate_operands(&mut draft.operands);
        }
    }

    fn mutate_modifiers(
        &mut self,
        instruction: &InstructionData,
        modifiers: &mut Vec<&'static str>,
    ) {
        let tables = self.judge.tables;
        let gap = self.rng.usize(..=modifiers.len());
        let at = gap.min(modifiers.len().saturating_sub(1));
        match self.rng.u8(if modifiers.is_empty() { 0..4 } else { 0..12 }) {
            0 | 1 => modifiers.insert(gap, self.word_of(instruction)),
            2 => {
                let other = &tables.instructions[self.rng.usize(..tables.instructions.len())];
                modifiers.insert(gap, self.word_of(other));
            }
            3 => modifiers.insert(gap, self.pick(tables.words).text),
            4 | 5 => drop(modifiers.remove(at)),
            6 => {
                let other = self.rng.usize(..modifiers.len());
                modifiers.swap(at, other);
            }
            7 => modifiers.insert(gap, self.pick(modifiers)),
            8 => modifiers[at] = self.word_of(instruction),
            _ => {
                let word = tables.find_word(modifiers[at]);
                let classes = tables.classes.iter().map(|class| tables.ids(class.words));
                let kin: Vec<Id> = classes
                    .filter(|words| word.is_some_and(|word| words.contains(&word)))
                    .flatten()
                    .copied()
                    .collect();
                modifiers[at] = if kin.is_empty() {
                    self.word_of(instruction)
                } else {
                    tables.word(self.pick(&kin)).text
                };
            }
        }
    }

    fn word_of(&mut self, instruction: &InstructionData) -> &'static str {
        let tables = self.judge.tables;
        let form = tables.form(self.pick(tables.ids(instruction.forms)));
        match self.rng.choice(tables.ids(form.modifiers)) {
            Some(&modifier) => {
                tables.word(self.pick(tables.ids(tables.modifier(modifier).words))).text
            }
            None => self.pick(tables.words).text,
        }
    }

    fn register(&mut self) -> String {
        format!("%{}", self.pick(&REGISTER_TYPES))
    }

    fn mutate_operands(&mut self, operands: &mut Vec<String>) {
        let at = self.rng.usize(..operands.len().max(1));
        match self.rng.u8(if operands.is_empty() { 0..1 } else { 0..12 }) {
            0 => {
                let extra = self.pick(&["%b32", "%b64", "%pred", "1", "[%b64]"]);
                operands.insert(if self.chance(70) { operands.len() } else { at }, extra.into());
            }
            1 => drop(operands.remove(if self.chance(50) { operands.len() - 1 } else { at })),
            2..=4 => operands[at] = self.pick(&ODD_OPERANDS).into(),
            _ => self.mutate_within(&mut operands[at]),
        }
    }

    fn mutate_within(&mut self, operand: &mut String) {
        let tokens = tokens(operand);
        let Some(token) = self.rng.choice(tokens) else { return *operand = self.register() };
        let text = operand[token.clone()].to_owned();
        let (braced, bracketed) = (operand[..token.start].contains('{'), operand.starts_with('['));
        let replacement = match (self.rng.u8(..10), text.parse::<i64>()) {
            (0..3, Ok(value)) => (value + self.pick(&[-1, 1, value])).to_string(),
            (3..8, Ok(_)) => self.pick(&NUMBERS).to_string(),
            _ if operand[..token.start].ends_with('+') => return,
            (0, _) if braced => format!("{text}, {text}"),
            (1, _) if braced => return *operand = operand.replacen(&format!("{text}, "), "", 1),
            (2, _) if braced => self.pick(&["_", "1", "1.5", "0f3f800000", "%tid.x"]).into(),
            (3..7, _) if braced => return *operand = operand.replace(&text, &self.register()),
            (0..5, _) if bracketed && !braced => {
                self.pick(&["gv", "sv", "lv", "cv", "kp", "16", "tex0", "surf0"]).into()
            }
            (0 | 1, _) => self.pick(&NUMBERS).to_string(),
            (2, _) if operand.contains('.') && text.starts_with('%') => {
                return *operand = text + self.selector();
            }
            _ => self.register(),
        };
        operand.replace_range(token, &replacement);
    }
}

/// The names and whole numbers in an operand.
fn tokens(operand: &str) -> Vec<Range<usize>> {
    let is_part = |c: char| c.is_ascii_alphanumeric() || "%_.".contains(c);
    let mut tokens = Vec::new();
    let mut start = 0;
    for piece in operand.split(|c| !is_part(c)) {
        let name =
            if piece.starts_with('%') { piece.split('.').next().unwrap_or(piece) } else { piece };
        tokens.extend((!name.is_empty()).then_some(start..start + name.len()));
        start += piece.len() + 1;
    }
    tokens
}
