//! The registry of diagnostic codes.

macro_rules! codes {
    ($($variant:ident = $name:literal: $explanation:literal,)*) => {
        spelled! {
            /// The kind of a diagnostic. Its name is stable across releases.
            #[non_exhaustive]
            pub enum Code { $($variant = $name),* }
        }

        impl Code {
            /// What it means, and what to do about it.
            pub const fn explanation(self) -> &'static str {
                const EXPLANATIONS: &[&str] = &[$($explanation),*];
                EXPLANATIONS[self as usize]
            }
        }
    };
}

codes! {
    // Text and syntax.
    Syntax = "syntax": "The text does not follow PTX's grammar. The message says what could stand at that place.",
    Unclosed = "unclosed": "A comment, string or block is opened and never closed. A file that was cut short ends this way.",
    NotPtx = "not-ptx": "The file is empty, or is not PTX text at all. `ptxkit extract` takes the PTX out of a CUDA binary.",
    BadCharacter = "bad-character":
        "ptxas takes only ASCII outside comments, even in strings, and no NUL byte anywhere. \
         Look for a no-break space or a curly quote from a web page, or an accent in a `.file` path.",
    ByteOrderMark = "byte-order-mark":
        "The file starts with the three bytes that some editors put before UTF-8, and ptxas refuses them. \
         `ptxkit fmt --write` removes them.",
    TrailingNul = "trailing-nul":
        "The file ends in NUL bytes, as when NVRTC's buffer is written whole. The driver reads them as the end of \
         the string, but ptxas refuses such a file. `ptxkit fmt --write` removes them.",
    BadNumber = "bad-number":
        "A literal is malformed or too large. Integers are decimal, `0x` hexadecimal, `0b` binary or, after a `0`, \
         octal, with `U` as the only suffix. `0f` takes exactly 8 hexadecimal digits, and `0d` 16.",
    BadExpression = "bad-expression":
        "A constant expression divides by zero, mixes integers with floats, or gives a float to an operator for integers.",
    HeaderOrder = "header-order":
        "A module starts with `.version`, then `.target`, then `.address_size` if it has one. \
         Some compilers leave the header for their runtime to add.",
    Limit = "limit": "The input is larger, or nests deeper, than ptxkit reads. The limits are far above what compilers emit.",

    // Edits.
    BadEdit = "bad-edit":
        "A batch of edits cannot be applied: two of them overlap, or one would change the meaning of text that it does \
         not touch. Nothing was changed.",

    // Instructions.
    UnknownInstruction = "unknown-instruction":
        "No instruction has this name. It may be misspelled, or newer than this release of ptxkit.",
    UnknownModifier = "unknown-modifier":
        "No instruction has this modifier. `ptxkit explain NAME` lists those that an instruction takes.",
    InvalidModifier = "invalid-modifier":
        "The instruction does not take this modifier, or not together with its others. Modifiers of different \
         classes may come in any order, but those of one class may not: `cvt.f32.s32` is not `cvt.s32.f32`.",
    MissingModifier = "missing-modifier":
        "The instruction lacks a modifier that has no default, such as its type, or a rounding mode where bits are lost.",
    OperandCount = "operand-count":
        "The instruction has too many or too few operands. Some modifiers, such as `.L2::cache_hint`, bring one of their own.",
    InvalidOperand = "invalid-operand":
        "The operand is of the wrong kind: a constant where a result goes, a scalar for a vector, or a variable or \
         special register that must first be read with `ld` or `mov`.",
    OperandType = "operand-type":
        "A register or constant does not fit the instruction's type. A `.bN` register fits any type of its size, and \
         signed and unsigned fit each other, but integers and floats do not. Only `ld`, `st` and `cvt` take wider registers.",
    OperandRange = "operand-range": "The instruction takes only some values of this constant. The message lists them.",
    InvalidAddress = "invalid-address":
        "An address is an integer register or a variable, with an optional offset. A variable must be in the state \
         space that the instruction names, and only a `.local` address can be a bare constant.",
    NarrowAddress = "narrow-address":
        "A global or generic address is in a 32-bit register. ptxas takes that for 32-bit addressing, and refuses the \
         whole module without naming a line. Use a 64-bit register, or name the state space, as in `ld.shared`.",
    TargetTooOld = "target-too-old": "The feature needs a newer `.target`. `ptxkit requires` lists the targets that would do.",
    WrongTarget = "wrong-target":
        "Only some targets have the feature, and a newer one need not. `sm_90a` means that GPU alone, and `sm_100f` \
         that GPU and the later ones of its family.",
    VersionTooOld = "version-too-old":
        "The feature needs a newer `.version` on this target. `ptxkit requires` gives the lowest that works.",
    FeatureRemoved = "feature-removed":
        "The feature was taken out of PTX. For `shfl` and `vote`, use the forms with `.sync` and a member mask.",
    SuspectInstruction = "suspect-instruction":
        "ptxas takes the instruction, but ignores a part of it, so it does not do what it seems to say.",

    // Host code.
    Inexpressible = "inexpressible":
        "`ptxkit bindgen` has no host type for this signature or variable: a texture reference, a predicate, an array \
         of no stated length, or several results. The PTX may be valid. `--skip NAME` binds the rest of the module.",

    // Names, declarations and directives.
    UndeclaredName = "undeclared-name":
        "Nothing in sight has this name. A register, variable or function is declared before its use, and is seen to the \
         end of its block. A label is seen in its whole block and those inside it. `%r<8>` declares `%r0` to `%r7`.",
    DuplicateName = "duplicate-name":
        "Two things in one scope have the same name. A function's parameters share a scope with its body. An inner \
         block may reuse a name, so inline assembly that is pasted twice needs braces around it.",
}
