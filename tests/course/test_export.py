import json
import os
import subprocess
import sys

import pytest

from tests.course.programs import NAMES, PYTHON, script


def test_a_package_stands_alone(boughs, tmp_path):
    package = tmp_path / "deep" / "inverso"
    assert boughs("inverso", "export", package).status == 0
    validator = [*PYTHON, package / "input_validators/validator.py"]
    sample = (package / "data/sample/1.in").read_bytes()
    for data, status in (sample, 42), (sample + b"\n", 43):
        assert subprocess.run(validator, input=data, capture_output=True).returncode == status
    solution = script(package / "submissions/accepted/accepted.py")
    assert boughs("inverso", "test", "-c", solution, package / "data").status == 0
    assert (package / "data/sample/1.ans").read_text() == "2459\n267\n356789\n"


def test_only_an_empty_folder_is_written_to(boughs, tmp_path):
    folder = tmp_path / "My Life"
    folder.mkdir()
    assert "only a-z and 0-9" in boughs("life", "export", folder).err
    (folder / "problem.yaml").write_text("mine")
    assert boughs("life", "export", folder).status == 2
    assert (folder / "problem.yaml").read_text() == "mine"
    assert list(tmp_path.iterdir()) == [folder]


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_verifyproblem_accepts_the_package(boughs, tmp_path, name):
    """problemtools would run Python programs with PyPy, so its settings name this interpreter."""
    python = {
        "compile": f"{sys.executable} -I -S -m py_compile {{files}}",
        "run": f'{sys.executable} -I -S "{{mainfile}}"',
    }
    (tmp_path / "problemtools").mkdir()
    (tmp_path / "problemtools/languages.yaml").write_text(json.dumps({"python3": python}))
    assert boughs(name, "export", tmp_path / name).status == 0
    parts = "config", "data", "validators", "submissions"
    verified = subprocess.run(
        [sys.executable, "-m", "problemtools.verifyproblem", tmp_path / name, "-p", *parts],
        env=os.environ | {"XDG_CONFIG_HOME": str(tmp_path)},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert f"{name} tested: 0 errors, 1 warning" in verified.stdout, verified.stdout
    assert "License is 'unknown'" in verified.stdout
    assert "accepted.py" in verified.stdout
    assert verified.returncode == 0
