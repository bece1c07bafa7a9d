//! `wrong-space`: an address of one kind that is used as an address of another.

use alloc::{format, string::String, vec::Vec};

use hashbrown::HashSet;

use crate::{
    Code, Diagnostic, StateSpace,
    isa::{AccessMode, Kind, Memory},
    lint::{Body, Guide, Lint, addressed::Addressed},
    meaning,
    syntax::{Instruction, Operand},
    values::{Base, Expr, Pointer},
};

pub const LINT: Lint = Lint {
    guide: Guide {
        code: Code::WrongSpace,
        details: "The name of a variable gives an offset in its state space. An instruction that names the space takes \
            that offset, and one that names none takes a generic address. `cvta` goes from one to the other, and \
            ptxas checks none of this. A mix-up faults, or works by luck on one GPU.\n\n\
            Local memory takes no atomics, and constant memory and a kernel's parameters take no stores. The lint \
            does not follow an address through memory, or into a function that is called.",
        extension: "ptx",
        wrong: example!(".reqntid 1", "mov.u64 %data, tile;", "st.u32 [%data], 0;"),
        right: example!(
            ".reqntid 1",
            "mov.u64 %data, tile;",
            "cvta.shared.u64 %data, %data;",
            "st.u32 [%data], 0;"
        ),
    },
    check,
};

/// What an instruction takes an address for.
#[derive(Clone, Copy)]
struct Expected {
    is_generic: bool,
    space: Option<StateSpace>,
}

fn check(body: &Body<'_>, found: &mut Vec<Diagnostic>) {
    // One wrong address shows in many instructions, of which the first is enough.
    let mut reported = HashSet::new();
    let mut report =
        |instruction: Instruction<'_>, operand: Operand<'_>, pointer: Pointer, fault: Fault| {
            let runs = !body.may_run(instruction.statement().id()).is_empty();
            if runs && reported.insert((pointer.base, fault)) {
                found.push(fault.warning(body, instruction, operand, pointer));
            }
        };
    // A compiler may move a conversion ahead of the `isspacep` that guards its use.
    let tests_spaces =
        body.values.ids().any(|id| matches!(body.values.expr(id), Expr::PointsInto(_)));
    for instruction in body.function.instructions().take_while(|_| !tests_spaces) {
        if let Some((operand, expected)) = conversion(instruction)
            && let Some(pointer) =
                body.values.of(operand).and_then(|it| body.values.facts(it).pointer)
            && !matches!(body.resolver.resolve(operand, None), meaning::Resolved::Variable { .. })
            && let Some(fault) = mismatch(pointer, expected)
        {
            report(instruction, operand, pointer, fault);
        }
    }
    for it in body.addressed() {
        let Some(mut pointer) = body.values.facts(it.address).pointer else { continue };
        let expected = Expected {
            is_generic: it.access.space == Memory::Generic,
            space: declared_space(it.access.memory),
        };
        // A variable's name in brackets suits either kind of instruction.
        if it.access.address.is_some_and(|it| matches!(it.base, meaning::Base::Variable(_))) {
            pointer.is_generic = expected.is_generic;
        }
        if let Some(fault) = mismatch(pointer, expected).or_else(|| forbidden(body, it, pointer)) {
            report(it.instruction, it.access.operand.operand, pointer, fault);
        }
    }
}

/// The address that a `cvta` or a `mapa` converts.
fn conversion(instruction: Instruction<'_>) -> Option<(Operand<'_>, Expected)> {
    // The name is much quicker to get than the view.
    matches!(instruction.name(), "cvta" | "mapa").then_some(())?;
    let (operand, is_generic, space) = match instruction.kind() {
        Kind::Cvta(it) => (it.src, it.to, it.space.declared()),
        Kind::Mapa(it) => (it.address, it.space.is_none(), StateSpace::Shared),
        _ => return None,
    };
    Some((operand, Expected { is_generic, space: Some(space) }))
}

fn declared_space(memory: Memory) -> Option<StateSpace> {
    Some(match memory {
        Memory::Global => StateSpace::Global,
        Memory::Shared | Memory::SharedCluster => StateSpace::Shared,
        Memory::Local => StateSpace::Local,
        Memory::Const => StateSpace::Const,
        Memory::Param => StateSpace::Param,
        _ => return None,
    })
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fault {
    /// The address points into another space than this, which the instruction needs.
    Space(StateSpace),
    /// It is an offset where a generic address is needed, or the reverse.
    Kind(StateSpace),
    Atomic,
    ReadOnly,
}

fn mismatch(pointer: Pointer, expected: Expected) -> Option<Fault> {
    use StateSpace::{Global, Local, Param, Shared};
    match (pointer.space, expected.space) {
        // The host has no generic address in a block's memory to pass. A parameter that is taken for an offset may be one.
        (None, Some(needed @ (Shared | Local)))
            if expected.is_generic && pointer.base.is_some() =>
        {
            Some(Fault::Space(needed))
        }
        (None, _) => None,
        // The window of the parameters lies inside that of global memory.
        (Some(Param), Some(Global)) if pointer.is_generic => None,
        (Some(actual), Some(needed)) if actual != needed => Some(Fault::Space(needed)),
        // A global address is the same number in both forms.
        (Some(actual), _) => (actual != Global && pointer.is_generic != expected.is_generic)
            .then_some(Fault::Kind(actual)),
    }
}

fn forbidden(body: &Body<'_>, it: &Addressed<'_>, pointer: Pointer) -> Option<Fault> {
    match pointer.space.filter(|_| it.access.space == Memory::Generic && it.access.writes())? {
        StateSpace::Local if it.access.mode == AccessMode::Atomic => Some(Fault::Atomic),
        StateSpace::Const => Some(Fault::ReadOnly),
        StateSpace::Param if body.function.is_kernel() && pointer.is_generic => {
            Some(Fault::ReadOnly)
        }
        _ => None,
    }
}

impl Fault {
    fn warning(
        self,
        body: &Body<'_>,
        instruction: Instruction<'_>,
        operand: Operand<'_>,
        pointer: Pointer,
    ) -> Diagnostic {
        let symbol =
            pointer.base.map(|(Base::Variable(symbol) | Base::Parameter(symbol, _))| symbol);
        let kind = match pointer.space {
            Some(space) if pointer.is_generic => format!("a generic address in `.{space}` memory"),
            Some(space) => format!("a `.{space}` address"),
            None => String::from("a pointer from the host"),
        };
        let origin = symbol.map_or(String::new(), |it| format!(", from `{}`", body.name_of(it)));
        let (needs, help) = match self {
            Self::Space(needed) => (format!("needs an address in `.{needed}` memory"), None),
            Self::Kind(space) if pointer.is_generic => (
                format!("needs a `.{space}` address"),
                Some(format!("`cvta.to.{space}` makes one from a generic address")),
            ),
            Self::Kind(space) => (
                String::from("needs a generic address"),
                Some(format!("`cvta.{space}` makes one from a `.{space}` address")),
            ),
            Self::Atomic => (String::from("needs global or shared memory"), None),
            Self::ReadOnly => (String::from("needs memory that can be written"), None),
        };
        let message =
            format!("`{}` {needs}, but gets {kind}{origin}", instruction.mnemonic().as_str());
        let mut warning = Diagnostic::warning(Code::WrongSpace, operand.span(), message);
        warning.help = help;
        symbol.into_iter().fold(warning, |warning, it| {
            warning.with_label(body.analysis.symbol(it).name, "declared here")
        })
    }
}
