//! The gates, rules and effects of forms, in words.

use alloc::{format, string::String, vec::Vec};

use crate::isa::generated::TABLES;
use crate::isa::matcher::eval::Case;
use crate::isa::matcher::form_match::FormMatch;
use crate::isa::messages::words::named_bits;
use crate::isa::schema::{Action, EFFECTS, Expr, Id, List, Property, Rule};
use crate::target::Gate;

/// Rules in words, each once.
#[derive(Default)]
pub struct Notes {
    /// Each gate after its condition, which is empty if it always holds.
    gates: Vec<(String, Gate)>,
    rules: Vec<String>,
    /// The bits of each set of effects, after its condition.
    effects: Vec<(String, u16)>,
}

impl Notes {
    /// Adds what the instruction, and each word, asks of any of these forms.
    pub fn add_shared(&mut self, form_matches: &[FormMatch]) {
        let Some(first) = form_matches.first() else { return };
        self.add_rules(form_matches, first.instruction.rules);
        for form_match in form_matches {
            let modifiers = TABLES.modifiers(form_match.form.modifiers);
            for word in modifiers.flat_map(|it| form_match.shown_words(it)) {
                let gates =
                    TABLES.find_word(word).map_or(&[][..], |id| TABLES.ids(TABLES.word(id).gates));
                for &gate in gates {
                    let condition = if form_match.is_written() {
                        String::new()
                    } else {
                        format!("with `.{word}`, ")
                    };
                    self.add_gate(condition, gate);
                }
            }
        }
    }

    /// Adds the rules that bear on any of these forms.
    pub fn add_rules(&mut self, form_matches: &[FormMatch], rules: List) {
        for rule in TABLES.rules(rules) {
            let bears = |form_match: &&FormMatch| {
                let case = Case::of_modifiers(form_match);
                let idle = Some(matches!(rule.action, Action::Require(_)));
                let is_hidden = form_match.asks_for_brackets(rule)
                    || match form_match.is_written() {
                        true => refuses_an_oddity(rule),
                        false => form_match.concerns_a_quirk(rule),
                    };
                !is_hidden
                    && rule.condition.is_none_or(|id| case.settled(id) != Some(false))
                    && rule.test().is_none_or(|id| case.settled(id) != idle)
            };
            let Some(case) = form_matches.iter().find(bears).map(Case::of_modifiers) else {
                continue;
            };
            let always = |id| {
                form_matches
                    .iter()
                    .all(|form_match| Case::of_modifiers(form_match).settled(id) == Some(true))
            };
            let told = rule.test().is_some() && (rule.message.is_none() || rule.late);
            let condition = rule.condition.filter(|&id| !told && !always(id));
            let prefix = condition
                .map_or_else(String::new, |id| format!("with {}, ", case.phrase(id, true)));
            let text = match rule.action {
                Action::Needs(gate) => {
                    self.add_gate(prefix, gate);
                    continue;
                }
                Action::Affects(effects) => {
                    match self.effects.iter_mut().find(|(known, _)| *known == prefix) {
                        Some((_, known)) => *known |= effects,
                        None => self.effects.push((prefix, effects)),
                    }
                    continue;
                }
                Action::Edge { .. } => match TABLES.resolve_edge(rule) {
                    Some(edge) => format!("{edge}"),
                    None => continue,
                },
                Action::Ignores(_) => continue,
                Action::Prefers(gate) => {
                    format!(
                        "warning, except with {}: {}",
                        TABLES.resolve_gate(gate),
                        case.rule_text(rule)
                    )
                }
                Action::Warn(_) => format!("warning: {}", case.rule_text(rule)),
                Action::SameInFunction(_) | Action::Require(_) | Action::Forbid(_) => {
                    case.rule_text(rule)
                }
            };
            let note = prefix + &text;
            if !self.rules.contains(&note) {
                self.rules.push(note);
            }
        }
    }

    /// Keeps only the gates that ask for more than another does in the same case.
    fn add_gate(&mut self, condition: String, gate: Id) {
        let covers = |(wider, stricter): &(String, Gate), (condition, gate): &(String, Gate)| {
            (wider.is_empty() || wider == condition) && stricter.implies(gate)
        };
        let new = (condition, TABLES.resolve_gate(gate));
        if !self.gates.iter().any(|old| covers(old, &new)) {
            self.gates.retain(|old| !covers(&new, old));
            let place = if new.0.is_empty() { 0 } else { self.gates.len() };
            self.gates.insert(place, new);
        }
    }

    /// Gates first, and effects last.
    pub fn into_lines(self) -> Vec<String> {
        let gates = self.gates.iter().map(|(condition, gate)| format!("{condition}needs {gate}"));
        let always = self.effects.iter().find(|it| it.0.is_empty()).map_or(0, |it| it.1);
        let effects = self.effects.iter().filter_map(|(condition, bits)| {
            let bits = if condition.is_empty() { always } else { bits & !always };
            (bits != 0)
                .then(|| format!("{condition}effects: {}", named_bits(&EFFECTS, bits).join(", ")))
        });
        gates.chain(self.rules).chain(effects).collect()
    }
}

/// Whether a rule only refuses an odd kind of operand, such as a texture for an address. One form reads better without.
fn refuses_an_oddity(rule: &Rule) -> bool {
    let asks_for_a_kind = &mut |id| {
        matches!(*TABLES.expr(id), Expr::Ask(_, _, property)
            if !matches!(property, Property::Present | Property::IntegerValue | Property::Length))
    };
    matches!(rule.action, Action::Forbid(_) | Action::Warn(_))
        && [rule.test(), rule.condition]
            .into_iter()
            .flatten()
            .any(|id| TABLES.any_expr(id, asks_for_a_kind))
}
