//! `out-of-bounds`: an access outside the variable that its address comes from.

use alloc::{format, string::String, vec::Vec};
use core::{cell::LazyCell, ops::Range};

use hashbrown::{HashMap, HashSet};

use crate::{
    Code, Diagnostic,
    lint::{
        Body, Guide, Lint,
        addressed::{self, Addressed, in_iterations, iterations},
        sketch::{self, signed_ends},
    },
    meaning::{Address, Base, Size},
    names::SymbolId,
    syntax::Linkage,
    values::{Form, Iterations, Sign, ThreadBlock, Threads},
};

pub const LINT: Lint = Lint {
    guide: Guide {
        code: Code::OutOfBounds,
        details: "The access lands in a neighbouring variable, or faults. Enlarge the array, or guard the access.\n\n\
            The lint follows the thread index and the iterations of loops, in the block that `.reqntid`, `.maxntid` or \
            `--block` gives, or else in all the usual ones. \
            It leaves alone an index that the input decides, and an access behind a test such as \
            `tid < n`. Dynamic shared memory and a pointer that the host passes have no known end.",
        extension: "ptx",
        wrong: example!(
            ".reqntid 1024",
            "mad.lo.u32 %at, %t, 4, %base;",
            "st.shared.u32 [%at], 0;"
        ),
        right: example!(
            ".reqntid 1024",
            "mad.lo.u32 %at, %t, 4, %base;",
            "setp.lt.u32 %p, %t, 512;",
            "@%p st.shared.u32 [%at], 0;"
        ),
    },
    check,
};

/// A ring of stages has wrapped around by then, if the input keeps its loop going.
const LIMITS: Iterations =
    Iterations { most: 34, most_if_unknown: 10, most_inside_unknown: 1, visits: 2000 };

/// An offset whose unknown part spans more bytes than this is the input's to decide.
const MAX_UNKNOWN_SPAN: i128 = 1 << 24;

fn check<'s, 'a>(body: &'s Body<'a>, found: &mut Vec<Diagnostic>) {
    // An initializer may have to be read for a size.
    let mut sizes = HashMap::new();
    let from_input = LazyCell::new(|| sketch::from_input(body.values));
    let suspect = |it: &'s Addressed<'a>| {
        Suspect::new(body, it, &mut sizes, || from_input[it.address.index()])
    };
    let mut suspects: Vec<_> = body.addressed().iter().filter_map(suspect).collect();
    let block = *body.values.block();
    if block.shape().is_some() && !suspects.is_empty() {
        keep_strays(&mut body.threads(), &mut suspects);
    }
    // With no shape, an access must stray in every block that the kernel may be meant for. Most pass in the first.
    for shape in block.likely_shapes().take_while(|_| block.shape().is_none()) {
        if suspects.is_empty() {
            break;
        }
        let mut threads = Threads::of_block(body.values, shape);
        keep_strays(&mut threads, &mut suspects);
        if threads.is_over_budget() {
            return body.give_up();
        }
    }
    // One wrong size or index shows in many accesses, of which the first is enough.
    let mut reported = HashSet::new();
    found.extend(
        suspects.iter().filter(|it| reported.insert(it.symbol)).filter_map(|it| it.warning(body)),
    );
}

/// Drops the suspects that stay inside their variables in this block.
fn keep_strays<'a>(threads: &mut Threads<'a>, suspects: &mut Vec<Suspect<'_, 'a>>) {
    suspects.retain(|it| it.may_stray(threads));
    let accesses: Vec<_> = suspects.iter().map(|it| it.access).collect();
    let mut strays = addressed::walk(threads, &accesses, LIMITS, |threads, index| {
        suspects[index].visit(threads)
    })
    .into_iter();
    suspects.retain_mut(|suspect| {
        suspect.doubtful = None;
        strays.next().flatten().map(|stray| suspect.witness.get_or_insert(stray)).is_some()
    });
}

/// An access that is not plainly inside its variable.
struct Suspect<'s, 'a> {
    access: &'s Addressed<'a>,
    symbol: SymbolId,
    size: Option<u64>,
    /// A stray access that the caller may rule out by passing only small inputs.
    doubtful: Option<Stray>,
    witness: Option<Stray>,
}

