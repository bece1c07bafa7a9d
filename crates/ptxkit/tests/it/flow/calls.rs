//! The call graph, and the memory that follows from it.

use ptxkit::{
    Analysis, Module,
    check::SymbolId,
    flow::{CallGraph, Resources},
};

const SOURCE: &str = "
    .extern .shared .align 16 .b8 dynamic[];
    .shared .u8 flag;
    .shared .u64 unused;
    .func leaf() { .local .u32 frame[3]; .shared .u32 tile[4]; op frame, tile, flag; }
    .func other() { op dynamic; }
    .func taken() {}
    .func alias();
    .alias alias, leaf;
    .global .u64 table[1] = {other};
    .entry direct() { .local .u8 small, idle[64]; call alias; call leaf; op small; }
    .entry listed() { .reg .b64 a; c: .calltargets leaf; call a, c; }
    .entry tabled() { .reg .b64 a; call a, table; }
    .entry open() { .reg .b64 a; mov.u64 a, taken; mov.u64 a, direct; c: .callprototype _ (); call a, c; }
    .section .debug_info { .b64 leaf }";

#[test]
fn every_way_to_call_is_an_edge() {
    let module = Module::parse(SOURCE).unwrap();
    let analysis = Analysis::new(&module);
    let graph = CallGraph::new(&module, &analysis);
    let names = |ids: &[SymbolId]| {
        Vec::from_iter(
            ids.iter().map(|&id| str::from_utf8(module.text(analysis.symbol(id).name)).unwrap()),
        )
    };
    let id = |name| analysis.resolve(module.function(name).unwrap().name()).unwrap().symbol;
    assert_eq!(names(&graph.callees(id("direct"))), ["leaf", "alias"]);
    assert_eq!(names(&graph.callees(id("alias"))), ["leaf"]);
    assert_eq!(names(&graph.callees(id("listed"))), ["leaf"]);
    assert_eq!(names(&graph.callees(id("tabled"))), ["other"]);
    assert_eq!(names(&graph.callees(id("open"))), ["other", "taken"]);
    assert_eq!(names(&graph.reachable(&[id("tabled")])), ["dynamic", "other", "table", "tabled"]);
}

#[test]
fn a_kernel_has_the_memory_of_all_that_it_may_call() {
    let module = Module::parse(SOURCE).unwrap();
    let analysis = Analysis::new(&module);
    let resources = Resources::new(&module, &analysis);
    let usage = |name| resources.usage(module.function(name).unwrap());
    let memory =
        |name| (usage(name).shared_bytes, usage(name).has_dynamic_shared, usage(name).local_bytes);
    assert_eq!(memory("direct"), (20, false, 13));
    assert_eq!(memory("open"), (0, true, 0));
    assert_eq!(Vec::from_iter(usage("open").opcodes), [("call", 1), ("mov", 2)]);
}
