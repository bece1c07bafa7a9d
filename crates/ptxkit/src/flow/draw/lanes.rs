//! Gives the vertical runs of arrows their distance from the blocks, so that no two lie on each other.

use alloc::{vec, vec::Vec};

/// More lines than this side by side could not be followed.
const MOST_LANES: usize = 48;

/// The lane of each `(top, bottom)`, counted outwards, or `None` where all are taken. A run that spans another lies
/// outside it.
pub(super) fn assign(runs: &[(usize, usize)]) -> Vec<Option<usize>> {
    let mut order: Vec<usize> = (0..runs.len()).collect();
    order.sort_unstable_by_key(|&run| (runs[run].1, usize::MAX - runs[run].0));
    let (mut lanes, mut last_in_lane) = (vec![None; runs.len()], Vec::<(usize, usize)>::new());
    for run in order {
        let top = runs[run].0;
        let innermost = last_in_lane
            .iter()
            .rposition(|&(other_top, _)| other_top >= top)
            .map_or(0, |lane| lane + 1);
        let is_free =
            |&lane: &usize| last_in_lane.get(lane).is_none_or(|&(_, bottom)| bottom < top);
        lanes[run] = (innermost..MOST_LANES).find(is_free);
        if let Some(lane) = lanes[run] {
            last_in_lane.resize(last_in_lane.len().max(lane + 1), runs[run]);
            last_in_lane[lane] = runs[run];
        }
    }
    lanes
}
