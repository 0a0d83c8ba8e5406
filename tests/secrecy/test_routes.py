import json

import pytest
from fastapi.routing import iter_route_contexts
from starlette.routing import Mount, WebSocketRoute

from api.app import create_app
from api.settings import ServerSettings
from tests.secrecy.matrix import MATRIX, SOCKETS
from tests.secrecy.scenes import API_KEY, CALLERS, CHAT_VERSION, all_of, set_scene
from tests.support.api import Api
from tests.support.forked import ForkedServer
from tests.support.logs import lines_of
from tests.support.server import eventually
from tests.support.socket import socket_of

pytestmark = pytest.mark.xdist_group("secrecy")


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    database = f"sqlite:///{tmp_path_factory.mktemp('secrecy') / 'games.db'}"
    with (
        ForkedServer(database, "--access-log", env={"SHORTORDER_API_KEY": API_KEY}) as server,
        Api(server.url, headers={"X-API-Key": API_KEY}) as api,
    ):
        yield server, api


def ask(api, scene, name, route, case):
    method, template = route.split()
    caller = scene.callers[name]
    path = template.replace("{page:path}", "api").format(
        id="souvlaki-wars" if "rulesets" in template else caller.id, seat=0, version=CHAT_VERSION
    )
    body = case.body(scene.game) if callable(case.body) else case.body
    in_url = {"watch_token": caller.watch_token} if name == "watch token" else {}
    return api.request(
        method,
        path,
        params=(case.query or {}) | in_url,
        headers={"Authorization": f"Bearer {caller.token}"} if caller.token else {},
        content=json.dumps(body) if isinstance(body, dict) else body,
    )


def test_every_route_has_an_entry(tmp_path):
    app = create_app(ServerSettings(database=f"sqlite:///{tmp_path / 'unused.db'}"))
    mounts = [f"GET {route.path}/" for route in app.routes if isinstance(route, Mount)]
    routes = {
        f"{method} {route.path}"
        for route in iter_route_contexts(app.routes)
        if not isinstance(route.original_route, Mount)
        for method in (route.methods or set()) - {"HEAD"}
    }
    files = {entry for entry in MATRIX if entry.startswith(tuple(mounts))}
    assert routes == MATRIX.keys() - files
    assert len(files) == len(mounts)
    contexts = iter_route_contexts(app.routes)
    sockets = {
        x.original_route.path for x in contexts if isinstance(x.original_route, WebSocketRoute)
    }
    assert sockets == SOCKETS.keys()


@pytest.mark.parametrize("route", MATRIX)
def test_each_caller_gets_what_the_matrix_allows_and_the_log_gets_nothing(served, route):
    server, api = served
    logged, scenes = len(server.log), []
    for case in MATRIX[route]:
        scenes.append(set_scene(api, case.stage))
        for name in CALLERS:
            answer = ask(api, scenes[-1], name, route, case)
            status = answer.status_code if answer.is_success else answer.json()["code"]
            allowed, *secrets = case.allowed[name]
            got = (status, scenes[-1].revealed_by(all_of(answer)))
            assert got == (allowed, set(secrets)), (name, case.stage, case.query)
            if answer.is_success and not route.startswith("GET") and "{id}" in route:
                scenes.append(set_scene(api, case.stage))

    last = answer.headers["x-request-id"]
    eventually(lambda: last in [line.get("request_id") for line in lines_of(server.log[logged:])])
    told = server.log[logged:] + api.get("/metrics").text
    assert [scene.revealed_by(told) for scene in scenes] == [set()] * len(scenes)


def converse(caller, case):
    """All that a socket sends, up to its end or to the reply to the case's message."""
    with socket_of(caller, **case.query) as socket:
        if case.body is None:
            return socket.rest()
        messages = socket.through("snapshot", "problem")
        if messages[-1]["event"] == "snapshot":
            socket.send(case.body)
            messages += socket.through("answer", "problem")
        return messages


@pytest.mark.parametrize("case", [case for cases in SOCKETS.values() for case in cases])
def test_each_caller_s_socket_gets_what_the_matrix_allows_and_the_log_gets_nothing(served, case):
    server, api = served
    scene = set_scene(api, case.stage)
    for name in CALLERS:
        messages = converse(scene.callers[name], case)
        codes = (each["data"]["code"] for each in messages if each["event"] == "problem")
        allowed, *secrets = case.allowed[name]
        got = (next(codes, 200), scene.revealed_by(json.dumps(messages)))
        assert got == (allowed, set(secrets)), name
    metrics = api.get("/metrics")
    eventually(lambda: metrics.headers["x-request-id"] in server.log)
    assert scene.revealed_by(server.log + metrics.text) == set()


def test_a_token_sent_in_the_wrong_place_does_not_work_and_is_not_logged(served):
    server, api = served
    scene = set_scene(api, "dealt")
    for token in (scene.callers["seat"].token, scene.callers["host"].token):
        assert scene.game.get(watch_token=token).status_code == 401
        for path in ("/v1/games/{}", "/v1/games/{}/stream", "/v1/rulesets/{}/content", "/{}"):
            answer = api.get(path.format(token))
            assert answer.status_code == 404
    eventually(lambda: answer.headers["x-request-id"] in server.log)
    assert scene.revealed_by(server.log) == set()
