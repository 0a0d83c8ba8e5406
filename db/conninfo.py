"""Read a Postgres connection string as libpq does: a URL, or `keyword=value` pairs.

asyncpg reads only URLs, sends the keywords that it lacks to the server, and quotes what it cannot
parse. So it is given a URL that is written here.
"""

import os
import re
import ssl
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, unquote, urlencode

from db.errors import Unusable

ENCODING_ADVICE = (
    "percent-encode any of / @ ? # & % in its password (/ is %2F, @ is %40), or set PGPASSWORD"
)

_URL = re.compile(
    r"[\w+]+://"
    r"(?:(?P<userinfo>(?:(?!\?[a-z_]+=)[^@/])*)@)?"
    r"(?P<hosts>[^/?]*)(?:/(?P<dbname>[^?]*))?(?:\?(?P<query>.*))?",
    re.DOTALL,
)
_HOST = re.compile(r"(\[[^\]@]+\]|[^:@\[\]]*)(?::([0-9]*))?")
_PORTS = re.compile(r"[0-9]{0,5}(,[0-9]{0,5})*")
_PAIR = re.compile(r"\s*(\w+)\s*=\s*(?:'((?:\\.|[^'\\])*)'|((?:\\.|[^\s\\])*))\s*")

_FOR_DRIVER = {
    *("host", "port", "user", "password", "passfile", "dbname", "service", "options"),
    *("sslmode", "sslcert", "sslkey", "sslpassword", "sslrootcert", "sslcrl", "sslnegotiation"),
    *("ssl_min_protocol_version", "ssl_max_protocol_version", "krbsrvname", "gsslib"),
    *("application_name", "target_session_attrs"),
}
_TRANSLATED = {
    *("hostaddr", "connect_timeout", "fallback_application_name", "ssl", "requiressl"),
    *("database", "pgbouncer"),
}
_IGNORED = {
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count"),
    *("tcp_user_timeout", "client_encoding", "load_balance_hosts", "replication"),
    *("sslcompression", "sslsni", "sslkeylogfile", "gssdelegation"),
    *("min_protocol_version", "max_protocol_version", "scram_client_key", "scram_server_key"),
    *("oauth_issuer", "oauth_client_id", "oauth_client_secret", "oauth_scope"),
}
_PROTECTIONS = {
    "channel_binding": "PGCHANNELBINDING",
    "gssencmode": "PGGSSENCMODE",
    "require_auth": "PGREQUIREAUTH",
    "requirepeer": "PGREQUIREPEER",
    "sslcertmode": "PGSSLCERTMODE",
    "sslcrldir": "PGSSLCRLDIR",
}
"""What libpq can enforce and asyncpg cannot, with the variable that also asks for each."""
_KEYWORDS = _FOR_DRIVER | _TRANSLATED | _IGNORED | set(_PROTECTIONS)
_UNENCRYPTED_MODES = ("disable", "allow", "prefer")


