"""The default writer, which is too large for every run. `training/test --default-model -k default` runs this alone."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from test_parity import HOME, ROOT, Report, check_writer

from docwren_training.models import MODELS

SOURCE = """\
def overdue_titles(loans, today):
    late = [loan for loan in loans if loan.due < today and not loan.returned]
    return sorted(loan.title for loan in late)
"""


def test_the_default_model_computes_as_published_and_writes_a_comment(
    tmp_path: Path, report: Report, pytestconfig: pytest.Config
) -> None:
    if not pytestconfig.getoption("default_model"):
        pytest.skip("it takes --default-model")
    check_writer(MODELS[0].id, "", tmp_path, report)

    project = tmp_path / "project"
    identity = ["-c", "user.name=test", "-c", "user.email=test@localhost", "-c", "commit.gpgsign=false"]
    subprocess.run(["git", "init", "--quiet", project], check=True)
    subprocess.run(["git", *identity, "commit", "--quiet", "--allow-empty", "--message=Start"], cwd=project, check=True)
    (project / "loans.py").write_text(SOURCE)
    env = {name: value for name, value in os.environ.items() if not name.endswith(("_RUNNER_URL", "_WRITER_URL"))}
    command = ["node", ROOT / "dist/src/cli/main.js", "suggest", "--all", "--write", "loans.py"]
    ran = subprocess.run(command, cwd=project, env=env | {"DOCWREN_HOME": str(HOME)}, capture_output=True, text=True)
    assert ran.returncode == 0, ran.stderr
    assert "in place of the default" not in ran.stderr

    before, comment, after = (project / "loans.py").read_text().split('"""')
    report(f"{MODELS[0].id} wrote: {json.dumps(comment)}")
    assert before.rstrip() + after == SOURCE
    assert re.search(r"titles.*(overdue|due|late)|overdue.*titles", comment.splitlines()[0])
