//! `misaligned`: an address that cannot be a multiple of what its access needs.

use alloc::{format, string::String, vec::Vec};
use core::cell::LazyCell;

use hashbrown::{HashMap, HashSet};

use crate::{
    Code, Diagnostic, Span, StateSpace, abi,
    flow::BlockId,
    isa::Contents,
    lint::{
        Body, Guide, Lint,
        addressed::{self, Addressed, in_iterations, iterations},
        sketch,
    },
    syntax::{Linkage, Variable},
    values::{
        ExprId, Form, Iterations, Reach, Sign, SumId, ThreadSet, Threads, Variation, WARP_SIZE,
    },
};

pub const LINT: Lint = Lint {
    guide: Guide {
        code: Code::Misaligned,
        details: "An access must start at a multiple of its size. `ldmatrix` and bulk copies need 16 bytes, an mbarrier \
            8, and a tensor copy 128. Otherwise the kernel faults, or the low bits are dropped. Pad rows by a multiple \
            of that size, and declare the variable with it: one that declares less works only while it happens to \
            lie well. Plain loads and stores in a kernel's only shared variable, if that is an array of bytes, are \
            left alone. So is a kernel's parameter whose fixed place suits the access.\n\n\
            Where a pointer from the host has no stated alignment, the lint reports only addresses that cannot all \
            be aligned at once.",
        extension: "ptx",
        wrong: example!(
            ".reqntid 32",
            "mad.lo.u32 %at, %t, 36, %base;",
            "st.shared.v4.u32 [%at], {0, 0, 0, 0};"
        ),
        right: example!(
            ".reqntid 32",
            "mad.lo.u32 %at, %t, 48, %base;",
            "st.shared.v4.u32 [%at], {0, 0, 0, 0};"
        ),
    },
    check,
};

const LIMITS: Iterations =
    Iterations { most: 4, most_if_unknown: 2, most_inside_unknown: 4, visits: 1000 };

fn check(body: &Body<'_>, found: &mut Vec<Diagnostic>) {
    let (values, mut reported) = (body.values, HashSet::new());
    // One wrong stride or declaration shows in many accesses, of which the first is enough.
    let mut report = |it: &Addressed<'_>, warning: Option<Diagnostic>| {
        let base = values.facts(it.address).pointer.and_then(|it| it.base);
        found.extend(warning.filter(|_| reported.insert(base)));
    };
    let suspects = suspects(body);
    let warnings = wrong_offsets(body, &suspects);
    suspects.into_iter().zip(warnings).for_each(|(it, warning)| report(it, warning));

    let has_one_shared = LazyCell::new(|| has_one_shared_variable(body));
    let parameter_alignments = LazyCell::new(|| parameter_alignments(body));
    for it in body.addressed() {
        let known_bits = values.facts(it.address).bounds.known_bits();
        if known_bits.remainder(it.access.alignment_bytes.into()).is_none() {
            let alignment_of = |it: Variable<'_>| parameter_alignments.get(&it.span()).copied();
            report(it, declares_too_little(body, it, || *has_one_shared, alignment_of));
        }
    }
}

/// The accesses whose offsets a quick look does not show to be aligned.
fn suspects<'s, 'a>(body: &'s Body<'a>) -> Vec<&'s Addressed<'a>> {
    let aligned_bits = sketch::aligned_bits(body.values);
    let is_aligned =
        |it: &Addressed<'_>| 1 << aligned_bits[it.address.index()] >= it.access.alignment_bytes;
    // An access from a pointer of unknown alignment is held against the others in its block.
    let is_from_pointer = |it: &Addressed<'a>| it.variable(body).is_none();
    let block = |it: &Addressed<'_>| body.cfg.block_of(it.id());
    let doubtful = body.addressed().iter().filter(|it| !is_aligned(it) && is_from_pointer(it));
    let blocks: HashSet<_> = doubtful.map(block).collect();
    let is_compared = |it| !blocks.is_empty() && is_from_pointer(it) && blocks.contains(&block(it));
    let wide = body.addressed().iter().filter(|it| it.access.alignment_bytes > 1);
    wide.filter(|&it| !is_aligned(it) || is_compared(it)).collect()
}

/// The warning, if any, for each suspect.
fn wrong_offsets<'a>(body: &Body<'a>, suspects: &[&Addressed<'a>]) -> Vec<Option<Diagnostic>> {
    if suspects.is_empty() {
        return Vec::new();
    }
    // Alignment goes wrong among the first threads of each dimension, which any block that suits the kernel has.
    let Some(guess) = body.values.block().guessed_shape() else {
        return faults(body, &mut body.threads(), suspects);
    };
    let mut threads = Threads::of_block(body.values, guess);
    let warnings = faults(body, &mut threads, suspects);
    if threads.is_over_budget() {
        body.give_up();
    }
    warnings
}

