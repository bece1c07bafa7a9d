//! The parts of a declaration: what stands before its names, and what stands after each.

use alloc::{format, vec::Vec};

use super::{Cursor, Integer, Name, Parsed};
use crate::{Code, Diagnostic, Span, StateSpace, Type, limits::MAX_SPECIFIERS, syntax::TokenKind};

spelled! {
    /// Who else can see a function or a variable.
    pub enum Linkage { Extern = "extern", Visible = "visible", Weak = "weak", Common = "common" }
}

spelled! {
    /// The length of a vector variable.
    pub enum VectorLength { Two = "v2", Four = "v4" }
}

impl VectorLength {
    /// The number of elements.
    pub fn get(self) -> u32 {
        2 << self as u32
    }
}

/// All that a declaration says before its first name, each part with its span.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Specifiers {
    /// `.visible` and the like.
    pub linkage: Option<(Linkage, Span)>,
    /// The state space.
    pub space: (StateSpace, Span),
    /// The number in `.const[2]`, from before ISA 2.2.
    pub bank: Option<u32>,
    /// Each `.align` of the variable itself, in order. There is rarely more than one.
    pub alignments: Vec<Integer>,
    /// What `.attribute(…)` lists.
    pub attributes: Vec<(Attribute, Span)>,
    /// `.v2` or `.v4`.
    pub vector: Option<(VectorLength, Span)>,
    /// The type of an element.
    pub ty: (Type, Span),
    /// What `.ptr` says of a parameter's target.
    pub pointer: Option<Pointer>,
}

/// An attribute of a variable or a function.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Attribute {
    /// `.managed`
    Managed,
    /// `.unified`, with the two halves of its identifier.
    Unified(u64, u64),
}

/// The `.ptr` of a parameter.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub struct Pointer {
    /// From `.ptr` to the end of what belongs to it.
    pub span: Span,
    /// The space that it points into; `None` for a generic address or a handle.
    pub space: Option<StateSpace>,
    /// `.texref`, `.samplerref` or `.surfref`, if it is a handle.
    pub handle: Option<Type>,
    /// The alignment of what it points to.
    pub alignment: Option<Integer>,
}

/// One `[N]` of an array.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Dimension {
    /// The length; `None` for `[]`.
    pub length: Option<u64>,
    /// The brackets and what is between them.
    pub span: Span,
}

/// A name being declared, with the `N` of `name<N>`.
pub(in crate::syntax) struct Declarator<'s> {
    pub(in crate::syntax) name: Name<'s>,
    pub(in crate::syntax) count: Option<Integer>,
}

impl<'s> Cursor<'s> {
    pub(in crate::syntax) fn linkage(&mut self) -> Option<(Linkage, Span)> {
        Linkage::from_name(self.dotted()).map(|linkage| (linkage, self.advance()))
    }

    /// The space that the token names, with its bank.
    fn space(&self) -> Option<(StateSpace, Option<u32>)> {
        match self.dotted() {
            [b'c', b'o', b'n', b's', b't', b'[', bank @ .., b']'] => {
                Some((StateSpace::Const, Some(str::from_utf8(bank).ok()?.parse().ok()?)))
            }
            word => StateSpace::from_name(word)
                .filter(|space| space.is_declarable())
                .map(|space| (space, None)),
        }
    }

    pub(in crate::syntax) fn at_declaration(&self) -> bool {
        self.space().is_some() || matches!(self.dotted(), b"align" | b"attribute")
    }

