"""Functions, variables, statements and operands."""

import pytest

import ptxkit
from ptxkit import Constant, Name

PROGRAM = """
.version 8.0
.target sm_80
.address_size 64
.file 1 "scale.cu"
.global .align 8 .s16 table[2][2] = {{1, -2}, {3}};
.global .u64 cursor = generic(table)+2;
.extern .shared .v2.f32 dynamic[];
.func (.reg .u32 out) helper(.reg .u32 in);
.visible .entry _Z5scalePf(.param .u64 p) { .reg .u32 %r<2>; .loc 1 12 5
    call (%r0), helper, (%r1);
    { .reg .u32 %r0; mov.u32 %r0, %tid.x; }
}
.visible .entry _Z5scalePd() { ret; }
.func (.reg .u32 out) helper(.reg .u32 in) { mov.u32 out, in; ret; }
"""


@pytest.fixture
def program():
    return ptxkit.parse(PROGRAM)


def instruction(text):
    return ptxkit.parse(f".entry k {{ {text}; }}").instructions[0]


def test_nodes_are_a_sequence(kernel):
    nodes = kernel.parameters
    assert [it.name for it in nodes] == ["n", "a", "x", "y"]
    assert [it.name for it in nodes[::-2]] == ["y", "a"]
    assert list(reversed(nodes))[1] == nodes[-2] == nodes["x"] == nodes[nodes.index(nodes[2])]
    assert ["x" in nodes, nodes[0] in nodes, "z" in nodes, 0 in nodes] == [True, True, False, False]
    assert nodes.get("z") is None
    for index in (4, -5, 1 << 80):
        with pytest.raises(IndexError):
            nodes[index]
    with pytest.raises(TypeError, match="not float"):
        nodes[1.0]


def test_an_unknown_name_gets_a_suggestion(saxpy):
    for find in (saxpy.kernels.__getitem__, saxpy.function, saxpy.slice):
        with pytest.raises(KeyError, match="did you mean `saxpy`"):
            find("saxby")


def test_a_function_is_found_at_its_definition_or_by_its_source_name(program):
    assert [it.is_definition for it in program.functions] == [False, True, True, True]
    assert program.function("helper") == program.functions["helper"] == program.functions[3]
    assert program.function("scale(float*)").demangled == "scale(float*)"
    assert program.find_functions("scale") == tuple(program.kernels)
    with pytest.raises(KeyError, match="2 functions"):
        program.function("scale")


def test_a_signature(program, kernel):
    helper = program.function("helper")
    assert (helper.kind, helper.linkage, helper.returns[0].name) == ("func", None, "out")
    assert (kernel.kind, kernel.linkage, kernel.is_kernel) == ("entry", "visible", True)
    assert [(it.name, it.arguments) for it in kernel.directives] == [("maxntid", (256, 1, 1))]
    assert kernel.launch_bounds.max_threads == (256, 1, 1)
    assert kernel.parameters["x"].pointer == ptxkit.Pointer("global", 4)
    assert kernel.parameter_layout().parameters[1] == ptxkit.PlacedParameter("a", "f32", 4, 4, 4)
    assert (program.functions[0].body, len(program.functions[0].instructions)) == (None, 0)
    with pytest.raises(ValueError, match="not a kernel"):
        helper.parameter_layout()


def test_variables(program):
    table, cursor, dynamic = program.variables
    assert (table.dimensions, table.size_bytes, table.align_bytes) == ((2, 2), 8, 8)
    assert table.initializer == ((1, -2), (3,))
    assert table.initial_bytes() == bytes.fromhex("0100feff03000000")
    assert cursor.initializer == ptxkit.InitialAddress("table", 2, is_generic=True)
    assert cursor.initial_bytes() is None
    assert (dynamic.dimensions, dynamic.vector, dynamic.linkage) == ((None,), 2, "extern")
    assert list(table.declaration.variables) == [table]


def test_masks_and_fields_in_initializers():
    module = ptxkit.parse(".global .u8 a[] = {0xFF00(b)}; .global .texref t = {width = 4};")
    assert [it.initializer for it in module.variables] == [
        (ptxkit.InitialByte(0xFF00, ptxkit.InitialAddress("b", 0, is_generic=False)),),
        (ptxkit.InitialField("width", 4),),
    ]


def test_names_resolve_by_scope(program):
    kernel = program.kernels[0]
    call, move = kernel.instructions
    outer, inner = kernel.variables
    assert (outer.count, call.results.declaration, move.dst.declaration) == (2, outer, inner)
    assert (call.callee.declaration,) == kernel.callees == (program.function("helper"),)
    assert move.src.declaration is None
    assert (move.dst.instruction, move.dst.function, move.module) == (move, kernel, program)
    assert program.variables[0].function is None
    assert call.origin == ptxkit.Origin("scale.cu", 12, 5)