@dataclass(frozen=True)
class Conninfo:
    values: dict[str, str] = field(repr=False)
    """By keyword. One that libpq does not know is a setting for the server, like `search_path`."""
    ambiguous: bool = False
    """Whether a password that is not encoded may have spilled into the other values."""

    def __str__(self) -> str:
        if self.ambiguous:
            return "postgresql://***"
        get = self.values.get
        user = f"{get('user')}{':***' if get('password') else ''}@" if get("user") else ""
        port = f":{get('port')}" if get("port") else ""
        return f"postgresql://{user}{get('host') or get('hostaddr', '')}{port}/{get('dbname', '')}"

    @property
    def pooled(self) -> bool | None:
        """Whether `pgbouncer` says that a session is shared with other clients. None if unsaid."""
        said = self.values.get("pgbouncer")
        return None if said is None else said.lower() not in ("false", "0", "off", "no")

    @property
    def connect_seconds(self) -> int | None:
        seconds = self.values.get("connect_timeout", "")
        return int(seconds) or None if seconds.isdecimal() else None

    def unenforced(self) -> list[str]:
        """List the protections that are asked for and that the driver does not have."""
        return [
            keyword
            for keyword, variable in _PROTECTIONS.items()
            if self._setting(keyword, variable) not in ("", *_UNENCRYPTED_MODES)
        ]

    def driver_arguments(self) -> dict[str, Any]:
        """Build the arguments of `asyncpg.connect`."""
        given = self.values
        query = {key: given[key] for key in given if key in _FOR_DRIVER or key not in _KEYWORDS}
        mode = self._setting("sslmode", "PGSSLMODE") or "prefer"
        if mode in _UNENCRYPTED_MODES and self._requires_encryption():
            query["sslmode"] = "require"
        # A variable that was set for other programs does not turn TLS on.
        roots = given.get("sslrootcert") or (
            mode not in _UNENCRYPTED_MODES and os.environ.get("PGSSLROOTCERT")
        )
        system_roots = roots == "system"
        # The driver checks the certificate against the name that it dials, so keep that name.
        checks_name = "host" in given and (system_roots or mode == "verify-full")
        if "hostaddr" in given and not checks_name:
            query["host"] = given["hostaddr"]
        if "host" in query:
            query["host"] = ",".join(map(_bracketed, query["host"].split(",")))
        if "fallback_application_name" in given:
            query.setdefault("application_name", given["fallback_application_name"])
        tls = self._system_tls() if system_roots else None
        return {"dsn": f"postgresql://?{urlencode(query)}", "ssl": tls}

    def _setting(self, keyword: str, variable: str) -> str:
        return self.values.get(keyword) or os.environ.get(variable, "")

    def _requires_encryption(self) -> bool:
        return (
            self.values.get("ssl") == "true"
            or self.values.get("requiressl") == "1"
            or "require" in (self.values.get("channel_binding"), self.values.get("gssencmode"))
        )

    def _system_tls(self) -> ssl.SSLContext:
        context = ssl.create_default_context()
        if certificate := self._setting("sslcert", "PGSSLCERT"):
            key = self._setting("sslkey", "PGSSLKEY") or None
            context.load_cert_chain(certificate, key, self.values.get("sslpassword", ""))
        return context


def parse_conninfo(text: str) -> Conninfo:
    """Parse a connection string, or raise `Unusable`."""
    url = _URL.fullmatch(text)
    values, ambiguous = _from_url(url) if url else (_from_pairs(text), False)
    if "database" in values:
        values.setdefault("dbname", values["database"])
    ports = values.get("port", "")
    if not _PORTS.fullmatch(ports) or any(int(port or 0) > 65535 for port in ports.split(",")):
        raise _malformed()
    values["port"] = ports.strip(",") and ",".join(port or "5432" for port in ports.split(","))
    return Conninfo({key: value for key, value in values.items() if value}, ambiguous)


def _from_url(url: re.Match[str]) -> tuple[dict[str, str], bool]:
    user, _, password = (url["userinfo"] or "").partition(":")
    matches = [_HOST.fullmatch(each) for each in url["hosts"].split(",")]
    hosts = [match for match in matches if match]
    try:
        query = dict(parse_qsl((url["query"] or "").strip("&"), True, strict_parsing=True))
    except ValueError:
        raise _malformed() from None
    if len(hosts) < len(matches):
        raise _malformed()
    values = {
        "user": unquote(user),
        "password": unquote(password),
        "host": ",".join(unquote(host[1]) for host in hosts),
        "port": ",".join(host[2] or "" for host in hosts),
        "dbname": unquote(url["dbname"] or ""),
    }
    unknown = "".join(key + query[key] for key in query if key not in _KEYWORDS)
    ambiguous = "@" in (url["dbname"] or "") + unknown or bool(unknown and "password" in query)
    return values | query, ambiguous


def _from_pairs(text: str) -> dict[str, str]:
    values, position = {}, 0
    while position < len(text):
        pair = _PAIR.match(text, position)
        if not pair or pair[1] not in _KEYWORDS:
            raise Unusable(
                "the database is not libpq's keyword=value pairs; put 'quotes' around a value"
                " that has a space"
            )
        values[pair[1]], position = re.sub(r"\\(.)", r"\1", pair[2] or pair[3] or ""), pair.end()
    return values


def _bracketed(host: str) -> str:
    is_ipv6 = host.count(":") > 1 and not host.startswith(("[", "/"))
    return f"[{host}]" if is_ipv6 else host or "localhost"


def _malformed() -> Unusable:
    return Unusable(f"the database's URL has a bad host, port or query; {ENCODING_ADVICE}")
