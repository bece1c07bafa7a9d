//! Prints a module: formatted, or as a tree. The exact source of any node is its `text()`.

mod format;
mod spacing;
mod tree;
mod writer;

pub use format::format;
pub use tree::{TreeNode, walk_tree};
