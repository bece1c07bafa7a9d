//! The types and parameter lists that the C and the CUDA output share.

use std::fmt::{Formatter, Result};

use indoc::writedoc;

use crate::{
    host_type::{Aggregate, HostType, Number},
    interface::{Function, Interface},
    names::{self, Scope},
    text,
};

/// How one of the two outputs spells types.
pub struct Types<'a> {
    pub interface: &'a Interface<'a>,
    /// The type of an address in device memory, with the space that goes before a name, if any.
    pub pointer: &'static str,
    /// A macro that aligns a struct.
    pub align: String,
}

/// The parameters of a launcher, and the pointers to their values.
pub struct Arguments {
    pub declarations: Vec<String>,
    /// The statement that lists the pointers, with its line break; empty if there are none.
    pub array: String,
    /// The expression to hand to the driver.
    pub pointers: &'static str,
}

pub fn number(number: Number) -> String {
    match number {
        Number::Unsigned(bits) => format!("uint{bits}_t"),
        Number::Signed(bits) => format!("int{bits}_t"),
        Number::Float(32) => "float".into(),
        Number::Float(_) => "double".into(),
    }
}

impl Types<'_> {
    /// The type, ready to have a name appended.
    pub fn by_value(&self, ty: HostType) -> String {
        match ty {
            HostType::Number(it) => format!("{} ", number(it)),
            HostType::Pointer => self.pointer.into(),
            HostType::U64OrPointer => "uint64_t ".into(),
            HostType::Untyped(bits) => format!("{}_bits{bits} ", self.interface.name),
            HostType::Aggregate(it) => format!("{} ", self.struct_name(it)),
        }
    }

    /// Names for a function's parameters, apart from the names `used` around them, and from its own types.
    pub fn parameter_names(&self, function: &Function, used: &[&str]) -> Vec<String> {
        let mut scope = Scope::new(names::is_reserved_in_c, used);
        for parameter in &function.parameters {
            scope.take(self.by_value(parameter.ty).trim_end());
        }
        scope.parameters(function.parameter_names())
    }

    /// What a launcher takes for the kernel's parameters. Aggregates come by pointer, so they are not copied.
    pub fn arguments(&self, kernel: &Function, used: &[&str]) -> Arguments {
        let names = self.parameter_names(kernel, &[used, &["arguments"]].concat());
        let (declarations, pointers): (Vec<_>, Vec<_>) = (kernel.parameters.iter().zip(names))
            .map(|(parameter, name)| match (self.by_value(parameter.ty), parameter.ty) {
                (ty, HostType::Aggregate(_)) => {
                    (format!("const {ty}*{name}"), format!("(void *){name}"))
                }
                (ty, _) => (format!("{ty}{name}"), format!("&{name}")),
            })
            .unzip();
        if pointers.is_empty() {
            return Arguments { declarations, array: String::new(), pointers: "NULL" };
        }
        let array = text::list("    void *arguments[] = {", &pointers, ",", "};") + "\n";
        Arguments { declarations, array, pointers: "arguments" }
    }

    /// Defines each type that is not the language's own.
    pub fn write_definitions(&self, out: &mut Formatter<'_>) -> Result {
        for bits in [32, 64] {
            if self.interface.takes(HostType::Untyped(bits)) {
                self.write_union(out, bits)?;
            }
        }
        self.interface.aggregates().into_iter().try_for_each(|it| self.write_struct(out, it))
    }

    fn struct_name(&self, aggregate: Aggregate) -> String {
        format!("{}_{}", self.interface.name, aggregate.name())
    }

    fn write_struct(&self, out: &mut Formatter<'_>, aggregate: Aggregate) -> Result {
        let name = self.struct_name(aggregate);
        let aligned = match aggregate.is_naturally_aligned() {
            true => String::new(),
            false => format!("{}({}) ", self.align, aggregate.align_bytes),
        };
        let (element, length) = (number(aggregate.element()), aggregate.length());
        writedoc!(
            out,
            "

            // {description}.
            typedef struct {aligned}{name} {{
                {element} data[{length}];
            }} {name};
            ",
            description = aggregate.description(),
        )
    }

    fn write_union(&self, out: &mut Formatter<'_>, bits: u32) -> Result {
        let name = format!("{}_bits{bits}", self.interface.name);
        let float = number(Number::Float(bits));
        writedoc!(
            out,
            "

            // A `.b{bits}` parameter, which may be an integer or a float: `({name}){{.f{bits} = 2.5}}` in C.
            typedef union {name} {{
                uint{bits}_t u{bits};
                int{bits}_t s{bits};
                {float} f{bits};
            #ifdef __cplusplus
                {name}() : u{bits}(0) {{}}
                {name}({float} value) : f{bits}(value) {{}}
            "
        )?;
        // `uint64_t` and `CUdeviceptr` are different types of one size, and both must fit exactly.
        let integers: &[&str] = if bits == 32 { &["int"] } else { &["long", "long long"] };
        for integer in integers {
            writeln!(out, "    {name}({integer} value) : s{bits}(value) {{}}")?;
            writeln!(out, "    {name}(unsigned {integer} value) : u{bits}(value) {{}}")?;
        }
        if bits == 64 {
            writeln!(out, "    {name}(const void *value) : u64((uintptr_t)value) {{}}")?;
        }
        writeln!(out, "#endif\n}} {name};")
    }
}
