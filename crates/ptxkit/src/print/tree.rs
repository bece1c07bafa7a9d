//! The whole syntax tree as uniform nodes, for tools that show or export it.

use alloc::vec::Vec;

use crate::{
    Module, Span,
    syntax::{
        Address, Argument, Constant, Declaration, Directive, Function, Initializer,
        InitializerKind, Instruction, Integer, Name, Operand, OperandKind, SectionEntry,
        SectionValue, Statement, StatementKind, TermKind, Variable,
    },
};

/// A node of the syntax tree. Its children are the deeper nodes that follow it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct TreeNode<'m> {
    /// How many nodes it lies in.
    pub depth: usize,
    /// What it is, such as `instruction` or `address`.
    pub kind: &'static str,
    /// Where it stands.
    pub span: Span,
    /// Its text if it is a single word, or else the word that names it, if any.
    pub text: Option<&'m [u8]>,
}

/// Visits every node, each before its children.
///
/// ```
/// let module = ptxkit::Module::parse(".entry k { ld.u8 a, [b]; }")?;
/// let mut kinds = Vec::new();
/// ptxkit::print::walk_tree(&module, &mut |node| kinds.push(node.kind));
/// assert_eq!(kinds, ["entry", "block", "instruction", "opcode", "modifier", "name", "address", "name"]);
/// # Ok::<(), ptxkit::ParseError>(())
/// ```
pub fn walk_tree<'m>(module: &'m Module, visit: &mut dyn FnMut(TreeNode<'m>)) {
    let mut walker = Walker { module, visit, depth: 0 };
    let mut open: Vec<Span> = Vec::new();
    for statement in module.statements().flattened() {
        while open.pop_if(|parent| !parent.contains(statement.span())).is_some() {}
        walker.depth = open.len();
        walker.statement(statement);
        open.push(statement.span());
    }
}

struct Walker<'m, 'v> {
    module: &'m Module,
    visit: &'v mut dyn FnMut(TreeNode<'m>),
    depth: usize,
}

