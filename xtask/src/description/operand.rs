//! Reads operands and their shapes.

use anyhow::{Result, bail, ensure};

use super::block::Block;
use super::cursor::{Cursor, mask};
use super::pools::intern;
use super::schema::{
    Direction, Id, List, OperandData, SPACE_CLASS, Shape, Source, TYPE_CLASS, option,
};

impl Block<'_> {
    pub fn operands(&mut self, cursor: &mut Cursor<'_>) -> Result<List> {
        let mut operands = Vec::new();
        while !cursor.at_end() && !cursor.at("]") {
            // An empty table cell leaves a comma with no operand.
            if !cursor.eat(",") {
                let operand = self.operand(cursor)?;
                ensure!(!operand.joined || !operands.is_empty(), "`|` needs an operand before it");
                operands.push(intern(&mut self.pools.operands, operand));
            }
        }
        Ok(self.pools.list(operands))
    }

    fn operand(&mut self, cursor: &mut Cursor<'_>) -> Result<OperandData> {
        let directions = [("out", Direction::Out), ("inout", Direction::InOut)];
        let direction = directions.into_iter().find(|(word, _)| cursor.eat(word));
        let direction = direction.map_or(Direction::In, |(_, direction)| direction);
        let joined = cursor.eat("|");
        let (mut field, mut optional) = (None, false);
        if !cursor.at("[") {
            field = Some(self.operand_names.insert_full(cursor.word()?.to_owned()).0 as u8);
            optional = cursor.eat("?");
            cursor.expect(":")?;
        }
        let mut shapes = self.alternatives(cursor)?;
        let is_brackets =
            |&id: &Id| matches!(self.pools.shapes[usize::from(id)], Shape::Brackets { .. });
        ensure!(
            shapes.len() == 1 || !shapes.iter().any(is_brackets),
            "named operands in brackets need a form of their own"
        );
        if cursor.eat("*") {
            let braces = self.braces(cursor, shapes, true)?;
            shapes = vec![intern(&mut self.pools.shapes, braces)];
            if cursor.eat_attached("|") {
                shapes.extend(self.alternatives(cursor)?);
            }
        }
        let condition = self.optional_condition(cursor)?;
        ensure!(
            !condition.is_some_and(|id| self.is_late(id)),
            "only modifiers can decide whether an operand is there"
        );
        Ok(OperandData {
            field,
            direction,
            optional,
            joined,
            condition,
            shapes: self.pools.list(shapes),
        })
    }

    fn alternatives(&mut self, cursor: &mut Cursor<'_>) -> Result<Vec<Id>> {
        let mut shapes = Vec::new();
        loop {
            let shape = self.shape(cursor)?;
            shapes.push(intern(&mut self.pools.shapes, shape));
            if !cursor.eat_attached("|") {
                return Ok(shapes);
            }
        }
    }

    /// What follows the `*` of a vector.
    fn braces(&mut self, cursor: &mut Cursor<'_>, elements: Vec<Id>, bare: bool) -> Result<Shape> {
        let length = (!cursor.eat("any")).then(|| self.condition(cursor)).transpose()?;
        Ok(Shape::Braces { elements: self.pools.list(elements), length, bare })
    }

    fn shape(&mut self, cursor: &mut Cursor<'_>) -> Result<Shape> {
        if cursor.eat("{") {
            let elements = self.alternatives(cursor)?;
            cursor.expect("*")?;
            let braces = self.braces(cursor, elements, false)?;
            cursor.expect("}")?;
            return Ok(braces);
        }
        if cursor.eat("[") {
            return self.brackets(cursor);
        }
        Ok(match cursor.word()? {
            "base" => {
                cursor.expect("(")?;
                let space = self.space(cursor.word()?)?;
                cursor.expect(")")?;
                Shape::Base { space, options: options(cursor)? }
            }
            "imm" => Shape::Immediate { values: self.values(cursor)? },
            handle @ ("texref" | "samplerref" | "surfref") => {
                Shape::Handle(self.pools.word(handle))
            }
            "label" => Shape::Label,
            "branchtargets" => Shape::BranchTargets,
            "prototype" => Shape::Prototype,
            "function" => Shape::Function,
            "sink" => Shape::Sink,
            "list" => Shape::Parentheses,
            "any" => Shape::Anything,
            name => {
                let ty = self.source(name, TYPE_CLASS)?;
                let before = options(cursor)?;
                let values = self.values(cursor)?;
                Shape::Value { ty, values, options: before | options(cursor)? }
            }
        })
    }

    fn brackets(&mut self, cursor: &mut Cursor<'_>) -> Result<Shape> {
        let mut ahead = *cursor;
        if let (Ok(name), true) = (ahead.word(), ahead.eat("]")) {
            *cursor = ahead;
            return Ok(Shape::Address { space: self.space(name)?, options: options(cursor)? });
        }
        let operands = self.operands(cursor)?;
        cursor.expect("]")?;
        Ok(Shape::Brackets { operands })
    }

    fn values(&mut self, cursor: &mut Cursor<'_>) -> Result<List> {
        if !cursor.eat_attached("(") {
            return Ok(List::default());
        }
        let values = self.ranges(cursor)?;
        cursor.expect(")")?;
        Ok(values)
    }

    fn space(&mut self, name: &str) -> Result<Source> {
        match name {
            "generic" => Ok(Source::GenericSpace),
            "any" => Ok(Source::AnySpace),
            "tmem" => Ok(Source::TensorMemory),
            _ => self.source(name, SPACE_CLASS),
        }
    }

    fn source(&mut self, name: &str, class: Id) -> Result<Source> {
        if self.scope.slots.contains_key(name) {
            return match self.slots.get_index_of(name) {
                Some(slot) => Ok(Source::InSlot(slot as u8)),
                None if self.surveying || class == SPACE_CLASS => Ok(Source::GenericSpace),
                None => bail!("no form has the slot `{name}`"),
            };
        }
        self.class_words(Some(class), &[name])?;
        Ok(Source::Fixed(self.pools.word(name)))
    }
}

fn options(cursor: &mut Cursor<'_>) -> Result<u32> {
    let mut options = 0;
    while cursor.eat_attached("+") {
        options |= match cursor.word()? {
            "absolute" => option::ABSOLUTE,
            name => mask(&option::NAMES, &[name])?,
        };
    }
    Ok(options)
}