def test_iteration_stays_on_one_level_and_walk_goes_down(program):
    kernel = program.kernels[0]
    kinds = ["Declaration", "Directive", "Instruction", "Block", "Declaration", "Instruction"]
    assert [type(it).__name__ for it in kernel.walk()] == kinds
    assert list(kernel) == list(kernel.body) == list(kernel.walk()[:4])
    assert [it.arguments for it in list(program)[:4]] == [
        ("8.0",),
        ("sm_80",),
        (64,),
        (1, "scale.cu"),
    ]


def test_a_node_knows_its_place_and_shows_it(kernel):
    load = kernel.instructions[0]
    assert (load.line, load.column) == (19, 5)
    assert bytes(load.module)[slice(*load.span)].decode() == load.text == str(load)
    assert repr(load) == "<Instruction 'ld.param.u32 %n, [n];' at line 19>"
    assert repr(kernel.labels) == "[<Label 'next' at line 29>]"
    assert repr(kernel) == "<Function 'saxpy' at line 6>"
    assert repr(kernel.variables["%f"]) == "<Variable '.reg .f32 %f<2>' at line 17>"


def test_nodes_are_equal_only_within_a_module(saxpy):
    twin = ptxkit.parse(str(saxpy))
    assert len({saxpy.instructions[0], saxpy.instructions[0], twin.instructions[0]}) == 2
    assert saxpy.instructions[0] != "ld"


def test_fields_come_from_the_description():
    load = instruction("@!%p ld.global.nc.v2.f32 {%f0, %f1}, [%rd1+8]")
    assert (load.name, load.modifiers) == ("ld", ("global", "nc", "v2", "f32"))
    assert (load.space, load.type, load.nc, load.address.offset) == ("global", "f32", True, 8)
    assert (load.scope, load.cache_policy, load.mmio) == (None, None, False)
    assert set(load.fields) == {"space", "nc", "vector", "type", "dst", "address"}
    assert (load.outputs, load.inputs) == ((load.dst,), (load.address,))
    assert (load.effects, load.state_space) == (("reads",), "global")
    assert (load.guard.predicate.name, load.guard.is_negated) == ("%p", True)
    with pytest.raises(AttributeError, match=r"its fields are .*address"):
        _ = load.adress


def test_a_name_may_have_dots():
    wait = instruction("cp.async.wait_group 0")
    assert (wait.name, wait.opcode) == ("cp.async.wait_group", "cp")


def test_an_unknown_instruction_has_all_but_fields():
    future = instruction("teleport.sync.b32 a, b")
    assert (future.is_known, future.name, future.fields) == (False, "teleport", {})
    assert (len(future.operands), future.outputs) == (2, None)
    assert not hasattr(future, "dst")


def shape(operand):
    match operand:
        case Name(name) | Constant(name):
            return name
        case ptxkit.Operand():
            parts = (shape(getattr(operand, part)) for part in operand.__match_args__)
            return (type(operand).__name__, *parts)
        case tuple():
            return [shape(element) for element in operand]
    return operand


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("%tid.x", ("Selected", "%tid", "x")),
        ("_", ("Sink",)),
        ("(1 << 4) - 17", -1),
        ("0xFFFFFFFFFFFFFFFFU", 2**64 - 1),
        ("0f3FC00000", 1.5),
        ("-a", ("Negated", "a")),
        ("!a", ("Not", "a")),
        ("a+4", ("Offset", "a", 4)),
        ("[a+-4]", ("Address", "a", -4, False)),
        ("[16]", ("Address", None, 16, False)),
        ("a[i+1]", ("Element", "a", "i", 1)),
        ("[t, {x, 0}]", ("Tuple", ["t", ("Vector", ["x", 0])])),
        ("a|p", ("Pair", "a", "p")),
    ],
)
def test_each_kind_of_operand(text, expected):
    assert shape(instruction(f"any {text}").operands[0]) == expected


def test_the_lists_of_a_call():
    prototype, call = ptxkit.parse(
        ".entry k { p: .callprototype _ (.param .b32 _); call f, (a), p; }"
    ).kernels[0]
    assert (prototype.name, prototype.parameters[0].type) == ("p", "b32")
    assert shape(call.operands) == ["f", ("List", ["a"]), "p"]


def test_a_declaration_knows_its_uses():
    module = ptxkit.parse(
        ".func f() {} .entry k { .reg .b32 %r<3>; top: add.s32 %r1, %r2, %r2; call f; bra top; }"
    )
    registers, label, add, call, branch = module.kernels["k"]
    assert registers.variables[0].uses == (add,)
    assert label.uses == (branch,)
    assert module.functions["f"].uses == (call,)
    assert module.kernels["k"].uses == ()


def test_a_section_gives_its_entries():
    file, section = ptxkit.parse('.file 1 "a" .section .s { top: .b8 1, -2 .b64 top+4 }').statements
    assert [(entry.type, entry.value) for entry in section.entries()] == [
        (None, "top"),
        ("b8", 1),
        ("b8", -2),
        ("b64", "top+4"),
    ]
    assert file.entries() == ()
