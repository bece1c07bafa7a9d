//! Works out which bytes the threads touch, each time that they come to an access.

use alloc::{vec, vec::Vec};

use hashbrown::HashMap;

use super::{
    Access, Extent, Mbarrier, SharedAddresses,
    access::Sweep,
    sites::{AccessSite, LEAST_TILE_BYTES, SizeSite},
};
use crate::{
    StateSpace,
    isa::{AccessMode, Memory, MemoryProxy},
    values::{Base, Expr, ExprId, Form, Op, Reach, Sign, ThreadSet, Threads, Values, Variation},
};

/// A matrix descriptor has bits 4 to 17 of the address in its low bits.
const DESCRIPTOR_ADDRESS_MASK: u64 = 0x3fff;
const DESCRIPTOR_ADDRESS_SHIFT: u64 = 4;

/// An offset further from zero is not that of an element of an array.
const FARTHEST_OFFSET: i64 = 1 << 21;

/// What of an access the size of the input decides.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum InputDecides {
    Nothing,
    /// How often it runs.
    Iterations,
    /// Which threads run it.
    Threads,
}

/// Locates the accesses of one launch.
pub struct Locator<'l> {
    values: &'l Values,
    addresses: &'l SharedAddresses,
    is_sampled: bool,
    /// By site. A launch with unknown parameters finds it out for those with sampled ones.
    input_decides: &'l mut [InputDecides],
    /// By site, the bytes of its first run.
    first_extents: Vec<Option<Extent>>,
    /// For the end of an access that the input bounds, where its sweep began.
    starts_by_end: HashMap<(i64, AccessMode), i64>,
    /// Whether an access has left its variable.
    pub has_stray: bool,
}

impl<'l> Locator<'l> {
    pub fn new(
        values: &'l Values,
        addresses: &'l SharedAddresses,
        input_decides: &'l mut [InputDecides],
        is_sampled: bool,
    ) -> Self {
        let (first_extents, starts_by_end) = (vec![None; input_decides.len()], HashMap::new());
        Self {
            values,
            addresses,
            is_sampled,
            input_decides,
            first_extents,
            starts_by_end,
            has_stray: false,
        }
    }

    /// The threads that surely make the access of the site with this index, and where. `None` if that is in doubt.
    pub fn locate(
        &mut self,
        threads: &mut Threads<'_>,
        index: usize,
        site: &AccessSite,
        reach: &Reach,
    ) -> Option<(ThreadSet, Access)> {
        if reach.assumptions.bounds_input && !self.is_sampled {
            let decides = if reach.may == reach.surely {
                InputDecides::Iterations
            } else {
                InputDecides::Threads
            };
            self.input_decides[index] = self.input_decides[index].max(decides);
        }
        // One elected thread starts most bulk work, and which one does not matter.
        let is_elected = site.proxy == MemoryProxy::Async && reach.surely.is_empty();
        let active =
            if is_elected { reach.may } else { reach.surely }.first_lanes(site.lanes.into());
        if active.is_empty()
            || self.is_sampled && site.is_from_parameter
            || reach.assumptions.tests_address
        {
            return None;
        }
        let mut address = address_of(threads, site);
        if is_elected && threads.variation(address) != Variation::Uniform {
            return None;
        }
        let is_scattered = threads.variation(address.symbolic_part()) != Variation::Uniform;
        let size_bytes = self.size_bytes(threads, site.size);
        let extent = match is_scattered {
            true => self.scattered_extent(threads, site, address, size_bytes),
            false => known_extent(threads, address, &active, size_bytes),
        };
        let extent = extent.filter(|it| it.start < it.end)?;
        if is_scattered {
            address = Form::constant(address.bits(), extent.start as u64);
        }
        // An access past its variable would hit another only at the addresses that were made up for them.
        if site.memory == Memory::Shared
            && address.is_known()
            && !self.is_inside_variable(site, extent)
        {
            self.has_stray = true;
            return None;
        }
        let access = Access {
            memory: site.memory,
            address,
            size_bytes,
            extent,
            mode: site.mode,
            proxy: site.proxy,
            work: site.work,
            mbarrier: site.mbarrier.map(|it| Mbarrier::at(threads, it)),
            data: site.data,
            is_scattered,
            is_volatile: site.is_volatile,
            sweep: self.sweep(index, site.mode, address, extent)?,
        };
        Some((active, access))
    }

