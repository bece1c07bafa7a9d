//! Natural loops, and how they nest.

use alloc::{vec, vec::Vec};

use super::{BlockId, Cfg, Dominators};

/// The natural loops of a function. All the back edges to one header make one loop.
#[derive(Clone, Debug)]
pub struct Loops {
    loops: Vec<Loop>,
    /// By block.
    innermost: Vec<Option<LoopId>>,
    /// The blocks in loops, with those of each loop side by side.
    members: Vec<BlockId>,
    is_reducible: bool,
}

dense_id! {
    /// Names a loop of one function. A loop comes before those inside it.
    LoopId
}

/// A natural loop.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loop {
    /// The only block through which it is entered.
    pub header: BlockId,
    /// The blocks in it that go back to the header.
    pub latches: Vec<BlockId>,
    /// The loop directly around it.
    pub parent: Option<LoopId>,
    /// 1 for an outermost loop.
    pub depth: u32,
    first_member: u32,
    member_count: u32,
}

impl Cfg {
    /// Finds its loops.
    pub fn loops(&self) -> Loops {
        self.loops_with(&self.dominators())
    }

    pub(crate) fn loops_with(&self, dominators: &Dominators) -> Loops {
        let order = dominators.preorder();
        let mut loops = Vec::new();
        let mut innermost = vec![None; self.block_count()];
        for &header in &order {
            let predecessors = self.predecessors(header).iter().copied();
            let latches: Vec<_> =
                predecessors.filter(|&latch| dominators.dominates(header, latch)).collect();
            if !latches.is_empty() {
                innermost[header.index()] = Some(LoopId(loops.len() as u32));
                loops.push(Loop {
                    header,
                    latches,
                    parent: None,
                    depth: 1,
                    first_member: 0,
                    member_count: 0,
                });
            }
        }
        let is_reducible = is_reducible(self, dominators, order.len());
        let mut loops = Loops { loops, innermost, members: Vec::new(), is_reducible };
        loops.nest(self, dominators);
        loops.list_members(&order);
        loops
    }
}

impl Loops {
    /// Every loop, in the order of their ids.
    pub fn ids(&self) -> impl ExactSizeIterator<Item = LoopId> + Clone + use<> {
        (0..self.loops.len() as u32).map(LoopId)
    }

    /// The loop with this id.
    pub fn get(&self, id: LoopId) -> &Loop {
        &self.loops[id.index()]
    }

    /// The blocks of a loop and of the loops inside it. The header is first.
    pub fn blocks(&self, id: LoopId) -> &[BlockId] {
        let Loop { first_member, member_count, .. } = *self.get(id);
        &self.members[first_member as usize..][..member_count as usize]
    }

    /// The smallest loop that holds this block.
    pub fn innermost(&self, block: BlockId) -> Option<LoopId> {
        self.innermost[block.index()]
    }

    /// Whether `inner` is `outer`, or lies inside it.
    #[inline]
    pub fn encloses(&self, outer: LoopId, inner: LoopId) -> bool {
        let Loop { first_member, member_count, .. } = *self.get(outer);
        self.get(inner).first_member.wrapping_sub(first_member) < member_count
    }

    /// How many loops hold this block.
    pub fn depth(&self, block: BlockId) -> u32 {
        self.innermost(block).map_or(0, |id| self.get(id).depth)
    }

    /// Whether the edge goes from inside a loop to its header.
    pub fn is_back_edge(&self, from: BlockId, to: BlockId) -> bool {
        let headed = self.innermost(to).map(|id| self.get(id)).filter(|it| it.header == to);
        headed.is_some_and(|it| it.latches.binary_search(&from).is_ok())
    }

    /// Whether every cycle that can be reached is a natural loop. One with two ways in is not, and is not listed.
    pub fn is_reducible(&self) -> bool {
        self.is_reducible
    }

    /// Walks back from the latches of each loop, inner loops first. A finished loop is crossed in one step.
    fn nest(&mut self, cfg: &Cfg, dominators: &Dominators) {
        let mut leaders: Vec<BlockId> = cfg.blocks().collect();
        for id in (0..self.loops.len() as u32).map(LoopId).rev() {
            let (header, mut pending) = (self.get(id).header, self.get(id).latches.clone());
            while let Some(mut block) = pending.pop() {
                while leaders[block.index()] != block {
                    leaders[block.index()] = leaders[leaders[block.index()].index()];
                    block = leaders[block.index()];
                }
                if block == header || !dominators.contains(block) {
                    continue;
                }
                match self.innermost(block) {
                    Some(inner) => self.loops[inner.index()].parent = Some(id),
                    None => self.innermost[block.index()] = Some(id),
                }
                leaders[block.index()] = header;
                pending.extend(cfg.predecessors(block));
            }
        }
    }

    fn list_members(&mut self, preorder: &[BlockId]) {
        self.innermost.iter().flatten().for_each(|id| self.loops[id.index()].member_count += 1);
        for index in (0..self.loops.len()).rev() {
            if let Loop { parent: Some(parent), member_count, .. } = self.loops[index] {
                self.loops[parent.index()].member_count += member_count;
            }
        }
        self.members = vec![Cfg::ENTRY; self.innermost.iter().flatten().count()];
        let (mut next_free, mut next_outermost) = (vec![0; self.loops.len()], 0);
        for &block in preorder {
            let Some(index) = self.innermost(block).map(LoopId::index) else { continue };
            let Loop { header, parent, member_count, .. } = self.loops[index];
            if header == block {
                let room =
                    parent.map_or(&mut next_outermost, |parent| &mut next_free[parent.index()]);
                self.loops[index].first_member = core::mem::replace(room, *room + member_count);
                self.loops[index].depth = parent.map_or(1, |parent| self.get(parent).depth + 1);
                next_free[index] = self.loops[index].first_member;
            }
            self.members[next_free[index] as usize] = block;
            next_free[index] += 1;
        }
    }
}

/// Whether the reachable blocks can be put in order once the back edges are gone.
fn is_reducible(cfg: &Cfg, dominators: &Dominators, reachable: usize) -> bool {
    let is_forward = |from, to| dominators.contains(from) && !dominators.dominates(to, from);
    let mut waiting = vec![0u32; cfg.block_count()];
    for edge in cfg.edges().iter().filter(|edge| is_forward(edge.from, edge.to)) {
        waiting[edge.to.index()] += 1;
    }
    let (mut ready, mut ordered) = (vec![Cfg::ENTRY], 0);
    while let Some(block) = ready.pop() {
        ordered += 1;
        for edge in cfg.edges_from(block).iter().filter(|edge| is_forward(edge.from, edge.to)) {
            waiting[edge.to.index()] -= 1;
            if waiting[edge.to.index()] == 0 {
                ready.push(edge.to);
            }
        }
    }
    ordered == reachable
}
