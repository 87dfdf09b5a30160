"""The source distribution."""

import re
import shutil
import subprocess
import sysconfig
import tarfile
from pathlib import Path

import pytest

MATURIN = shutil.which("maturin", path=sysconfig.get_path("scripts"))


@pytest.mark.skipif(MATURIN is None, reason="it needs maturin")
def test_the_sdist_has_every_bench_that_it_names(tmp_path):
    subprocess.run([MATURIN, "sdist", "--out", tmp_path], cwd=Path(__file__).parents[2], check=True)
    (archive,) = tmp_path.iterdir()
    crate = f"{archive.name.removesuffix('.tar.gz')}/crates/jianshi"
    with tarfile.open(archive) as sdist:
        manifest = sdist.extractfile(f"{crate}/Cargo.toml").read().decode()
        for name in re.findall(r'\[\[bench\]\]\s+name = "(.*)"', manifest):
            assert f"{crate}/benches/{name}.rs" in sdist.getnames()
