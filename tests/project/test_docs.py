import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support.server import ServerThread

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


@pytest.mark.skipif(
    not (shutil.which("curl") and shutil.which("jq")) and not os.environ.get("CI"),
    reason="curl and jq are not installed",
)
def test_the_readmes_curl_game_is_played_to_a_winner(tmp_path):
    [script] = re.findall(r"```bash\n(.*?)```", PAGES[0].read_text(), re.DOTALL)
    with ServerThread(f"sqlite:///{tmp_path}/games.db") as server:
        printed = subprocess.check_output(
            ["bash", "-eu", "-c", script], env=os.environ | {"url": server.url}, text=True
        )
    events, brace, result = printed.rpartition("{\n")
    assert json.loads(events.splitlines()[0])["type"] == "owner_chosen"
    assert json.loads(brace + result)["winners"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_to_files_that_exist(page):
    links = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []
