//! What a kernel's directives ask of a launch.

use crate::syntax::{DirectiveKind, Function};

/// The threads of a warp.
pub const WARP_SIZE: usize = 32;

/// The most threads that a block can have.
pub const MAX_BLOCK_SIZE: usize = 1024;

/// How many threads a block of this shape has, or how many blocks a cluster. It stops at `u64::MAX`.
pub fn shape_size(shape: [u64; 3]) -> u64 {
    shape.into_iter().fold(1, u64::saturating_mul)
}

/// The launch bounds and cluster dimensions of a kernel. A dimension that a directive leaves out is 1.
#[derive(Clone, Copy, PartialEq, Eq, Default, Debug)]
#[non_exhaustive]
pub struct LaunchBounds {
    /// `.maxntid`: a block has at most the product of these as threads.
    pub max_threads: Option<[u64; 3]>,
    /// `.reqntid`: a block has exactly this shape.
    pub required_threads: Option<[u64; 3]>,
    /// `.minnctapersm`: how many blocks should fit on one multiprocessor.
    pub min_blocks_per_sm: Option<u64>,
    /// `.maxnreg`: the most registers that a thread gets.
    pub max_registers: Option<u64>,
    /// `.reqnctapercluster`: a cluster has exactly this shape, in blocks.
    pub required_cluster: Option<[u64; 3]>,
    /// `.maxclusterrank`: the most blocks in a cluster.
    pub max_cluster_blocks: Option<u64>,
    /// `.explicitcluster`: the kernel must be launched in clusters.
    pub is_explicit_cluster: bool,
    /// `.blocksareclusters`: the grid counts clusters, not blocks.
    pub blocks_are_clusters: bool,
}

impl LaunchBounds {
    /// The most registers that ptxas gives a thread, if the directives limit them.
    pub fn register_limit(&self, target: crate::Target) -> Option<u64> {
        // A multiprocessor has four register files, and each warp takes a multiple of 8 from every lane of one.
        const REGISTERS_PER_LANE: u64 = 512;
        self.max_registers.or_else(|| {
            let threads = shape_size(self.required_threads.or(self.max_threads)?);
            let warps = threads.div_ceil(WARP_SIZE as u64).max(1);
            // ptxas ignores a number of blocks that does not fit.
            let most_blocks = (target.most_threads_per_sm() / WARP_SIZE as u64 / warps)
                .min(target.most_blocks_per_sm());
            let blocks =
                self.min_blocks_per_sm.filter(|it| (1..=most_blocks).contains(it)).unwrap_or(1);
            Some(
                (REGISTERS_PER_LANE / (warps * blocks).div_ceil(4) / 8 * 8)
                    .min(super::MAX_REGISTERS),
            )
        })
    }

    /// Whether the launch must give a cluster's shape, since the kernel needs one and names none.
    pub fn needs_cluster_from_launch(&self) -> bool {
        self.is_explicit_cluster && self.required_cluster.is_none()
    }
}

impl Function<'_> {
    /// What its directives ask of a launch. Of two that are alike, the last counts.
    pub fn launch_bounds(self) -> LaunchBounds {
        let mut bounds = LaunchBounds::default();
        for directive in self.signature().directives() {
            let mut values = directive.integers().map(|integer| integer.value);
            let shape @ [first, _, _] = core::array::from_fn(|_| values.next().unwrap_or(1));
            match directive.kind() {
                DirectiveKind::MaxNTid => bounds.max_threads = Some(shape),
                DirectiveKind::ReqNTid => bounds.required_threads = Some(shape),
                DirectiveKind::MinNCtaPerSm | DirectiveKind::MaxNCtaPerSm => {
                    bounds.min_blocks_per_sm = Some(first)
                }
                DirectiveKind::MaxNReg => bounds.max_registers = Some(first),
                DirectiveKind::ReqNCtaPerCluster => bounds.required_cluster = Some(shape),
                DirectiveKind::MaxClusterRank => bounds.max_cluster_blocks = Some(first),
                DirectiveKind::ExplicitCluster => bounds.is_explicit_cluster = true,
                DirectiveKind::BlocksAreClusters => bounds.blocks_are_clusters = true,
                _ => {}
            }
        }
        bounds
    }
}
