"""One release can be told from another."""

import json
import re

from harness import ROOT, arbitro


def test_the_changelog_leads_to_this_version():
    version = arbitro("--version").stdout.split()[1]
    assert version.startswith(re.search(r"^## From \S+ to (\S+)$", (ROOT / "CHANGELOG.md").read_text(), re.M)[1] + ".")


def test_a_slurm_task_refuses_the_work_of_another_version(tmp_path):
    rules = json.loads((ROOT / "results/example/standings.json").read_text())["rules"]
    (tmp_path / "inbox").mkdir()
    (tmp_path / "0.units").write_text("[]")

    def work(version, status):
        (tmp_path / "brief.json").write_text(json.dumps({
            "version": version, "rules": rules, "rules_version": 3, "rulings": 0, "pseudonyms": False, "sandbox": 2,
            "hidden": [], "needed": []}))
        return arbitro("worker", tmp_path, 0, status=status).stderr

    assert "holds no work for arbitro" in work("1.0.0", 3)
    work(arbitro("--version").stdout.split()[1], 0)
