"""PTX from real compilers. These tests run if PTXKIT_CORPUS names the generated corpus."""

import csv
import os
import re
from pathlib import Path

import pytest

import ptxkit

CORPUS = os.environ.get("PTXKIT_CORPUS")
pytestmark = pytest.mark.skipif(not CORPUS, reason="PTXKIT_CORPUS is not set")


@pytest.fixture(scope="module", params=["triton", "tinygrad"])
def verdicts(request):
    """Whether ptxas takes each file of one compiler."""
    with Path(CORPUS, "manifest.tsv").open(encoding="utf-8") as manifest:
        rows = [
            it for it in csv.DictReader(manifest, delimiter="\t") if it["producer"] == request.param
        ]
    assert rows
    return {Path(CORPUS, row["file"]): row["verdict"] == "accept" for row in rows}


@pytest.fixture(scope="module")
def modules(verdicts):
    return [ptxkit.load(path) for path, is_valid in verdicts.items() if is_valid]


def test_verdicts_are_those_of_ptxas(verdicts):
    assert {path: ptxkit.check(path).is_valid for path in verdicts} == verdicts


def test_each_prints_back(modules):
    for module in modules:
        assert bytes(module) == Path(module.name).read_bytes()
        assert ptxkit.diff(module, module.format()) == ()


def test_parameters_agree_with_the_text(modules):
    for module in modules:
        [kernel] = module.kernels
        signature = kernel.text[: kernel.text.index(")")]
        written = re.findall(r"\.param\s.*?([\w$]+)(?:\[\d+\])?\s*(?:,|\Z)", signature)
        assert [it.name for it in kernel.parameter_layout().parameters] == written


def test_every_instruction_has_its_fields(modules):
    for module in modules:
        for instruction in {it.mnemonic: it for it in module.instructions}.values():
            assert instruction.is_known, instruction
            for name, value in instruction.fields.items():
                assert getattr(instruction, name) == value, instruction


def test_the_lowest_version_is_valid(modules):
    for module in modules:
        lowered = module.strip().retarget(version="lowest")
        lowered.check().raise_for_errors()
        assert lowered.version == lowered.requires().version


def test_instrumented_loads_stay_valid(modules):
    for module in modules:
        edits = module.edit()
        edits.add_variable(ptxkit.VariableBuilder("global", "u64", "load_count"))
        loads = [it for it in module.instructions if it.name == "ld" and it.space == "global"]
        for load in loads:
            edits.insert_before(load, f"{load.guard or ''} red.global.add.u64 [load_count], 1;")
        edited = edits.apply()
        edited.check().raise_for_errors()
        assert len(edited.instructions) == len(module.instructions) + len(loads)


def test_the_blocks_cover_each_kernel(modules):
    for module in modules:
        [kernel] = module.kernels
        blocks = kernel.cfg().blocks
        assert [it for block in blocks for it in block.instructions] == list(kernel.instructions)
