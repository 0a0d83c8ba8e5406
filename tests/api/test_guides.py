"""The guides and the rules, as pages under /docs."""

import pytest

from api.reference.guides import render
from domain.registry import RULESETS
from tests.support.api import Api, refused
from tests.support.forked import ForkedServer
from tests.support.pages import DOCS, EVERY_PAGE, pages_found_from_the_reference


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    database = f"sqlite:///{tmp_path_factory.mktemp('guides')}/games.db"
    with ForkedServer(database, "--root-path", "/games") as server, Api(server.url) as api:
        yield api


pytestmark = pytest.mark.xdist_group("guides")


def test_every_page_is_found_from_the_reference_under_a_path_prefix(site):
    assert pages_found_from_the_reference(site, "/games") == EVERY_PAGE


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_each_game_has_a_page_of_rules_which_is_also_served_as_markdown(site, ruleset):
    assert f"<title>{ruleset.name}" in site.get(f"/docs/rules/{ruleset.id}").text
    name = f"rules/{ruleset.id}.md"
    assert site.get(f"/docs/{name}").content == (DOCS / name).read_bytes()


def test_a_browser_downloads_the_renderer_and_the_document_once(site):
    for path in ("/docs/assets/vendor/scalar.js", "/openapi.json"):
        held = {"If-None-Match": site.get(path).headers["etag"]}
        assert site.get(path, headers=held).status_code == 304


def test_a_trailing_slash_leads_to_the_reference_and_an_unknown_page_is_not_found(site):
    assert site.get("/games/docs/", follow_redirects=True).url.path == "/games/docs"
    for page in ("chess", "rules", "..%2Fpyproject.toml"):
        assert refused(site.get(f"/docs/{page}")) == (404, "not_found")


def test_a_link_leads_to_a_page_or_else_names_the_source_file():
    text = "# Tea\n\n[a](../time.md#clocks) [b](../../db/log.py) [c](#tea)"
    assert render("rules/tea.md", text, {"time.md"}).html == (
        '<h1 id="tea">Tea</h1>\n<p><a href="../time#clocks">a</a> '
        '<a title="db/log.py in the source code">b</a> <a href="#tea">c</a></p>\n'
    )