    pub(in crate::syntax) fn specifiers(&mut self, is_parameter: bool) -> Parsed<Specifiers> {
        let linkage = if is_parameter { None } else { self.linkage() };
        let (mut placed, mut alignments, mut attributes) = (None, Vec::new(), Vec::new());
        loop {
            if alignments.len() + attributes.len() > MAX_SPECIFIERS {
                let message = format!(
                    "a declaration has more than {MAX_SPECIFIERS} alignments and attributes"
                );
                return Err(Diagnostic::error(Code::Limit, self.token.span, message).into());
            }
            if let Some((space, bank)) = self.space() {
                if placed.is_some() {
                    return Err(self.error("a declaration has only one state space"));
                }
                placed = Some(((space, self.advance()), bank));
            } else if let Some(alignment) = self.alignment()? {
                alignments.push(alignment);
            } else if !self.attributes(&mut attributes)? {
                break;
            }
        }
        let Some((space, bank)) = placed else {
            let what =
                if is_parameter { "`.param` or `.reg`" } else { "a state space such as `.global`" };
            return Err(
                self.expected_one_of(what, &mut StateSpace::ALL.iter().map(|space| space.name()))
            );
        };
        let vector = VectorLength::from_name(self.dotted()).map(|vector| (vector, self.advance()));
        let ty = (self.declarable_type()?, self.advance());
        let pointer = if is_parameter { self.pointer()? } else { None };
        if is_parameter && pointer.is_none() {
            alignments.extend(self.alignment()?);
        }
        Ok(Specifiers { linkage, space, bank, alignments, attributes, vector, ty, pointer })
    }

    fn declarable_type(&self) -> Parsed<Type> {
        match Type::from_name(self.dotted()) {
            Some(ty) if ty.is_declarable() => Ok(ty),
            Some(_) => Err(self
                .expected("a type that a variable can have")
                .with_help("use the `.b` type of the same size")
                .into()),
            None => {
                let types = Type::ALL.iter().filter(|ty| ty.is_declarable()).map(|ty| ty.name());
                Err(self.expected_one_of("a type such as `.b32`", &mut types.chain(["align"])))
            }
        }
    }

    fn alignment(&mut self) -> Parsed<Option<Integer>> {
        self.eat_word(".align").then(|| self.integer32("an alignment in bytes")).transpose()
    }

    /// Reads one `.attribute(…)`, if it stands here.
    pub(in crate::syntax) fn attributes(
        &mut self,
        attributes: &mut Vec<(Attribute, Span)>,
    ) -> Parsed<bool> {
        if !self.eat_word(".attribute") {
            return Ok(false);
        }
        self.expect(b'(')?;
        loop {
            let start = self.start();
            let attribute = if self.eat_word(".managed") {
                Attribute::Managed
            } else if self.eat_word(".unified") {
                self.expect(b'(')?;
                let upper = self.integer("an integer")?.value;
                self.expect(b',')?;
                let lower = self.integer("an integer")?.value;
                self.expect(b')')?;
                Attribute::Unified(upper, lower)
            } else {
                return Err(self.expected("`.managed` or `.unified`"));
            };
            attributes.push((attribute, self.since(start)));
            if !self.list_goes_on(b')')? {
                return Ok(true);
            }
        }
    }

    fn pointer(&mut self) -> Parsed<Option<Pointer>> {
        use StateSpace::{Const, Global, Local, Shared};
        let start = self.start();
        if !self.eat_word(".ptr") {
            return Ok(None);
        }
        let space = self
            .space()
            .map(|(space, _)| space)
            .filter(|space| matches!(space, Global | Shared | Local | Const));
        let handle = Type::from_name(self.dotted())
            .filter(|ty| matches!(ty, Type::Texref | Type::Samplerref | Type::Surfref));
        if space.is_some() || handle.is_some() {
            self.advance();
        }
        let alignment = self.alignment()?;
        Ok(Some(Pointer { span: self.since(start), space, handle, alignment }))
    }

    /// `name` or `name<N>`.
    pub(in crate::syntax) fn declarator(&mut self, what: &str) -> Parsed<Declarator<'s>> {
        let name = self.name(what)?;
        if !self.eat(b'<') {
            return Ok(Declarator { name, count: None });
        }
        let count = self.integer32("a number of names")?;
        self.expect(b'>')?;
        Ok(Declarator { name, count: Some(count) })
    }

    pub(in crate::syntax) fn dimension(&mut self) -> Parsed<Option<Dimension>> {
        let start = self.start();
        if !self.eat(b'[') {
            return Ok(None);
        }
        let length = if self.is(TokenKind::Punctuation(b']')) {
            None
        } else {
            Some(self.integer("an array length or `]`")?.value)
        };
        self.expect(b']')?;
        Ok(Some(Dimension { length, span: self.since(start) }))
    }
}
