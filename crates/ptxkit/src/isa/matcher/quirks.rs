//! ptxas's accidents, which pass `check` but stay out of views, `explain` and completion.

use super::eval::Case;
use super::form_match::FormMatch;
use crate::isa::schema::{
    ADDRESS_TRAIT, Action, Expr, Fact, Id, ModifierData, Property, Rule, Shape, Tables, option,
};

impl Tables {
    /// Whether an operand takes this shape only by accident.
    pub(crate) fn is_quirk(&self, shape: &Shape) -> bool {
        match *shape {
            Shape::Value { options, .. } => options & option::QUIRK != 0,
            Shape::Braces { elements, .. } => self.shapes(elements).all(|it| self.is_quirk(it)),
            _ => false,
        }
    }
}

impl FormMatch {
    /// The condition of each `quirk` statement that holds. `None` is for a whole form.
    pub(crate) fn quirks(&self) -> impl Iterator<Item = Option<Id>> {
        let case = Case::of_modifiers(self);
        let all =
            self.tables.facts(self.form.facts).chain(self.tables.facts(self.instruction.facts));
        let conditions = all.filter(|it| it.fact == Fact::Quirk).map(|it| it.condition);
        conditions.filter(move |condition| condition.is_none_or(|id| case.truth(id) == Some(true)))
    }

    /// Whether the form is a quirk, whatever its modifiers.
    pub(crate) fn is_quirk_form(&self) -> bool {
        self.quirks().any(|condition| condition.is_none())
    }

    /// The words of one modifier that do not make this a quirk.
    pub(crate) fn intended_words(&self, modifier: &ModifierData) -> impl Iterator<Item = Id> {
        let (mut filled, slot) = (self.clone(), usize::from(modifier.slot));
        self.tables.ids(modifier.words).iter().copied().filter(move |&word| {
            filled.slots[slot] = Some((word, 0));
            filled.quirks().all(|condition| self.quirks().any(|known| known == condition))
        })
    }

    /// Whether a modifier may be left out, other than by a quirk.
    pub(crate) fn is_optional(&self, modifier: &ModifierData) -> bool {
        let is_its_absence = |id| matches!(*self.tables.expr(id), Expr::Not(it) if *self.tables.expr(it) == Expr::Filled(modifier.slot));
        modifier.optional && !self.quirks().flatten().any(is_its_absence)
    }

    /// Whether a rule only asks that an operand be an address, which is all that it is meant to be.
    pub(crate) fn asks_for_brackets(&self, rule: &Rule) -> bool {
        let mut test = rule.test().map(|id| *self.tables.expr(id));
        if let (Action::Warn(_), Some(Expr::Not(id))) = (rule.action, test) {
            test = Some(*self.tables.expr(id));
        }
        let Some(Expr::Ask(field, _, Property::Is(ADDRESS_TRAIT))) = test else { return false };
        let operands =
            self.tables.operands(self.form.operands).filter(|it| it.field == Some(field));
        let mut shapes = operands.flat_map(|it| self.tables.shapes(it.shapes));
        shapes.all(|it| matches!(it, Shape::Address { .. }) || self.tables.is_quirk(it))
    }

    /// Whether a rule looks at a modifier that only quirks have, or at words that are all quirks.
    pub(crate) fn concerns_a_quirk(&self, rule: &Rule) -> bool {
        let are_all_quirks = |slot, words| {
            let is_listed = |word: &Id| self.tables.ids(words).contains(word);
            self.tables.modifiers(self.form.modifiers).any(|it| {
                it.slot == slot
                    && self.tables.ids(it.words).iter().any(is_listed)
                    && !self.intended_words(it).any(|word| is_listed(&word))
            })
        };
        let is_hidden = &mut |id| match *self.tables.expr(id) {
            Expr::Filled(slot) => {
                let mut own =
                    self.tables.modifiers(self.form.modifiers).filter(|it| it.slot == slot);
                self.instruction.hides_slot(slot)
                    || own.any(|it| self.intended_words(it).next().is_none())
            }
            Expr::Holds(slot, words) => are_all_quirks(slot, words),
            _ => false,
        };
        let mut exprs = [rule.condition, rule.test()].into_iter().flatten();
        exprs.any(|id| self.tables.any_expr(id, is_hidden))
    }
}
