//! Builds a kernel or a device function.

use alloc::{format, string::String, vec::Vec};
use core::fmt::{self, Write};

use super::{BuildError, Commas, Instruction, Name, Text, ToOperand, Variable};
use crate::{
    StateSpace, Type,
    syntax::{DirectiveKind, FunctionKind, Linkage},
};

/// A function, written statement by statement. It displays as its definition.
#[derive(Clone, Debug)]
pub struct FunctionBuilder {
    kind: FunctionKind,
    name: Name,
    linkage: Option<Linkage>,
    returns: Vec<Variable>,
    parameters: Vec<Variable>,
    directives: Vec<(DirectiveKind, Vec<u32>)>,
    /// How many of each type were handed out.
    registers: Vec<(Type, u32)>,
    labels: u32,
    body: String,
    depth: usize,
}

impl FunctionBuilder {
    /// An empty `.visible .entry`.
    pub fn kernel(name: &str) -> Result<Self, BuildError> {
        Self::new(FunctionKind::Entry, Some(Linkage::Visible), name)
    }

    /// An empty function of either kind.
    pub fn new(
        kind: FunctionKind,
        linkage: Option<Linkage>,
        name: &str,
    ) -> Result<Self, BuildError> {
        let (returns, parameters, directives, registers, body) = Default::default();
        let name = Name::new(name)?;
        Ok(Self {
            kind,
            name,
            linkage,
            returns,
            parameters,
            directives,
            registers,
            labels: 0,
            body,
            depth: 1,
        })
    }

    /// Its name, for a call.
    pub fn name(&self) -> &Name {
        &self.name
    }

    /// Adds a scalar parameter in `.param`, and returns its name.
    pub fn parameter(&mut self, ty: Type, name: &str) -> Result<Name, BuildError> {
        Ok(self.add_parameter(Variable::new(StateSpace::Param, ty, name)?))
    }

    /// Adds any parameter, and returns its name.
    pub fn add_parameter(&mut self, parameter: Variable) -> Name {
        self.parameters.push_mut(parameter).name.clone()
    }

    /// Adds a return parameter, and returns its name.
    pub fn add_return_parameter(&mut self, parameter: Variable) -> Name {
        self.returns.push_mut(parameter).name.clone()
    }

    /// Adds a directive to the signature, such as `.maxntid 256, 1, 1` or `.noreturn`.
    pub fn directive(&mut self, kind: DirectiveKind, arguments: &[u32]) {
        self.directives.push((kind, arguments.to_vec()));
    }

    /// A new register, such as `%f32_0`. It is declared at the top of the body.
    pub fn register(&mut self, ty: Type) -> Name {
        let count = match self.registers.iter_mut().find(|(other, _)| *other == ty) {
            Some((_, count)) => count,
            None => &mut self.registers.push_mut((ty, 0)).1,
        };
        *count += 1;
        Name::trusted(&format!("%{ty}_{}", *count - 1))
    }

    /// A new name for a label, such as `$L0`. [`FunctionBuilder::place`] says where it stands.
    pub fn label(&mut self) -> Name {
        self.labels += 1;
        Name::trusted(&format!("$L{}", self.labels - 1))
    }

    /// Adds `label:`.
    pub fn place(&mut self, label: &Name) {
        self.line(self.depth - 1, format_args!("{label}:"));
    }

    /// Adds an instruction.
    pub fn push(&mut self, instruction: &Instruction) {
        self.line(self.depth, format_args!("{instruction}"));
    }

    /// Adds an unguarded instruction, as [`Instruction::new`] makes it.
    pub fn emit(&mut self, mnemonic: &str, operands: &[&dyn ToOperand]) -> Result<(), BuildError> {
        Instruction::new(mnemonic, operands).map(|instruction| self.push(&instruction))
    }

    /// Adds a declaration, and returns its name.
    pub fn declare(&mut self, variable: &Variable) -> Name {
        self.line(self.depth, format_args!("{variable};"));
        variable.name.clone()
    }

    /// Adds a `.branchtargets` list, and returns its name for `brx.idx`.
    pub fn branch_targets(&mut self, labels: &[Name]) -> Name {
        let list = self.label();
        self.line(self.depth, format_args!("{list}: .branchtargets {};", Commas(labels)));
        list
    }

    /// Adds a `.callprototype` with the signature of that function, and returns its name for an indirect call.
    pub fn call_prototype(&mut self, like: &Self) -> Name {
        let label = self.label();
        let signature = fmt::from_fn(|formatter| like.write_signature("_", formatter));
        self.line(self.depth, format_args!("{label}: .callprototype {signature};"));
        label
    }

    /// Adds a `.pragma`, such as `nounroll`.
    pub fn pragma(&mut self, text: &Text) {
        self.line(self.depth, format_args!(".pragma {text};"));
    }

    /// Adds a `.loc`. [`ModuleBuilder::file`](super::ModuleBuilder::file) gives the index of a file.
    pub fn loc(&mut self, file: u32, line: u32, column: u32) {
        self.line(self.depth, format_args!(".loc {file} {line} {column}"));
    }

    /// Puts what `inside` adds in braces, as a scope of its own.
    pub fn block<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        self.open_block();
        let result = inside(self);
        self.close_block();
        result
    }

    /// Starts a block, where [`FunctionBuilder::block`] cannot be used.
    pub fn open_block(&mut self) {
        self.line(self.depth, format_args!("{{"));
        self.depth += 1;
    }

    /// Ends the innermost open block, if there is one.
    pub fn close_block(&mut self) {
        if self.depth > 1 {
            self.depth -= 1;
            self.line(self.depth, format_args!("}}"));
        }
    }

    /// Its prototype, without the `;`.
    pub(super) fn write_prototype(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(linkage) = self.linkage {
            write!(formatter, ".{linkage} ")?;
        }
        write!(formatter, ".{} ", self.kind)?;
        self.write_signature(self.name.as_str(), formatter)
    }

    fn write_signature(&self, name: &str, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.returns.is_empty() {
            write!(formatter, "({}) ", Commas(&self.returns))?;
        }
        write!(formatter, "{name}({})", Commas(&self.parameters))?;
        let is_noreturn = self.directives.iter().any(|(kind, _)| *kind == DirectiveKind::NoReturn);
        formatter.write_str(if is_noreturn { " .noreturn" } else { "" })
    }

    fn line(&mut self, depth: usize, text: fmt::Arguments<'_>) {
        self.body.extend(core::iter::repeat_n('\t', depth));
        _ = writeln!(self.body, "{text}");
    }
}

impl fmt::Display for FunctionBuilder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_prototype(formatter)?;
        for (kind, arguments) in
            self.directives.iter().filter(|(kind, _)| *kind != DirectiveKind::NoReturn)
        {
            write!(
                formatter,
                "\n.{kind}{}{}",
                if arguments.is_empty() { "" } else { " " },
                Commas(arguments)
            )?;
        }
        formatter.write_str("\n{\n")?;
        for (ty, count) in &self.registers {
            writeln!(formatter, "\t.reg .{ty} %{ty}_<{count}>;")?;
        }
        write!(formatter, "{}{}}}", if self.registers.is_empty() { "" } else { "\n" }, self.body)
    }
}
