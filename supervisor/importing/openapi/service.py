"""Where an operation is sent, and with which credentials."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urljoin

from supervisor.importing.drafts import NotImported
from supervisor.importing.openapi.inputs import key_of, snake_case
from supervisor.importing.openapi.spec import Object, Spec, list_of, object_of, text_of

ADDRESS = re.compile(r"https?://(?P<host>[\w.-]+|\[[0-9a-f:]+\])(?::\d{1,5})?(?:/[\w.~%:@+,;=/-]*)?", re.I | re.A)
SCOPE = re.compile(r"[\w.:/@+*|-]+", re.A)


@dataclass
class Service:
    url: str
    prefix: str
    """Of its variables. It names the host, so that a file cannot ask for a secret that is meant for another."""
    headers: dict[str, str] = field(default_factory=dict)
    query: dict[str, str] = field(default_factory=dict)
    oauth: dict[str, Any] = field(default_factory=dict)
    variables: dict[str, str] = field(default_factory=dict)
    """Each with what it must hold."""

    def variable(self, name: str, holds: str) -> str:
        full = f"{self.prefix}_{snake_case(name).upper() or 'KEY'}"
        self.variables[full] = holds
        return f"${{{full}}}"


def service_of(spec: Spec, operation: Object, url: str | None) -> Service:
    address = (url or _server(operation.get("servers") or spec.root.get("servers"))).rstrip("/")
    given = ADDRESS.fullmatch(address)
    title = text_of(object_of(spec.root.get("info")).get("title"), 40)
    prefix = snake_case(f"openapi {given['host'].lower() if given else title}").upper()

    def bare() -> Service:
        service = Service(address[:5].lower() + address[5:], prefix)
        if not given:
            ending = f", ending in {address}" if address.startswith("/") else ""
            service.url = service.variable("url", f"the service's address{ending}")
        return service

    ways = [object_of(way) for way in list_of(operation.get("security", spec.root.get("security")))]
    schemes = object_of(object_of(spec.root.get("components")).get("securitySchemes"))
    cause = None
    for way in filter(None, ways):  # any one of them will do
        try:
            service = bare()
            for name, scopes in way.items():
                _sign(service, text_of(name, 60), spec.resolved(schemes.get(name)), list_of(scopes))
            return service
        except NotImported as error:
            cause = cause or error
    if cause and all(ways):
        raise cause
    return bare()


def _server(servers: Any) -> str:
    """The first, with its variables at their defaults. An encrypted twin of it comes before it."""
    urls = [_filled(object_of(server)) for server in list_of(servers)[:20]] or [""]
    return twin if (twin := urls[0].replace("http://", "https://", 1)) in urls else urls[0]


def _filled(server: Object) -> str:
    variables = object_of(server.get("variables"))

    def default(name: re.Match[str]) -> str:
        return text_of(object_of(variables.get(name[1])).get("default", name[0]), 200)

    return re.sub(r"\{([^{}]*)\}", default, text_of(server.get("url"), 500))


def _sign(service: Service, name: str, scheme: Object, scopes: list[Any]) -> None:
    kind, how, place = scheme.get("type"), text_of(scheme.get("scheme")).lower(), scheme.get("in")
    flow = object_of(object_of(scheme.get("flows")).get("clientCredentials"))
    if kind == "apiKey" and place in ("header", "query", "cookie"):
        key = key_of(scheme.get("name"))
        secret = service.variable(name, f"the whole value of {key}")
        if place == "query":
            service.query[key] = secret
        elif not re.fullmatch(r"[\w.-]+", key, re.A):
            raise NotImported(f"`{key}` cannot be the name of a {place}.")
        elif place == "header":
            service.headers[key] = secret
        else:
            service.headers["Cookie"] = "; ".join(filter(None, [service.headers.get("Cookie"), f"{key}={secret}"]))
    elif service.oauth or "Authorization" in service.headers:
        raise NotImported("it needs two credentials in the one Authorization header.")
    elif kind == "http" and how == "basic":
        service.headers["Authorization"] = f"Basic {service.variable(name, 'user:password, in Base64')}"
    elif kind == "oauth2" and flow:
        service.oauth = _client_credentials(service, name, text_of(flow.get("tokenUrl")), scopes)
    elif (kind == "http" and how == "bearer") or kind in ("oauth2", "openIdConnect"):
        service.headers["Authorization"] = f"Bearer {service.variable(name, 'a bearer token')}"
    else:
        raise NotImported(f"the security scheme {name} is not described, or is not a key, a token, Basic or OAuth.")


def _client_credentials(service: Service, name: str, token_url: str, scopes: list[Any]) -> dict[str, Any]:
    if not all(SCOPE.fullmatch(text_of(scope)) for scope in scopes):
        raise NotImported(f"a scope of {name} holds a character that no scope has.")
    with suppress(ValueError):
        token_url = urljoin(f"{service.url}/", token_url) if token_url else ""
    given = ADDRESS.fullmatch(token_url)
    # The secret goes to the token's host, so its variable names that one too.
    issuer = snake_case(given["host"].lower()) if given else ""
    name = name if service.prefix == f"OPENAPI_{issuer.upper()}" else f"{issuer} {name}"
    keys: dict[str, Any] = {
        "token_url": token_url if given else service.variable(f"{name} token url", "where tokens are issued"),
        "client_id": service.variable(f"{name} client id", "the client's id"),
        "client_secret": service.variable(f"{name} client secret", "the client's secret"),
    }
    return keys | ({"scope": [*map(text_of, scopes)]} if scopes else {})
