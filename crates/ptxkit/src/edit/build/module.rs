//! Builds a module.

use alloc::{format, string::String};
use core::fmt::{self, Write};

use super::{FunctionBuilder, Name, Text, Variable};
use crate::{Module, ParseError, Target, Version};

/// A module with 64-bit addresses, written item by item. In PTX a name must be declared before it is used.
///
/// It displays as its text so far.
#[derive(Clone, Debug)]
pub struct ModuleBuilder {
    text: String,
    files: u32,
}

impl ModuleBuilder {
    /// A module that has only its header.
    pub fn new(version: Version, target: Target) -> Self {
        Self { text: format!(".version {version}\n.target {target}\n.address_size 64\n"), files: 0 }
    }

    /// Adds a variable, and returns its name.
    pub fn variable(&mut self, variable: &Variable) -> Name {
        self.item(format_args!("{variable};"));
        variable.name.clone()
    }

    /// Adds the definition of a function.
    pub fn function(&mut self, function: &FunctionBuilder) {
        self.item(format_args!("{function}"));
    }

    /// Adds the prototype of a function that is defined later or, if it is `.extern`, elsewhere.
    pub fn prototype(&mut self, function: &FunctionBuilder) {
        self.item(format_args!(
            "{};",
            fmt::from_fn(|formatter| function.write_prototype(formatter))
        ));
    }

    /// Adds a `.file`, and returns its index for [`FunctionBuilder::loc`].
    pub fn file(&mut self, path: &Text) -> u32 {
        self.files += 1;
        let index = self.files;
        self.item(format_args!(".file {index} {path}"));
        index
    }

    /// Parses what was built. It fails if a part stands where the grammar has no place for it.
    pub fn build(self) -> Result<Module, ParseError> {
        Module::parse(self.text)
    }

    fn item(&mut self, text: fmt::Arguments<'_>) {
        _ = writeln!(self.text, "\n{text}");
    }
}

impl fmt::Display for ModuleBuilder {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}