/// One thread's access outside the variable.
struct Stray {
    block: ThreadBlock,
    thread: usize,
    offset: Form,
    bytes: Range<i128>,
    iterations: Vec<u64>,
}

impl Stray {
    fn is_in_first_iteration(&self) -> bool {
        self.iterations.iter().all(|&it| it == 0)
    }

    /// Whether these iterations differ from its own in just one loop, and all the other loops are in their first.
    fn is_one_loop_before(&self, iterations: &[u64]) -> bool {
        let mut pairs = self.iterations.iter().zip(iterations);
        pairs.clone().filter(|(then, now)| then != now).count() == 1
            && pairs.all(|(&then, &now)| then == 0 || then != now)
    }
}

impl<'s, 'a> Suspect<'s, 'a> {
    fn new(
        body: &Body<'a>,
        access: &'s Addressed<'a>,
        sizes: &mut HashMap<SymbolId, Option<u64>>,
        is_from_input: impl Fn() -> bool,
    ) -> Option<Self> {
        let (symbol, variable) = access.variable(body)?;
        // `check` warns of a scalar that is accessed as a wider type.
        let is_whole = |it: Address| {
            matches!(it.base, Base::Variable(_)) && it.offset == 0 && it.index.is_none()
        };
        let is_scalar =
            access.access.address.is_some_and(is_whole) && variable.dimensions().next().is_none();
        if access.access.is_partial || variable.ty().is_opaque() || is_scalar {
            return None;
        }
        let size = *sizes.entry(symbol).or_insert_with(|| {
            let is_open =
                variable.is_unsized() || variable.declaration().linkage() == Some(Linkage::Extern);
            (!is_open).then(|| variable.layout().size_bytes)
        });
        let suspect = Self { access, symbol, size, doubtful: None, witness: None };
        let (rough, length) =
            (sketch::offset_bounds(body.values, access.address), access.access.size.bytes());
        let is_suspect = match rough {
            Some(bounds) if !suspect.may_leave(bounds) => false,
            // An index that the input decides is wrong only if all its values are.
            _ if is_from_input() => rough.is_some_and(|(low, high)| {
                high < 0 || suspect.exceeds(low + i128::from(length.unwrap_or(1)))
            }),
            _ => {
                let mut threads = body.threads();
                (size.is_some() || threads.offset(access.address).is_known())
                    && suspect.may_stray(&mut threads)
            }
        };
        is_suspect.then_some(suspect)
    }

    /// Whether its offsets, in any iteration and for any thread, may leave the variable.
    fn may_stray(&self, threads: &mut Threads<'_>) -> bool {
        let offset = threads.offset(self.access.address);
        self.may_leave(signed_ends(threads.bounds(offset)))
    }

    fn may_leave(&self, (low, high): (i128, i128)) -> bool {
        low < 0
            || self.exceeds(high + i128::from(self.access.access.size.bytes().unwrap_or(u32::MAX)))
    }

    fn exceeds(&self, end: i128) -> bool {
        self.size.is_some_and(|size| end > size.into())
    }