fn faults<'a>(
    body: &Body<'a>,
    threads: &mut Threads<'a>,
    suspects: &[&Addressed<'a>],
) -> Vec<Option<Diagnostic>> {
    let mut seen = HashMap::new();
    addressed::walk(threads, suspects, LIMITS, |threads, index| {
        let it = suspects[index];
        let (offset, reach) = (threads.offset(it.address), it.threads(threads));
        let access = Evaluated {
            body,
            threads,
            addressed: it,
            offset,
            reach,
            alignment: it.access.alignment_bytes.into(),
        };
        (!reach.assumptions.tests_address).then(|| access.fault(&mut seen)).flatten()
    })
}

fn has_one_shared_variable(body: &Body<'_>) -> bool {
    let mut shared = body.values.shared_variables(body.analysis);
    body.function.is_kernel() && shared.next().is_some_and(|first| shared.all(|it| it == first))
}

/// The place of a kernel's parameter is fixed, and nvcc reads it with all the alignment that it has there.
fn parameter_alignments(body: &Body<'_>) -> HashMap<Span, u64> {
    /// ptxas splits a wider load from a place that suits only this.
    const ENOUGH_BYTES: u64 = 8;
    let layout = body.function.parameter_layout(abi::default_gpu(body.header));
    let alignment = |offset: u64| match offset % ENOUGH_BYTES {
        0 => u64::MAX,
        rest => 1 << rest.trailing_zeros(),
    };
    let placed = layout.parameters.iter();
    placed.filter_map(|it| Some((it.variable.span(), alignment(it.offset_bytes?)))).collect()
}

/// The offset is aligned, but the variable need not be. Dynamic shared memory starts better aligned than compilers say.
fn declares_too_little<'a>(
    body: &Body<'a>,
    it: &Addressed<'a>,
    is_alone: impl Fn() -> bool,
    parameter_alignment: impl Fn(Variable<'a>) -> Option<u64>,
) -> Option<Diagnostic> {
    let ((symbol, variable), needed) = (it.variable(body)?, it.access.alignment_bytes);
    let declaration = variable.declaration();
    let declared = declaration.element_layout().align_bytes;
    let is_own = declaration.linkage() != Some(Linkage::Extern)
        && (variable.space() != StateSpace::Param
            || body.function.is_kernel() && declaration.is_parameter());
    // A kernel's only shared variable lies at the start, and libraries rely on that to carve arrays out of bytes.
    let is_carved = || {
        declared == 1
            && variable.space() == StateSpace::Shared
            && !it.access.is_async()
            && it.access.contents == Contents::Data
            && is_alone()
    };
    let lies_well = || parameter_alignment(variable) >= Some(needed.into());
    if declared >= needed.into() || !is_own || is_carved() || lies_well() {
        return None;
    }
    let threads = &mut body.threads();
    let offset = threads.offset(it.address);
    if threads.depends_on_address(offset)
        || threads.bounds(offset).known_bits().remainder(needed.into()) != Some(0)
    {
        return None;
    }
    let reach = it.threads(threads);
    (!reach.may.is_empty() && !reach.assumptions.tests_address).then(|| {
        let (instruction, name) = (it.instruction.name(), body.name_of(symbol));
        let message = format!(
            "`{instruction}` needs an alignment of {needed} bytes, \
             but `{name}` declares only {declared}"
        );
        Diagnostic::warning(Code::Misaligned, it.span(), message)
            .with_label(variable.name().span(), "declared here")
            .with_help(format!(
                "declare it with `.align {needed}`, or with `__align__({needed})` in CUDA"
            ))
    })
}

/// The first access that was seen to count from one sum, in one block and under one guard: its known part, and its
/// iterations.
type Seen<'s, 'a> =
    HashMap<(SumId, Option<BlockId>, Option<ExprId>), (&'s Addressed<'a>, u64, Vec<u64>)>;

/// An access in one iteration.
struct Evaluated<'t, 's, 'a> {
    body: &'t Body<'a>,
    threads: &'t mut Threads<'a>,
    addressed: &'s Addressed<'a>,
    offset: Form,
    reach: Reach,
    alignment: u64,
}

