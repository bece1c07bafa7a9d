//! Debug information: `.file`, `.loc`, `.section` and `@@DWARF`.

use super::{Cursor, DirectiveKind, Integer, Name, Parsed, Text};
use crate::{
    Span, Type,
    syntax::{
        TokenKind,
        plain_data::{self, Plain},
    },
};

/// A `.file` directive: a source file that `.loc` can name.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct File<'m> {
    /// The number by which `.loc` names it.
    pub index: Integer,
    /// The folder, where clang writes it apart. ptxas refuses that.
    pub directory: Option<Text<'m>>,
    /// The path.
    pub path: Text<'m>,
    /// When it was last changed.
    pub timestamp: Option<Integer>,
    /// Its size in bytes.
    pub size: Option<Integer>,
}

/// A `.loc` directive: where the instructions after it come from.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Loc<'m> {
    /// The place in the source.
    pub position: SourcePosition,
    /// The call that brought this code here.
    pub inlining: Option<Inlining<'m>>,
}

/// A place in a source file.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct SourcePosition {
    /// The index of a `.file`.
    pub file: Integer,
    /// The line.
    pub line: Integer,
    /// The column.
    pub column: Integer,
}

impl SourcePosition {
    /// The file, the line and the column.
    pub(crate) fn numbers(self) -> [u32; 3] {
        [self.file, self.line, self.column].map(|number| number.value as u32)
    }
}

/// The `function_name` and `inlined_at` of a `.loc`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Inlining<'m> {
    /// The label or section at which the inlined function's name is stored.
    pub function_name: Name<'m>,
    /// The offset from there.
    pub offset: Option<Integer>,
    /// Where it was called.
    pub inlined_at: SourcePosition,
}

/// A label or a value in a debug section.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum SectionEntry<'m> {
    /// `name:`
    Label(Name<'m>),
    /// One value of a `.b8`, `.b16`, `.b32` or `.b64` line.
    Data {
        /// How wide it is stored.
        ty: Type,
        /// What is stored.
        value: SectionValue<'m>,
        /// The value's text.
        span: Span,
    },
}

/// What a debug section stores.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum SectionValue<'m> {
    /// A number.
    Integer(i128),
    /// The address of a label, symbol or section, and an offset from it.
    Address(Name<'m>, Option<Integer>),
    /// The first label's address minus the second's.
    Difference(Name<'m>, Name<'m>),
}

/// Reads the entries of a section, one at a time.
#[derive(Clone)]
pub(in crate::syntax) struct SectionValues {
    /// The type of the list of numbers that may go on after a comma.
    list: Option<Type>,
}

impl SectionValues {
    pub(in crate::syntax) fn new() -> Self {
        Self { list: None }
    }

    /// The next entry, or `None` at the closing brace.
    pub(in crate::syntax) fn next<'s>(
        &mut self,
        cursor: &mut Cursor<'s>,
    ) -> Parsed<Option<SectionEntry<'s>>> {
        let listed = self.list.take().filter(|_| cursor.eat(b','));
        let ty = match (listed, cursor.dotted()) {
            (Some(ty), _) => ty,
            (_, b"b8") => Type::B8,
            (_, b"b16") => Type::B16,
            (_, b"b32") => Type::B32,
            (_, b"b64") => Type::B64,
            _ if cursor.at(b'}') => return Ok(None),
            _ => {
                let label = cursor.name("`.b8`, `.b16`, `.b32`, `.b64`, a label or `}`")?;
                return cursor.expect(b':').map(|()| Some(SectionEntry::Label(label)));
            }
        };
        if listed.is_none() {
            cursor.advance();
        }
        let start = cursor.start();
        let value = if listed.is_none() && cursor.at_debug_symbol() {
            cursor.section_address()?
        } else {
            self.list = Some(ty);
            cursor.section_integer()?
        };
        Ok(Some(SectionEntry::Data { ty, value, span: cursor.since(start) }))
    }
}

