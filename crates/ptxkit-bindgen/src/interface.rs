//! What a module offers to a host, in terms that every language shares.

use std::collections::{BTreeSet, HashSet};

use ptxkit::{
    Analysis, Code, Diagnostic, Span, StateSpace, Target, Type,
    abi::{self, LaunchBounds},
    diagnostic::quote,
    flow::Resources,
    syntax::{self, Attribute, Linkage},
};

use crate::{
    Bindings, Error, Language,
    host_type::{self, Aggregate, HostType},
    names::{self, Symbol},
    source_type,
};

/// `.visible .global .u32 x<N>` is a few bytes that ask for `N` accessors.
const MAX_RANGE_LENGTH: u64 = 256;

/// The most blocks in a cluster that every GPU with clusters allows. A kernel gets more only on request.
pub const MAX_PORTABLE_CLUSTER_BLOCKS: u64 = 8;

/// The kernels, visible functions and variables of a module, in source order.
pub struct Interface<'m> {
    /// What C identifiers start with.
    pub name: &'m str,
    /// The text to embed.
    pub ptx: &'m [u8],
    /// The oldest GPU that it can be compiled for.
    pub gpu: Target,
    pub kernels: Vec<Function>,
    /// Only CUDA can call these, so for other languages there are none.
    pub device_functions: Vec<Function>,
    pub variables: Vec<Variable>,
}

pub struct Function {
    pub symbol: Symbol,
    pub parameters: Vec<Parameter>,
    pub result: Option<HostType>,
    pub bounds: LaunchBounds,
    pub uses_dynamic_shared: bool,
    /// Whether it needs a cooperative launch.
    pub syncs_grid: bool,
}

impl Function {
    pub fn parameter_names(&self) -> impl Iterator<Item = &str> {
        self.parameters.iter().map(|it| it.name.as_str())
    }

    /// How many blocks its own directive asks for in a cluster.
    pub fn cluster_blocks(&self) -> Option<u64> {
        self.bounds.required_cluster.map(ptxkit::abi::shape_size)
    }

    pub fn has_large_cluster(&self) -> bool {
        self.cluster_blocks().is_some_and(|blocks| blocks > MAX_PORTABLE_CLUSTER_BLOCKS)
    }
}

pub struct Parameter {
    /// In snake case, but not yet distinct from keywords or other parameters.
    pub name: String,
    pub ty: HostType,
}

pub struct Variable {
    pub symbol: Symbol,
    pub contents: Aggregate,
    pub is_scalar: bool,
    pub is_constant: bool,
    pub is_managed: bool,
    /// Whether other modules cannot see it. The host can, unless the module is linked with others.
    pub is_internal: bool,
}

impl<'m> Interface<'m> {
    pub fn new(bindings: &'m Bindings<'_>, language: Language) -> Result<Self, Error> {
        let module = bindings.module;
        let mut faults = module.check_syntax();
        faults.retain(|fault| fault.is_error() && fault.code != Code::ByteOrderMark);
        Error::if_any(module, faults)?;

        let mut interface = Self {
            name: &bindings.name,
            ptx: module.content(),
            gpu: abi::default_gpu(&module.header()),
            kernels: Vec::new(),
            device_functions: Vec::new(),
            variables: Vec::new(),
        };
        let mut reader = Reader { bindings, seen: HashSet::new(), faults: Vec::new() };
        let is_cuda = matches!(language, Language::Cuda | Language::CudaHeader);
        // Most modules have no dynamic shared memory, and then no body need be looked at.
        let analysis =
            module.variables().any(|it| it.is_dynamic_shared()).then(|| Analysis::new(module));
        let resources = analysis.as_ref().and_then(|analysis| {
            Resources::within_limits(module, analysis)
                .map_err(|limit| reader.faults.push(limit))
                .ok()
        });
        let syncing = HashSet::<_>::from_iter(ptxkit::flow::grid_synchronizers(module));
        for function in module.functions().filter(|function| function.is_definition()) {
            if function.is_kernel() {
                let has_dynamic_shared =
                    resources.as_ref().is_some_and(|it| it.has_dynamic_shared(function));
                let syncs_grid = syncing.contains(&function.statement().id());
                let kernel = reader.function(function, has_dynamic_shared);
                interface.kernels.extend(kernel.map(|it| Function { syncs_grid, ..it }));
            } else if is_cuda && is_visible(function.linkage()) {
                interface.device_functions.extend(reader.function(function, false));
            }
        }
        for variable in module.variables().filter(|&variable| host_can_reach(variable)) {
            reader.variables(variable, &mut interface.variables);
        }
        Error::if_any(module, reader.faults).map(|()| interface)
    }

    /// The type of every parameter and result.
    pub fn types(&self) -> impl Iterator<Item = HostType> + Clone {
        let functions = self.kernels.iter().chain(&self.device_functions);
        functions.flat_map(|it| it.parameters.iter().map(|it| it.ty).chain(it.result))
    }

    /// The aggregates among those types, each once.
    pub fn aggregates(&self) -> BTreeSet<Aggregate> {
        self.types().filter_map(HostType::as_aggregate).collect()
    }

    /// Whether a kernel has a parameter of this type.
    pub fn takes(&self, ty: HostType) -> bool {
        self.kernels.iter().flat_map(|kernel| &kernel.parameters).any(|it| it.ty == ty)
    }

    pub fn uses_dynamic_shared(&self) -> bool {
        self.kernels.iter().any(|kernel| kernel.uses_dynamic_shared)
    }

