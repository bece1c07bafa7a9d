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

    // Instructions.

    // Names, declarations and directives.
}
