//! Edits that declare something new.

use alloc::{format, string::String, vec::Vec};
use core::fmt::Write;

use hashbrown::{HashMap, HashSet};

use super::{
    Edits,
    batch::Frame,
    build::{Name, Variable},
    splice::Rank,
};
use crate::{
    Span, StateSpace, Type,
    diagnostic::quote,
    syntax::{Function, Statement, TokenKind, Tokens},
};

const FRESH: &str = "fresh";

#[derive(Default)]
pub(super) struct Additions<'m> {
    /// What fresh names start with, after their `%`. It is empty until one is made.
    stem: String,
    fresh_count: u64,
    /// By the name of their kernel.
    parameters: HashMap<&'m [u8], Vec<Variable>>,
    /// Whether some new name is not a fresh one.
    pub(super) has_chosen_names: bool,
}

impl<'m> Edits<'m> {
    /// A name such as `%fresh0_7`, for anything. It is in no scope of the module, and the batch gives it only once.
    pub fn fresh_name(&mut self) -> Name {
        if self.additions.stem.is_empty() {
            self.additions.stem = unused_stem(self.module.source());
        }
        self.additions.fresh_count += 1;
        Name::trusted(&format!("%{}{}", self.additions.stem, self.additions.fresh_count - 1))
    }

    /// Declares a register with a fresh name at the top of a function's body.
    pub fn declare_register(&mut self, function: Function<'m>, ty: Type) -> Name {
        let register = Variable::named(StateSpace::Reg, ty, self.fresh_name());
        self.add_local(function, &register);
        register.name
    }

    /// Puts a label with a fresh name before a statement, after what the batch has inserted there so far.
    pub fn declare_label(&mut self, before: impl Into<Statement<'m>>) -> Name {
        let label = self.fresh_name();
        self.insert_before(before.into(), format_args!("{label}:"));
        label
    }

    /// Declares a variable at the top of a function's body.
    pub fn add_local(&mut self, function: Function<'m>, variable: &Variable) {
        self.note_name(variable);
        match function.body() {
            Some(body) => {
                self.open_block_with(body, Rank::Declaration, &format_args!("{variable};"))
            }
            None => self.refuse_function(function, "has no body here"),
        }
    }

    /// Declares a variable after the header, where every function sees it.
    pub fn add_variable(&mut self, variable: &Variable) {
        self.note_name(variable);
        match (self.module.header().directives.pop(), self.module.statements().next()) {
            (Some(last), _) => self.insert_after_place(
                last.into(),
                Rank::Declaration,
                &format_args!("{variable};"),
            ),
            (None, Some(first)) => self.insert_before(first, format_args!("{variable};")),
            (None, None) => self.refuse(Span::at(0), "the module is empty".into()),
        }
    }

    /// Adds a last parameter to a kernel and to its prototypes.
    ///
    /// A device function is refused, since its calls would no longer fit.
    pub fn add_parameter(&mut self, kernel: Function<'m>, parameter: &Variable) {
        if !kernel.is_kernel() {
            return self.refuse_function(
                kernel,
                "is not a kernel, so a new parameter would break its calls",
            );
        }
        self.note_name(parameter);
        self.additions
            .parameters
            .entry(kernel.name().as_bytes())
            .or_default()
            .push(parameter.clone());
    }

    pub(super) fn splice_parameters(&mut self) {
        let parameters = core::mem::take(&mut self.additions.parameters);
        for kernel in self.module.functions().take_while(|_| !parameters.is_empty()) {
            let Some(added) = parameters.get(kernel.name().as_bytes()) else { continue };
            if let Some(last) = kernel.parameters().last() {
                added.iter().for_each(|parameter| self.insert_after(last, parameter));
                continue;
            }
            let mut list = String::new();
            added.iter().for_each(|parameter| _ = write!(list, ", {parameter}"));
            let name_end = kernel.name().span().end;
            let mut rest =
                Tokens::within(self.module.source(), Span::new(name_end, kernel.span().end));
            let (offset, frame) = match rest.find(|token| !token.kind.is_comment()) {
                Some(open) if open.kind == TokenKind::Punctuation(b'(') => {
                    (open.span.end, Frame::Exact)
                }
                _ => (name_end, Frame::Between(b"(", b")")),
            };
            self.splice(Span::at(offset), Rank::After, frame, &&list[2..]);
        }
    }

    fn note_name(&mut self, variable: &Variable) {
        let Additions { stem, has_chosen_names, .. } = &mut self.additions;
        *has_chosen_names |=
            stem.is_empty() || !variable.name.as_str()[1..].starts_with(stem.as_str());
    }

    fn refuse_function(&mut self, function: Function<'m>, reason: &str) {
        self.refuse(
            function.name().span(),
            format!("{} {reason}", quote(function.name().as_bytes())),
        );
    }
}

/// `fresh0_`, or the first such text that is nowhere in the source. Even `%r<8>` spells out all of a name but its number.
fn unused_stem(source: &[u8]) -> String {
    let numbers = memchr::memmem::find_iter(source, FRESH).map(|start| {
        let rest = &source[start + FRESH.len()..];
        &rest[..rest.iter().take_while(|byte| byte.is_ascii_digit()).count()]
    });
    let taken: HashSet<&[u8]> = numbers.collect();
    let number = (0..=taken.len()).find(|number| !taken.contains(format!("{number}").as_bytes()));
    format!("{FRESH}{}_", number.unwrap_or_default())
}