impl<'s, 'a> Evaluated<'_, 's, 'a> {
    fn fault(self, seen: &mut Seen<'s, 'a>) -> Option<Diagnostic> {
        let (address, now) = (
            self.threads.form(self.addressed.address),
            iterations(self.threads, self.addressed.id()),
        );
        let threads = self.witnesses();
        let witness = self
            .remainder(address, &threads)
            .or_else(|| self.stride(address, &threads))
            .map(|it| it + &in_iterations(&now));
        let Some(witness) = witness else {
            return threads.contains(0).then(|| self.clash(address, now, seen))?;
        };
        Some(self.warning(&witness))
    }

    fn warning(&self, witness: &str) -> Diagnostic {
        let (name, alignment) = (self.addressed.instruction.name(), self.alignment);
        let message = format!("`{name}` needs an alignment of {alignment} bytes, but {witness}");
        Diagnostic::warning(Code::Misaligned, self.addressed.span(), message)
    }

    /// Threads that run together for some input.
    fn witnesses(&self) -> ThreadSet {
        let (block, Reach { may, surely, assumptions, .. }) = (self.threads.block(), self.reach);
        let threads = if assumptions.picks_threads { surely } else { may };
        if block == self.body.values.block() {
            return threads;
        }
        // Of a guessed block, only the first columns are sure to exist, and only the rows that an array has.
        let variable = self
            .addressed
            .variable(self.body)
            .filter(|(_, it)| it.space() == StateSpace::Shared && !it.is_unsized());
        let size =
            variable.filter(|_| self.offset.is_known()).map(|(_, it)| it.layout().size_bytes);
        let exists = |&thread: &usize| {
            block.position(thread).is_some_and(|[x, ..]| x < 4)
                && size.is_none_or(|size| self.threads.part(self.offset, thread) < size)
        };
        threads.iter().filter(exists).collect()
    }

    fn name(&self, thread: usize) -> String {
        self.threads.block().thread_name(thread)
    }

    /// A thread whose address has low bits that are known, and not zero.
    fn remainder(&self, address: Form, threads: &ThreadSet) -> Option<String> {
        // A constant address stands for a trap, or for a pointer that is never used.
        let low_bits = Some(self.threads.bounds(address.symbolic_part()).known_bits())
            .filter(|_| !address.is_known())?;
        let divisor = self.alignment.min(1 << low_bits.unknown().trailing_zeros().min(32));
        let is_aligned = self.threads.bounds(address).known_bits().remainder(divisor) == Some(0);
        (!is_aligned).then_some(())?;
        let remainder =
            |thread| self.threads.part(address, thread).wrapping_add(low_bits.ones) % divisor;
        let everyone = || {
            self.reach
                .may
                .iter()
                .next()
                .filter(|_| self.reach.may.iter().all(|it| remainder(it) != 0))
        };
        let thread = threads.iter().find(|&it| remainder(it) != 0).or_else(everyone)?;
        let whose = match address.known_part().as_constant() {
            Some(_) => String::from("its address"),
            None => format!("the address of thread {}", self.name(thread)),
        };
        Some(match self.addressed.variable(self.body).filter(|_| self.offset.is_known()) {
            Some((symbol, _)) => {
                let offset = self.threads.signed_part(self.offset, thread);
                format!("{whose} is byte {offset} of `{}`", self.body.name_of(symbol))
            }
            None => format!("{whose} is {} past a multiple of {divisor}", remainder(thread)),
        })
    }

    /// Two threads whose addresses cannot both be aligned.
    fn stride(&self, address: Form, threads: &ThreadSet) -> Option<String> {
        let group = match self.threads.variation(address.symbolic_part()) {
            Variation::Uniform => usize::MAX,
            Variation::ByWarp => WARP_SIZE,
            Variation::ByThread => return None,
        };
        self.threads
            .bounds(address.known_part())
            .known_bits()
            .remainder(self.alignment)
            .is_none()
            .then_some(())?;
        let gap = |a, b| self.threads.part(address, b).wrapping_sub(self.threads.part(address, a));
        let mut neighbours = threads.iter().zip(threads.iter().skip(1));
        let (a, b) =
            neighbours.find(|&(a, b)| a / group == b / group && gap(a, b) % self.alignment != 0)?;
        let gap = Sign::Signed.read(address.bits(), gap(a, b)).abs();
        Some(format!(
            "the addresses of threads {} and {} are {gap} bytes apart",
            self.name(a),
            self.name(b)
        ))
    }

    /// An earlier access, or this one in an earlier iteration, whose address cannot be aligned if this one's is.
    fn clash(&self, address: Form, now: Vec<u64>, seen: &mut Seen<'s, 'a>) -> Option<Diagnostic> {
        let (values, id) = (self.body.values, self.addressed.id());
        let (block, guard) = (self.body.cfg.block_of(id), values.guard(id));
        let part = (!address.is_known()).then(|| self.threads.part(address, 0))?;
        let (earlier, its_part, then) = seen.entry((address.sum(), block, guard)).or_insert((
            self.addressed,
            part,
            now.clone(),
        ));
        let gap = Sign::Signed.read(address.bits(), part.wrapping_sub(*its_part)).abs();
        let alignment = self.alignment.min(earlier.access.alignment_bytes.into());
        if gap % i128::from(alignment) == 0
            || *then != now && (guard.is_some() || !values.structure().runs_in_each_iteration(id))
        {
            return None;
        }
        Some(match earlier.id() == id && *then != now {
            true => {
                self.warning(&format!("its address moves by {gap} bytes{}", in_iterations(&now)))
            }
            false => self
                .warning(&format!(
                    "its address is {gap} bytes from that of an earlier access, \
                     which needs {alignment}"
                ))
                .with_label(earlier.span(), "the earlier access"),
        })
    }
}