impl<'s> Cursor<'s> {
    pub(in crate::syntax) fn file(&mut self) -> Parsed<File<'s>> {
        let index = self.integer32("the index of the file")?;
        let first = self.string("a path in quotes")?;
        let second = self.is(TokenKind::String).then(|| self.string("a path")).transpose()?;
        let timestamp = self.eat(b',').then(|| self.integer("a timestamp")).transpose()?;
        let size = self.eat(b',').then(|| self.integer("a size in bytes")).transpose()?;
        Ok(File {
            index,
            directory: second.map(|_| first),
            path: second.unwrap_or(first),
            timestamp,
            size,
        })
    }

    pub(in crate::syntax) fn loc(&mut self) -> Parsed<Loc<'s>> {
        let position = self.source_position()?;
        if !self.eat(b',') {
            return Ok(Loc { position, inlining: None });
        }
        self.expect_word("function_name")?;
        let (function_name, offset) = self.debug_symbol()?;
        self.expect(b',')?;
        self.expect_word("inlined_at")?;
        Ok(Loc {
            position,
            inlining: Some(Inlining { function_name, offset, inlined_at: self.source_position()? }),
        })
    }

    pub(in crate::syntax) fn source_position(&mut self) -> Parsed<SourcePosition> {
        let file = self.integer32("the index of a file")?;
        Ok(SourcePosition {
            file,
            line: self.integer32("a line number")?,
            column: self.integer32("a column number")?,
        })
    }

    fn at_section_name(&self) -> bool {
        let word = self.dotted();
        let is_keyword = || {
            Type::from_name(word).is_some()
                || self.at_statement_keyword()
                || DirectiveKind::from_name(word).is_some()
        };
        word.starts_with(b"debug_") || !word.is_empty() && !is_keyword()
    }

    fn at_debug_symbol(&self) -> bool {
        self.is(TokenKind::Name) || self.at_section_name()
    }

    /// A label or a section, and an offset.
    fn debug_symbol(&mut self) -> Parsed<(Name<'s>, Option<Integer>)> {
        if !self.at_debug_symbol() {
            return Err(self.expected("a label or the name of a section"));
        }
        Ok((self.take_name(), self.eat(b'+').then(|| self.integer("an offset")).transpose()?))
    }

    pub(in crate::syntax) fn section_name(&mut self) -> Parsed<Name<'s>> {
        if self.at_section_name() {
            Ok(self.take_name())
        } else {
            Err(self.expected("a section name such as `.debug_info`"))
        }
    }

    pub(super) fn section(&mut self) -> Parsed {
        self.section_name()?;
        self.expect(b'{')?;
        let mut values = SectionValues::new();
        loop {
            self.skip_plain_data(Plain::NumbersAndAddresses);
            if values.next(self)?.is_none() {
                return self.expect(b'}');
            }
        }
    }

    /// Passes over entries of a section that certainly parse and fit.
    pub(in crate::syntax) fn skip_plain_data(&mut self, plain: Plain) {
        let end = plain_data::end(self.source, self.start() as usize, plain);
        if end > self.start() as usize {
            self.seek(end);
        }
    }

    fn section_address(&mut self) -> Parsed<SectionValue<'s>> {
        let (name, offset) = self.debug_symbol()?;
        if offset.is_none() && self.eat(b'-') {
            return Ok(SectionValue::Difference(name, self.name("a label")?));
        }
        Ok(SectionValue::Address(name, offset))
    }

    fn section_integer(&mut self) -> Parsed<SectionValue<'s>> {
        let sign = if self.eat(b'-') { -1 } else { 1 };
        if self.text() == b"WARP_SZ" {
            return Err(self.expected("a number"));
        }
        Ok(SectionValue::Integer(sign * i128::from(self.integer("a number")?.value)))
    }

    /// What follows `@@DWARF`, the debug syntax from before ISA 2.0.
    pub(super) fn dwarf(&mut self) -> Parsed {
        let keyword = self.dotted();
        if !matches!(keyword, b"section" | b"string" | b"byte" | b"4byte" | b"quad") {
            return Err(self.expected("`.section`, `.byte`, `.4byte`, `.quad` or `.string`"));
        }
        self.advance();
        match keyword {
            b"section" => {
                self.section_name()?;
                self.expect(b',')?;
                self.string("the section's flags in quotes")?;
                self.expect(b',')?;
                self.expect(b'@')?;
                self.expect_word("progbits")
            }
            b"string" => self.string("a string").map(drop),
            _ if self.at_debug_symbol() => self.debug_symbol().map(drop),
            _ => self.list(usize::MAX, |cursor| cursor.integer("a number").map(drop)),
        }
    }
}
