from pathlib import Path

import pytest

import ptxkit


@pytest.fixture(scope="session")
def examples() -> Path:
    return Path(__file__).parents[3] / "examples"


@pytest.fixture
def saxpy(examples: Path) -> ptxkit.Module:
    return ptxkit.load(examples / "saxpy.ptx")


@pytest.fixture
def kernel(saxpy: ptxkit.Module) -> ptxkit.Function:
    return saxpy.kernels["saxpy"]