    /// Looks at one iteration. A stray access that a small input rules out is kept as doubtful, until a later iteration
    /// shows that it is not the input that moves it.
    fn visit(&mut self, threads: &mut Threads<'_>) -> Option<Stray> {
        let (offset, length) = (threads.offset(self.access.address), length(threads, self.access)?);
        let (least, greatest) = signed_ends(threads.bounds(offset.symbolic_part()));
        let (low, high) = signed_ends(threads.bounds(offset.known_part()));
        let is_outside = |at: i128| at + greatest < 0 || self.exceeds(at + least + length);
        if greatest - least > MAX_UNKNOWN_SPAN
            || self.doubtful.is_none() && !is_outside(low) && !is_outside(high)
        {
            return None;
        }
        let reach = self.access.threads(threads);
        let is_any_outside = threads
            .extremes(offset, &reach.may)
            .is_some_and(|(first, last)| is_outside(first.into()) || is_outside(last.into()));
        if self.doubtful.is_none() && !is_any_outside {
            return None;
        }
        let now = || iterations(threads, self.access.id());
        let at = |thread| i128::from(threads.signed_part(offset, thread));
        let is_inside = |thread| !is_outside(at(thread));
        if let Some(earlier) = &self.doubtful {
            // Neither an index that comes back inside nor one that never moves counts up to the caller's bound.
            let comes_back = offset.is_known()
                && reach.may.contains(earlier.thread)
                && is_inside(earlier.thread);
            let stays = offset == earlier.offset
                && reach.surely.iter().any(is_inside)
                && self.always_runs(threads);
            let is_confirmed = if earlier.is_in_first_iteration() { stays } else { comes_back };
            if is_confirmed && earlier.is_one_loop_before(&now()) {
                return self.doubtful.take();
            }
        }
        if !is_any_outside {
            return None;
        }
        let everyone = || reach.may.iter().next().filter(|_| !reach.may.iter().any(is_inside));
        let thread = reach.surely.iter().find(|&it| !is_inside(it)).or_else(everyone)?;
        let start = at(thread) + if at(thread) + greatest < 0 { greatest } else { least };
        let stray = Stray {
            block: *threads.block(),
            thread,
            offset,
            bytes: start..start + length,
            iterations: now(),
        };
        // If the threads span more than the variable, no smaller input would move them inside.
        let is_too_wide = offset.is_known()
            && threads.extremes(offset, &reach.surely).is_some_and(|(first, last)| {
                self.exceeds(i128::from(last) - i128::from(first) + length)
            });
        if reach.assumptions.tests_address {
            return None;
        } else if reach.assumptions.bounds_input && !is_too_wide {
            self.doubtful.get_or_insert(stray);
            return None;
        }
        Some(stray)
    }

    fn always_runs(&self, threads: &Threads<'_>) -> bool {
        let (values, id) = (threads.values(), self.access.id());
        values.guard(id).is_none() && values.structure().runs_in_each_iteration(id)
    }

    fn warning(&self, body: &Body<'_>) -> Option<Diagnostic> {
        let stray @ Stray { block, thread, offset, bytes, iterations } = self.witness.as_ref()?;
        let who = match offset.known_part().as_constant() {
            Some(_) => format!("`{}`", self.access.instruction.name()),
            None => format!("thread {}", block.thread_name(*thread)),
        };
        let place = match bytes.end - bytes.start {
            1 => format!("byte {}", bytes.start),
            _ => format!("bytes {} to {}", bytes.start, bytes.end - 1),
        };
        let further = if offset.is_known() { "" } else { ", or further out," };
        let limit = match self.size.filter(|_| bytes.start >= 0) {
            Some(size) => format!("which has {size} bytes"),
            None => String::from("before its start"),
        };
        let (name, verb, when) =
            (body.name_of(self.symbol), self.access.verb(), in_iterations(iterations));
        let is_in_any_block = stray.is_in_first_iteration() && *thread == 0;
        let launch = match block
            .shape()
            .filter(|_| block != body.values.block() && !is_in_any_block)
        {
            Some([x, 1, 1]) => format!(", in a block of {x} threads; no usual size stays inside"),
            Some([x, y, z]) => {
                format!(", in a block of {x}×{y}×{z} threads; no usual shape stays inside")
            }
            None => String::new(),
        };
        let message = format!("{who} {verb} {place}{further} of `{name}`, {limit}{when}{launch}");
        Some(
            Diagnostic::warning(Code::OutOfBounds, self.access.span(), message)
                .with_label(body.analysis.symbol(self.symbol).name, "declared here"),
        )
    }
}

/// The fewest bytes that the access touches, unless that may be none.
fn length(threads: &mut Threads<'_>, it: &Addressed<'_>) -> Option<i128> {
    let Size::Register(register) = it.access.size else {
        return Some(it.access.size.bytes().unwrap_or(1).into());
    };
    let (values, resolver) = (threads.values(), &threads.values().structure().resolver);
    let operand = it
        .instruction
        .operands()
        .find(|&it| resolver.resolve(it, None).as_register() == Some(register))?;
    let size = threads.form(values.of(operand)?);
    Some(*threads.bounds(size).range().limits(Sign::Unsigned).start()).filter(|&bytes| bytes > 0)
}