impl<'m> Walker<'m, '_> {
    fn node(
        &mut self,
        kind: &'static str,
        span: Span,
        text: Option<&'m [u8]>,
        children: &mut dyn FnMut(&mut Self),
    ) {
        (self.visit)(TreeNode { depth: self.depth, kind, span, text });
        self.depth += 1;
        children(self);
        self.depth -= 1;
    }

    fn leaf(&mut self, kind: &'static str, span: Span) {
        self.node(kind, span, Some(self.module.text(span)), &mut |_| {});
    }

    fn named(&mut self, kind: &'static str, span: Span, name: Name<'m>) {
        self.node(kind, span, Some(name.as_bytes()), &mut |_| {});
    }

    fn integer(&mut self, kind: &'static str, integer: Option<Integer>) {
        integer.into_iter().for_each(|integer| self.leaf(kind, integer.span));
    }

    /// The statement, without those inside it.
    fn statement(&mut self, statement: Statement<'m>) {
        let span = statement.span();
        match statement.kind() {
            StatementKind::Instruction(instruction) => self.instruction(instruction),
            StatementKind::Label(label) => self.named("label", span, label.name()),
            StatementKind::Declaration(declaration) => self.declaration(declaration),
            StatementKind::Directive(directive) => self.directive(directive),
            StatementKind::Block(_) => self.node("block", span, None, &mut |_| {}),
            StatementKind::Function(function) => self.function(function),
            StatementKind::CallPrototype(prototype) => {
                self.named("call_prototype", span, prototype.name())
            }
            StatementKind::Error => self.leaf("error", span),
        }
    }

    fn function(&mut self, function: Function<'m>) {
        self.node(
            function.kind().name(),
            function.span(),
            Some(function.name().as_bytes()),
            &mut |it| {
                function
                    .linkage()
                    .and(function.tokens().next())
                    .into_iter()
                    .for_each(|token| it.leaf("linkage", token.span));
                function.attributes().into_iter().for_each(|(_, span)| it.leaf("attribute", span));
            },
        );
    }

    fn declaration(&mut self, declaration: Declaration<'m>) {
        let kind = match declaration.is_parameter() {
            true if declaration.is_return_parameter() => "return_parameter",
            true => "parameter",
            false => "declaration",
        };
        let all = declaration.specifiers();
        let mut words = alloc::vec![(all.space.1, "space"), (all.ty.1, "type")];
        words.extend(all.linkage.map(|(_, span)| (span, "linkage")));
        words.extend(all.alignments.iter().map(|alignment| (alignment.span, "alignment")));
        words.extend(all.attributes.iter().map(|&(_, span)| (span, "attribute")));
        words.extend(all.vector.map(|(_, span)| (span, "vector_length")));
        words.extend(all.pointer.map(|pointer| (pointer.span, "pointer")));
        words.sort_unstable();
        self.node(kind, declaration.span(), None, &mut |it| {
            words.iter().for_each(|&(span, kind)| it.leaf(kind, span));
            declaration.variables().for_each(|variable| it.variable(variable));
        });
    }

    fn variable(&mut self, variable: Variable<'m>) {
        self.node("variable", variable.span(), Some(variable.name().as_bytes()), &mut |it| {
            it.integer("count", variable.count());
            variable.dimensions().for_each(|dimension| it.leaf("dimension", dimension.span));
            variable.initializer().into_iter().for_each(|initializer| it.initializer(initializer));
        });
    }

    fn initializer(&mut self, initializer: Initializer<'m>) {
        let span = initializer.span();
        match initializer.kind() {
            InitializerKind::Constant(constant) => self.constant(constant),
            InitializerKind::Address { name, is_generic, offset } => {
                let kind = if is_generic { "generic_address" } else { "symbol" };
                self.node(kind, span, Some(name.as_bytes()), &mut |it| {
                    offset.into_iter().for_each(|offset| it.constant(offset))
                });
            }
            InitializerKind::Mask { mask, value } => {
                self.node("mask", span, Some(mask.text()), &mut |it| it.initializer(value))
            }
            InitializerKind::Field { name, value } => {
                self.node("field", span, Some(name.as_bytes()), &mut |it| it.initializer(value))
            }
            InitializerKind::List(mut list) => {
                self.node("list", span, None, &mut |it| {
                    list.by_ref().for_each(|element| it.initializer(element))
                });
            }
        }
    }

    fn directive(&mut self, directive: Directive<'m>) {
        self.node(
            "directive",
            directive.span(),
            Some(self.module.text(directive.keyword_span())),
            &mut |it| {
                directive.label().into_iter().for_each(|label| it.leaf("label", label.span()));
                let Some(section) = directive.as_section() else {
                    return directive.arguments().for_each(|argument| it.argument(argument));
                };
                it.leaf("name", section.name().span());
                section.entries().for_each(|entry| it.section_entry(entry));
            },
        );
    }

    fn argument(&mut self, argument: Argument<'m>) {
        match argument {
            Argument::Name(name) => self.leaf("name", name.span()),
            Argument::Range(name, count) => {
                self.node("range", name.span().to(count.span), Some(name.as_bytes()), &mut |it| {
                    it.leaf("count", count.span)
                });
            }
            Argument::Keyword(word) => self.leaf("keyword", word.span()),
            Argument::Integer(integer) => self.leaf("literal", integer.span),
            Argument::String(text) => self.leaf("string", text.span()),
            Argument::Other(span) => self.leaf("literal", span),
        }
    }

    fn section_entry(&mut self, entry: SectionEntry<'m>) {
        match entry {
            SectionEntry::Label(name) => self.leaf("label", name.span()),
            SectionEntry::Data { ty, value, span } => {
                self.node("data", span, Some(ty.name().as_bytes()), &mut |it| match value {
                    SectionValue::Integer(_) => it.leaf("literal", span),
                    SectionValue::Address(name, offset) => {
                        it.leaf("name", name.span());
                        it.integer("literal", offset);
                    }
                    SectionValue::Difference(end, start) => {
                        it.node("difference", span, None, &mut |it| {
                            it.leaf("name", end.span());
                            it.leaf("name", start.span());
                        })
                    }
                })
            }
        }
    }

    fn instruction(&mut self, instruction: Instruction<'m>) {
        self.node(
            "instruction",
            instruction.span(),
            Some(instruction.mnemonic().as_str().as_bytes()),
            &mut |it| {
                if let Some(guard) = instruction.guard() {
                    let kind = if guard.is_negated { "negated_guard" } else { "guard" };
                    it.node(kind, guard.span, None, &mut |it| it.operand(guard.predicate));
                }
                for (index, word) in instruction.words().enumerate() {
                    it.leaf(if index == 0 { "opcode" } else { "modifier" }, word.span());
                }
                instruction.operands().for_each(|operand| it.operand(operand));
            },
        );
    }

    fn operand(&mut self, operand: Operand<'m>) {
        let span = operand.span();
        let kind = match operand.kind() {
            OperandKind::Name(_) => return self.leaf("name", span),
            OperandKind::Sink => return self.leaf("sink", span),
            OperandKind::Constant(constant) => return self.constant(constant),
            OperandKind::Selected { name, selector } => {
                return self.node("selected", span, Some(name.as_bytes()), &mut |it| {
                    it.leaf("selector", selector.span())
                });
            }
            OperandKind::Negated(_) => "negated",
            OperandKind::Not(_) => "not",
            OperandKind::Offset { .. } => "offset",
            OperandKind::Address(Address { is_unified: true, .. }) => "unified_address",
            OperandKind::Address(_) => "address",
            OperandKind::Element { .. } => "element",
            OperandKind::Vector(_) => "vector",
            OperandKind::Tuple(_) => "tuple",
            OperandKind::List(_) => "list",
            OperandKind::Pair(..) => "pair",
        };
        self.node(kind, span, None, &mut |it| {
            operand.children().for_each(|child| it.operand(child))
        });
    }

    /// An expression's children are its terms in postfix order, so its depth adds none to the tree.
    fn constant(&mut self, constant: Constant<'m>) {
        if constant.tokens().nth(1).is_none() {
            return self.leaf("literal", constant.span());
        }
        self.node("expression", constant.span(), None, &mut |it| {
            for term in constant.terms() {
                it.leaf(
                    if matches!(term.kind, TermKind::Literal(_)) { "literal" } else { "operator" },
                    term.span,
                );
            }
        });
    }
}
