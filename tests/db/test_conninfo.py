"""Connection strings: what psql takes, we take, and no error shows any part of a password."""

import asyncio
from urllib.parse import parse_qs

import pytest

from db.admin.migrate import opened
from db.conninfo import parse_conninfo
from db.errors import Unusable
from db.urls import describe
from tests.support.postgres import PostgresCluster
from tests.support.server import free_port
from tests.support.sql import sql

WHO = (
    "SELECT concat_ws('|', current_user, current_database(), current_setting('search_path'),"
    " nullif(current_setting('application_name'), 'psql'))"
)


def warnings_of(url):
    async def look():
        async with opened(url) as database:
            return await database.warnings()

    return asyncio.run(look())


@pytest.mark.parametrize(
    "form",
    [
        "postgres://postgres@127.0.0.1:{port}/template1?sslmode=prefer&channel_binding=prefer",
        "postgresql://postgres:Salt%2FLemon@127.0.0.1:{port}",
        "postgresql://postgres:a#b?c@127.0.0.1:{port}/postgres",
        "postgresql:///template1?host=127.0.0.1&port={port}&user=postgres",
        "postgresql://postgres@127.0.0.1:{closed},127.0.0.1:{port}/postgres",
        "postgresql://postgres@127.0.0.1:{port}/postgres?dbname=template1",
        "postgresql://postgres@localhost:{port}/?hostaddr=127.0.0.1&target_session_attrs=read-write",
        "postgresql://postgres@127.0.0.1:{port}/?options=-c%20search_path%3Dgames",
        "postgresql://postgres@127.0.0.1:{port}/?connect_timeout=30&keepalives=1&keepalives_idle=30"
        "&tcp_user_timeout=0&gssencmode=disable&client_encoding=UTF8&sslcompression=0&sslsni=1",
        "host=127.0.0.1 port = {port} user=postgres application_name='short \\'order'",
    ],
)
def test_we_reach_the_same_database_as_psql(postgres, form):
    url = form.format(port=postgres.port, closed=free_port())
    [(ours,)] = sql(url, WHO)
    assert ours.removesuffix("|") == postgres.sql(WHO, url)


def test_a_protection_that_the_driver_lacks_is_warned_of(postgres, monkeypatch):
    assert warnings_of(f"{postgres.url()}?channel_binding=prefer") == []
    monkeypatch.setenv("PGCHANNELBINDING", "require")
    warnings = warnings_of(f"{postgres.url()}?require_auth=scram-sha-256")
    assert [line.split(" is not enforced")[0] for line in warnings] == [
        "channel_binding",
        "require_auth",
    ]


@pytest.mark.parametrize(
    "query", ["sslmode=require&channel_binding=require", "channel_binding=require", "ssl=true"]
)
def test_a_url_that_asks_for_encryption_never_goes_without(postgres, query):
    url = f"{postgres.url()}?{query}"
    sent = parse_qs(parse_conninfo(url).driver_arguments()["dsn"].partition("?")[2])
    assert set(sent) == {"user", "host", "port", "dbname", "sslmode"}
    with pytest.raises(Unusable, match="rejected SSL upgrade"):
        warnings_of(url)


@pytest.mark.usefixtures("postgres")
def test_hosted_urls_connect_over_tls_and_check_what_they_say(monkeypatch):
    with PostgresCluster(fsync=False) as cluster:
        certificate = cluster.offer_tls()
        hosted = f"{cluster.url()}?sslmode=require&channel_binding=require"
        assert sql(hosted, "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()") == [(True,)]
        assert "channel_binding is not enforced" in warnings_of(hosted)[0]

        named = cluster.url().replace("127.0.0.1", "localhost")
        assert warnings_of(f"{named}?sslmode=verify-full&sslrootcert={certificate}") == []
        with pytest.raises(Unusable, match="certificate verify failed"):
            warnings_of(f"{named}?sslrootcert=system")
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert warnings_of(f"{named}?sslrootcert=system") == []
        with pytest.raises(Unusable, match="mismatch"):
            warnings_of(f"{cluster.url()}?sslrootcert=system")


@pytest.mark.parametrize(
    "form",
    [
        "postgresql://cook:Salt/Lemon@{address}/games",
        "postgresql://cook:Salt@Lemon:x@{address}/games",
        "postgresql://cook:Salt?x=Lemon@{address}/games",
        "postgresql://cook:[Salt/Lemon]@{address}/games",
        "postgresql://{address}/Salt/Lemon@{address}/games",
        "postgresql://{address}/games?password=Salt&Lemon",
        "postgresql://{address}/games?password=Salt&Lemon=x",
    ],
)
def test_a_password_that_is_not_encoded_is_never_shown_and_the_cure_is(form):
    with pytest.raises(Unusable, match="percent-encode") as raised:
        warnings_of(form.format(address=f"127.0.0.1:{free_port()}"))
    assert "Salt" not in str(raised.value)
    assert "Lemon" not in str(raised.value)


@pytest.mark.parametrize(
    "text",
    [
        "host=127.0.0.1 password=Salt Lemon",
        "mysql://cook:Salt/Lemon@127.0.0.1/games",
        "jdbc:postgresql://127.0.0.1/games?password=SaltLemon",
        "sqlite://cook:Salt/Lemon@127.0.0.1/games",
    ],
)
def test_nor_is_one_in_a_string_of_another_kind(text):
    with pytest.raises(Unusable) as raised:
        describe(text)
    assert "Salt" not in str(raised.value)
    assert "Lemon" not in str(raised.value)


def test_a_database_is_named_without_its_secrets():
    url = "postgres://cook:Salt@db.example:6543/games?password=Lemon&sslpassword=Pepper"
    assert describe(url) == "postgresql://cook:***@db.example:6543/games"
