//! The initial values of variables.

use super::Constant;
use crate::{
    Span,
    syntax::{
        Name,
        tree::{NodeTag, Tree},
    },
};

/// What follows the `=` of a variable, or an element of such a list.
#[derive(Clone, Copy)]
pub struct Initializer<'m> {
    tree: &'m Tree<'m>,
    node: u32,
    /// The node's span, or that of one literal if the node is a run of them.
    span: Span,
}

source_of!(Initializer, |it| it.tree, it.span);

/// What an [`Initializer`] is.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum InitializerKind<'m> {
    /// A number or a constant expression.
    Constant(Constant<'m>),
    /// `name`, `generic(name)` or either with an offset. In a field, the name may be a word such as `nearest`.
    Address {
        /// The variable or function.
        name: Name<'m>,
        /// Whether it stands in `generic()`.
        is_generic: bool,
        /// The offset in bytes.
        offset: Option<Constant<'m>>,
    },
    /// `0xFF00(value)`: one byte of a value.
    Mask {
        /// Which byte.
        mask: Constant<'m>,
        /// The address or constant.
        value: Initializer<'m>,
    },
    /// `name = value`, for a texture, sampler or surface.
    Field {
        /// The field.
        name: Name<'m>,
        /// Its value.
        value: Initializer<'m>,
    },
    /// `{ … }`
    List(Initializers<'m>),
}

impl<'m> Initializer<'m> {
    pub(super) fn new(tree: &'m Tree<'m>, node: u32) -> Self {
        Self { tree, node, span: tree.nodes[node as usize].span() }
    }

    /// What it is.
    #[inline]
    pub fn kind(self) -> InitializerKind<'m> {
        let Self { tree, node, span } = self;
        let child = |index: u32| tree.nodes[(node + 1 + index) as usize];
        let name = |index| Name::new(&tree.source, child(index).span());
        let constant = |index| Constant::new(tree, child(index).span());
        match tree.nodes[node as usize].tag() {
            NodeTag::Name => InitializerKind::Address {
                name: Name::new(&tree.source, span),
                is_generic: false,
                offset: None,
            },
            NodeTag::Generic => {
                InitializerKind::Address { name: name(0), is_generic: true, offset: None }
            }
            NodeTag::Offset => {
                let is_generic = child(0).tag() == NodeTag::Generic;
                InitializerKind::Address {
                    name: name(is_generic.into()),
                    is_generic,
                    offset: Some(constant(1 + u32::from(is_generic))),
                }
            }
            NodeTag::Mask => {
                InitializerKind::Mask { mask: constant(0), value: Self::new(tree, node + 2) }
            }
            NodeTag::Field => {
                InitializerKind::Field { name: name(0), value: Self::new(tree, node + 2) }
            }
            NodeTag::Braces => InitializerKind::List(Initializers {
                tree,
                next: node + 1,
                list: span,
                run: Span::default(),
            }),
            _ => InitializerKind::Constant(Constant::new(tree, span)),
        }
    }
}

/// The elements of an initializer's list.
#[derive(Clone)]
pub struct Initializers<'m> {
    tree: &'m Tree<'m>,
    next: u32,
    list: Span,
    /// What is left of the run of literals before `next`.
    run: Span,
}

impl<'m> Initializers<'m> {
    /// Takes the next elements at once if they are plain literals, and returns how many there were.
    ///
    /// Large tables are mostly such runs, so a caller that needs no values saves nearly all of its time.
    /// The literals are integers unless the returned text holds a `0f` or `0d` one.
    pub(crate) fn take_run(&mut self) -> Option<(usize, &'m [u8])> {
        if self.run.is_empty() {
            let node = self
                .tree
                .nodes
                .get(self.next as usize)
                .filter(|it| it.tag() == NodeTag::Run && self.list.contains(it.span()))?;
            (self.run, self.next) = (node.span(), self.next + 1);
        }
        let text = self.tree.text(core::mem::take(&mut self.run));
        Some((memchr::memchr_iter(b',', text).count() + 1, text))
    }
}

impl<'m> Iterator for Initializers<'m> {
    type Item = Initializer<'m>;

    #[inline]
    fn next(&mut self) -> Option<Initializer<'m>> {
        let tree = self.tree;
        if self.run.is_empty() {
            let index = self.next;
            let node =
                tree.nodes.get(index as usize).filter(|node| self.list.contains(node.span()))?;
            self.next = tree.after_node(index);
            if node.tag() != NodeTag::Run {
                return Some(Initializer::new(tree, index));
            }
            self.run = node.span();
        }
        let text = tree.text(self.run);
        let length = text.iter().position(|&byte| byte == b',').unwrap_or(text.len());
        let span = Span::new(self.run.start, self.run.start + length as u32);
        self.run.start = self.run.end
            - text.get(length + 1..).unwrap_or_default().trim_ascii_start().len() as u32;
        Some(Initializer { tree, node: self.next - 1, span })
    }
}

impl core::fmt::Debug for Initializers<'_> {
    fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        formatter.debug_list().entries(self.clone()).finish()
    }
}