    pub fn has_large_cluster(&self) -> bool {
        self.kernels.iter().any(Function::has_large_cluster)
    }

    pub fn needs_cluster_from_launch(&self) -> bool {
        self.kernels.iter().any(|kernel| kernel.bounds.needs_cluster_from_launch())
    }
}

fn is_visible(linkage: Option<Linkage>) -> bool {
    linkage.is_some_and(|linkage| linkage != Linkage::Extern)
}

/// Without `-rdc`, nvcc makes no variable visible, and the driver finds them all the same.
fn host_can_reach(variable: syntax::Variable<'_>) -> bool {
    let is_offered = match variable.declaration().linkage() {
        None => is_programmers_own(variable),
        linkage => is_visible(linkage),
    };
    is_offered
        && matches!(variable.space(), StateSpace::Global | StateSpace::Const)
        && !variable.ty().is_opaque()
}

/// Compilers make strings, tables, empty objects and the statics of functions by the hundred.
fn is_programmers_own(variable: syntax::Variable<'_>) -> bool {
    const COMPILERS_PREFIXES: [&str; 6] = ["$", "_$", "__", "_ZZ", "_ZT", "_ZG"];
    let name = variable.name().as_str();
    let is_empty_object =
        name.starts_with("_Z") && variable.lengths().eq([1]) && variable.ty() == Type::B8;
    !is_empty_object
        && !COMPILERS_PREFIXES.iter().any(|prefix| name.starts_with(prefix))
        && variable.count().is_none_or(|count| count.value <= MAX_RANGE_LENGTH)
        && Aggregate::of(variable).is_ok()
}

/// Reads declarations, and gathers what is wrong with them.
struct Reader<'a> {
    bindings: &'a Bindings<'a>,
    seen: HashSet<String>,
    faults: Vec<Diagnostic>,
}

impl Reader<'_> {
    fn function(
        &mut self,
        function: syntax::Function<'_>,
        uses_dynamic_shared: bool,
    ) -> Option<Function> {
        let name = function.name().as_str();
        let symbol = self.symbol(name.to_owned(), function.linkage())?;
        let mut types: Vec<_> = function.parameters().filter_map(|it| self.ty(name, it)).collect();
        if let Some(demangled) = &symbol.demangled {
            source_type::refine(demangled, &mut types);
        }
        let parameters = function.parameters().zip(types).enumerate().map(|(index, (it, ty))| {
            Parameter { name: names::parameter_name(name, it.name().as_str(), index), ty }
        });
        let mut results = function.signature().returns();
        let result = results.next().and_then(|result| self.ty(name, result));
        if let Some(second) = results.next() {
            self.refuse(name, second.span(), "it returns more than one value");
        }
        let (parameters, bounds) = (parameters.collect(), function.launch_bounds());
        Some(Function {
            symbol,
            parameters,
            result,
            bounds,
            uses_dynamic_shared,
            syncs_grid: false,
        })
    }

    fn ty(&mut self, function: &str, parameter: syntax::Variable<'_>) -> Option<HostType> {
        let refuse = |what| {
            let reason = format!("{} is {what}", quote(parameter.name().as_bytes()));
            self.refuse(function, parameter.span(), &reason);
        };
        HostType::of(parameter).map_err(refuse).ok()
    }

    fn variables(&mut self, variable: syntax::Variable<'_>, variables: &mut Vec<Variable>) {
        let (name, declaration) = (variable.name().as_str(), variable.declaration());
        if self.is_skipped(name) {
            return;
        }
        let names = match variable.count().map(|count| count.value) {
            None => vec![name.to_owned()],
            Some(count @ ..=MAX_RANGE_LENGTH) => {
                (0..count).map(|it| format!("{name}{it}")).collect()
            }
            Some(_) => {
                let reason = format!("it stands for more than {MAX_RANGE_LENGTH} variables");
                return self.refuse(name, variable.span(), &reason);
            }
        };
        let contents = match Aggregate::of(variable) {
            Ok(contents) => contents,
            Err(what) => return self.refuse(name, variable.span(), &format!("it is {what}")),
        };
        let attributes = declaration.specifiers().attributes;
        let symbols = names.into_iter().filter_map(|name| self.symbol(name, declaration.linkage()));
        variables.extend(symbols.map(|symbol| Variable {
            symbol,
            contents,
            is_scalar: host_type::is_scalar(variable) && contents.length() == 1,
            is_constant: variable.space() == StateSpace::Const,
            is_internal: declaration.linkage().is_none(),
            is_managed: attributes.iter().any(|&(attribute, _)| attribute == Attribute::Managed),
        }));
    }

    /// The symbol, unless it is skipped or was declared before.
    fn symbol(&mut self, name: String, linkage: Option<Linkage>) -> Option<Symbol> {
        (!self.is_skipped(&name) && self.seen.insert(name.clone())).then(|| Symbol {
            demangled: ptxkit::demangle(&name),
            is_weak: matches!(linkage, Some(Linkage::Weak | Linkage::Common)),
            name,
        })
    }

    fn is_skipped(&self, symbol: &str) -> bool {
        self.bindings.skipped.iter().any(|name| ptxkit::is_called(symbol, name))
    }

    fn refuse(&mut self, symbol: &str, span: Span, reason: &str) {
        let message = format!("{} cannot be bound: {reason}", quote(symbol.as_bytes()));
        let fault = Diagnostic::error(Code::Inexpressible, span, message);
        self.faults.push(fault.with_help("skip it by name to bind the rest of the module"));
    }
}
