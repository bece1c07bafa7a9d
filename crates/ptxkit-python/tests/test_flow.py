"""Control flow and data flow."""

from xml.etree import ElementTree

import pytest

import ptxkit


def names(registers):
    return {register.name for register in registers}


def test_blocks_edges_and_loops(kernel):
    cfg = kernel.cfg()
    entry, header, body = cfg.blocks
    assert [it for block in cfg.blocks for it in block.instructions] == list(kernel.instructions)
    assert (header.label, header.exit) == (kernel.labels["next"], "return")
    assert (header.predecessors, header.successors) == ((entry, body), (body,))
    assert cfg.edges[-1] == ptxkit.Edge(body, header, "jump", None)
    assert cfg.loops == (ptxkit.Loop(header, (header, body), (body,), 1),)
    assert [block.loop_depth for block in cfg.blocks] == [0, 1, 1]
    assert (body.dominator, entry.post_dominator) == (header, header)
    assert (entry.dominates(body), body.dominates(entry)) == (True, False)
    assert {kernel.cfg().block_of(kernel.instructions[-1])} == {body}
    assert repr(header) == "<BasicBlock 1 'next'>"


def test_registers(kernel):
    cfg, step = kernel.cfg(), kernel.instructions[-2]
    [counter] = cfg.writes(step)
    assert (counter.name, counter.type, counter in cfg.registers) == ("%i", "u32", True)
    assert names(cfg.reads(step)) == {"%i", "%stride"}
    assert [it.name for it in counter.definitions] == ["mov", "mad", "add"]
    assert counter.reaching_definitions(step) == counter.definitions[1:]
    assert counter.uses[-1] == step
    assert set(cfg.live_after(step)) == set(cfg.blocks[2].live_out) == set(cfg.blocks[1].live_in)


def test_usage(kernel):
    usage = kernel.usage()
    assert (usage.shared_bytes, usage.peak_live_predicates, usage.opcodes["ld"]) == (0, 1, 6)


def test_a_graph_draws_itself(kernel):
    picture = ElementTree.fromstring(kernel.cfg()._repr_svg_())
    assert picture.tag == "{http://www.w3.org/2000/svg}svg"
    assert "fma.rn.f32" in "".join(picture.itertext())
    assert kernel.cfg().to_dot(whole=True).startswith("digraph")


def test_parts_of_another_function_are_refused(kernel):
    first, second = ptxkit.parse(".entry a { ret; } .entry b { ret; }").kernels
    with pytest.raises(ValueError, match="not in `a`"):
        first.cfg().reads(second.instructions[0])
    with pytest.raises(ValueError, match="another module"):
        first.cfg().block_of(kernel.instructions[-1])
    with pytest.raises(ValueError, match="another function"):
        first.cfg().blocks[0].dominates(kernel.cfg().blocks[2])


def test_a_function_without_a_graph():
    prototype, lost = ptxkit.parse(".func f; .entry k { bra nowhere; }").functions
    with pytest.raises(ValueError, match="prototype"):
        prototype.cfg()
    with pytest.raises(ptxkit.Error, match="nowhere"):
        lost.cfg()