    fn size_bytes(&self, threads: &mut Threads<'_>, size: SizeSite) -> u32 {
        match size {
            SizeSite::Bytes(bytes) => bytes,
            SizeSite::Value(size) => {
                let known = threads.form(size).as_constant().filter(|_| !self.is_sampled);
                known.map_or(LEAST_TILE_BYTES, |it| it as u32)
            }
        }
    }

    /// Whether the bytes lie in the variable that the address counts from.
    fn is_inside_variable(&self, site: &AccessSite, extent: Extent) -> bool {
        let Some(variable) = self.addresses.variable_at(extent.start) else { return false };
        let base = self.values.facts(site.address).pointer.and_then(|it| it.base);
        let is_own = base.is_none_or(|it| it == Base::Variable(variable.symbol));
        extent.end <= variable.bytes.end && (is_own || site.is_descriptor || variable.is_dynamic())
    }

    /// Adds one run to the sweep of its site. `None` if that run is in doubt.
    fn sweep(
        &mut self,
        index: usize,
        mode: AccessMode,
        address: Form,
        extent: Extent,
    ) -> Option<Sweep> {
        let decides = self.input_decides[index];
        if decides == InputDecides::Nothing {
            let start = self.first_extents[index].get_or_insert(extent).start;
            return Some(Sweep { start, sure_end: i64::MAX });
        }
        // The copies of an unrolled loop each go on where another ends.
        let earlier = self.starts_by_end.get(&(extent.start, mode));
        let continued = earlier.map(|&start| Extent { start, end: extent.start });
        let Extent { start, end } =
            *self.first_extents[index].get_or_insert(continued.unwrap_or(extent));
        self.starts_by_end.insert((extent.end, mode), start);
        let sure_end = if decides == InputDecides::Iterations { end } else { start };
        // With no known start, a later iteration may be one for which the array would have to be longer.
        (address.is_known() || extent.end == end).then_some(Sweep { start, sure_end })
    }

    /// The part of a shared variable that an access may touch, if an index in it is loaded from global memory.
    fn scattered_extent(
        &self,
        threads: &Threads<'_>,
        site: &AccessSite,
        address: Form,
        size_bytes: u32,
    ) -> Option<Extent> {
        let Base::Variable(symbol) = self.values.facts(site.address).pointer?.base? else {
            return None;
        };
        // An index that is partly the thread's own may keep threads apart.
        let has_own_part = address.known_part().as_constant().is_none();
        if site.work.is_some() || has_own_part || !has_loaded_index(self.values, site.address) {
            return None;
        }
        let (bytes, limits) = (
            self.addresses.bytes_of(symbol)?,
            threads.bounds(address).range().limits(Sign::Signed),
        );
        Some(Extent {
            start: (*limits.start()).max(bytes.start.into()) as i64,
            end: (*limits.end() + i128::from(size_bytes)).min(bytes.end.into()) as i64,
        })
    }
}

fn address_of(threads: &mut Threads<'_>, site: &AccessSite) -> Form {
    let operand = threads.form(site.address);
    if !site.is_descriptor {
        return operand;
    }
    let constant = |value| Form::constant(operand.bits(), value);
    let field = threads.apply(Op::And, &[operand, constant(DESCRIPTOR_ADDRESS_MASK)]);
    threads.apply(Op::Shl, &[field, constant(DESCRIPTOR_ADDRESS_SHIFT)])
}

/// Whether a load from global memory is among the last few values that an address is computed from.
fn has_loaded_index(values: &Values, address: ExprId) -> bool {
    const MOST_VALUES: usize = 12;
    let mut queue = vec![address];
    for index in 0..MOST_VALUES {
        let Some(&expr) = queue.get(index) else { break };
        match values.expr(expr) {
            Expr::Load(Some(StateSpace::Global)) => return true,
            Expr::Apply(_) => queue.extend(values.data_inputs(expr)),
            _ => {}
        }
    }
    false
}

/// `None` if the offsets are too far apart to be those of one array.
fn known_extent(
    threads: &Threads<'_>,
    address: Form,
    active: &ThreadSet,
    size_bytes: u32,
) -> Option<Extent> {
    let (least, greatest) = threads.extremes(address, active)?;
    (-FARTHEST_OFFSET < least && greatest < FARTHEST_OFFSET)
        .then(|| Extent { start: least, end: greatest + i64::from(size_bytes) })
}
