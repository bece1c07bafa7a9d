//! What `info` says of how to launch a kernel.

use ptxkit::syntax::Function;
use serde::Serialize;

#[derive(Serialize)]
pub struct LaunchSummary {
    parameter_bytes: u64,
    max_threads: Option<[u64; 3]>,
    required_threads: Option<[u64; 3]>,
    min_blocks_per_sm: Option<u64>,
    max_registers: Option<u64>,
    required_cluster: Option<[u64; 3]>,
    max_cluster_blocks: Option<u64>,
    explicit_cluster: bool,
    blocks_are_clusters: bool,
}

impl LaunchSummary {
    pub fn of(kernel: Function<'_>, parameter_bytes: u64) -> Self {
        let bounds = kernel.launch_bounds();
        Self {
            parameter_bytes,
            max_threads: bounds.max_threads,
            required_threads: bounds.required_threads,
            min_blocks_per_sm: bounds.min_blocks_per_sm,
            max_registers: bounds.max_registers,
            required_cluster: bounds.required_cluster,
            max_cluster_blocks: bounds.max_cluster_blocks,
            explicit_cluster: bounds.is_explicit_cluster,
            blocks_are_clusters: bounds.blocks_are_clusters,
        }
    }

    /// A label and a text for each fact that the kernel states.
    pub fn rows(&self) -> impl Iterator<Item = (&'static str, String)> + use<> {
        let shape = |[x, y, z]: [u64; 3]| format!("{x} × {y} × {z}");
        let rows = [
            ("arguments", Some(format!("{} bytes", self.parameter_bytes))),
            ("block", self.max_threads.map(|it| format!("at most {} threads", shape(it)))),
            ("block", self.required_threads.map(|it| format!("exactly {} threads", shape(it)))),
            ("occupancy", self.min_blocks_per_sm.map(|it| format!("at least {it} blocks per SM"))),
            ("occupancy", self.max_registers.map(|it| format!("at most {it} registers a thread"))),
            ("cluster", self.explicit_cluster.then(|| "required".into())),
            ("cluster", self.required_cluster.map(|it| format!("exactly {} blocks", shape(it)))),
            ("cluster", self.max_cluster_blocks.map(|it| format!("at most {it} blocks"))),
            ("grid", self.blocks_are_clusters.then(|| "counts clusters, not blocks".into())),
        ];
        rows.into_iter().filter_map(|(label, text)| Some((label, text?)))
    }
}
