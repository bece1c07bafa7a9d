//! Reads conditions and the arithmetic in them.

use anyhow::{Result, bail, ensure};

use super::block::Block;
use super::cursor::{Cursor, mask};
use super::pools::intern;
use super::schema::{Expr, Id, List, Operator, Property, SPACE_CLASS, Steps, TRAITS, TYPE_CLASS};

/// From the loosest to the tightest. `not` binds between `and` and the comparisons.
const LEVELS: [&[(&str, Operator)]; 5] = [
    &[("or", Operator::Or)],
    &[("and", Operator::And)],
    &[
        ("==", Operator::Equal),
        ("<>", Operator::Unequal),
        ("<=", Operator::AtMost),
        (">=", Operator::AtLeast),
        ("<", Operator::Less),
        (">", Operator::Greater),
    ],
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)],
];
const COMPARISONS: usize = 2;

impl Block<'_> {
    pub fn optional_condition(&mut self, cursor: &mut Cursor<'_>) -> Result<Option<Id>> {
        // An empty table cell may leave `if` with nothing after it.
        (cursor.eat("if") && !cursor.at_end()).then(|| self.condition(cursor)).transpose()
    }

    pub fn condition(&mut self, cursor: &mut Cursor<'_>) -> Result<Id> {
        let test = self.binary(cursor, 0)?;
        if !cursor.eat("?") {
            return Ok(test);
        }
        let yes = self.condition(cursor)?;
        cursor.expect(":")?;
        let no = self.condition(cursor)?;
        Ok(self.pools.expr(Expr::Choose(test, yes, no)))
    }

    /// The truth of a condition that depends on the instruction's name alone.
    pub fn constant(&self, id: Id) -> Option<bool> {
        match self.pools.exprs[usize::from(id)] {
            Expr::Number(value) => Some(value != 0),
            _ => None,
        }
    }

    /// Whether a condition needs more than the modifiers.
    pub fn is_late(&self, id: Id) -> bool {
        match self.pools.exprs[usize::from(id)] {
            Expr::Ask(..) | Expr::IndependentTextures | Expr::Guarded | Expr::InKernel => true,
            Expr::Within(a, _) | Expr::Not(a) => self.is_late(a),
            Expr::Binary(_, a, b) => self.is_late(a) || self.is_late(b),
            Expr::Choose(a, b, c) => self.is_late(a) || self.is_late(b) || self.is_late(c),
            _ => false,
        }
    }

    fn binary(&mut self, cursor: &mut Cursor<'_>, level: usize) -> Result<Id> {
        let Some(operators) = LEVELS.get(level) else { return self.atom(cursor) };
        if level == COMPARISONS && cursor.eat("not") {
            let inner = self.binary(cursor, level)?;
            return Ok(self.negate(inner));
        }
        let mut left = self.binary(cursor, level + 1)?;
        if level == COMPARISONS && cursor.eat("in") {
            let values = self.ranges(cursor)?;
            return Ok(self.pools.expr(Expr::Within(left, values)));
        }
        while let Some(&(_, operator)) = operators.iter().find(|(token, _)| cursor.eat(token)) {
            let right = self.binary(cursor, level + 1)?;
            left = self.combine(operator, left, right);
        }
        Ok(left)
    }

    fn combine(&mut self, operator: Operator, left: Id, right: Id) -> Id {
        let exprs = [left, right].map(|id| self.pools.exprs[usize::from(id)]);
        match (operator, exprs) {
            (Operator::Equal | Operator::Unequal, [Expr::Filled(a), Expr::Filled(b)])
                if self.slots[usize::from(a)].is_some() =>
            {
                let same = self.pools.expr(Expr::SameWord(a, b));
                if operator == Operator::Equal { same } else { self.negate(same) }
            }
            (Operator::And | Operator::Or, [Expr::Number(value), _]) => {
                if (value != 0) == (operator == Operator::Or) { left } else { right }
            }
            (Operator::And | Operator::Or, [_, Expr::Number(_)]) => {
                self.combine(operator, right, left)
            }
            _ => self.pools.expr(Expr::Binary(operator, left, right)),
        }
    }

    fn negate(&mut self, id: Id) -> Id {
        let negated =
            self.constant(id).map_or(Expr::Not(id), |truth| Expr::Number((!truth).into()));
        self.pools.expr(negated)
    }

    /// `1,2,8..64/8`.
    pub fn ranges(&mut self, cursor: &mut Cursor<'_>) -> Result<List> {
        let number =
            |cursor: &mut Cursor<'_>| cursor.number().ok_or_else(|| cursor.expected("a number"));
        let mut ranges = Vec::new();
        loop {
            let first = number(cursor)?;
            let last = if cursor.eat("..") { number(cursor)? } else { first };
            let step = if cursor.eat_attached("/") { number(cursor)? } else { 1 };
            ensure!(first <= last && step > 0, "the range from {first} is empty");
            ranges.push(intern(&mut self.pools.ranges, Steps { first, last, step }));
            let mut ahead = *cursor;
            if !(ahead.eat(",") && ahead.number().is_some() && cursor.eat(",")) {
                return Ok(self.pools.list(ranges));
            }
        }
    }

    fn atom(&mut self, cursor: &mut Cursor<'_>) -> Result<Id> {
        if let Some(value) = cursor.number() {
            return Ok(self.pools.expr(Expr::Number(value)));
        }
        if cursor.eat("(") {
            let inner = self.condition(cursor)?;
            cursor.expect(")")?;
            return Ok(inner);
        }
        let name = cursor.word()?;
        let element =
            cursor.eat_attached("[").then(|| cursor.number()).flatten().map(|index| index as u8);
        if element.is_some() {
            cursor.expect("]")?;
        }
        let member = cursor.eat_attached(".").then(|| cursor.word()).transpose()?;
        let negated = cursor.eat_attached("!=");
        let words =
            (negated || !cursor.at("==") && cursor.eat_attached("=")).then(|| cursor.words());
        let traits = cursor.eat("is").then(|| cursor.spaced_words());

        let expr = if let Some(field) = self.operand_names.get_index_of(name) {
            Expr::Ask(field as u8, element, self.property(member, words, traits)?)
        } else if let Some(slot) = self.slots.get_index_of(name) {
            self.about_slot(slot as u8, member, words)?
        } else if let ("name", Some(names)) = (name, words) {
            Expr::Number(names.contains(&self.name).into())
        } else if name == "independent_textures" {
            Expr::IndependentTextures
        } else if name == "in_kernel" {
            Expr::InKernel
        } else if name == "guarded" {
            Expr::Guarded
        } else if self.surveying || self.scope.slots.contains_key(name) {
            // A shared define may name a slot that this instruction lacks, and so leaves empty.
            Expr::Number(member.is_some_and(|member| member != "bits").into())
        } else {
            bail!("no form has a modifier or an operand called `{name}`");
        };
        let id = self.pools.expr(expr);
        Ok(if negated { self.negate(id) } else { id })
    }

    fn about_slot(
        &mut self,
        slot: u8,
        member: Option<&str>,
        words: Option<Vec<&str>>,
    ) -> Result<Expr> {
        Ok(match (member, words) {
            (None, None) => Expr::Filled(slot),
            (None, Some(words)) => {
                Expr::Holds(slot, self.class_words(self.slots[usize::from(slot)], &words)?)
            }
            (Some("bits"), None) => Expr::TypeBits(slot),
            (Some("1" | "m"), None) => Expr::WordNumber(slot, 0),
            (Some("2" | "n"), None) => Expr::WordNumber(slot, 1),
            (Some("3" | "k"), None) => Expr::WordNumber(slot, 2),
            (Some(member), _) => bail!("a slot has no `.{member}`"),
        })
    }

    fn property(
        &mut self,
        member: Option<&str>,
        words: Option<Vec<&str>>,
        traits: Option<Vec<&str>>,
    ) -> Result<Property> {
        Ok(match (member, words, traits) {
            (None, None, None) => Property::Present,
            (None, None, Some(traits)) => Property::Is(mask(&TRAITS, &traits)?),
            (Some("value"), None, None) => Property::IntegerValue,
            (Some("length"), None, None) => Property::Length,
            (Some("bits"), None, None) => Property::Bits,
            (Some("type"), Some(words), None) => {
                Property::TypeIn(self.class_words(Some(TYPE_CLASS), &words)?)
            }
            (Some("space"), Some(words), None) => {
                Property::SpaceIn(self.class_words(Some(SPACE_CLASS), &words)?)
            }
            (Some("selector"), Some(words), None) => {
                Property::SelectorIn(self.pools.text_list(&words))
            }
            _ => bail!("an operand cannot be asked that"),
        })
    }
}
