"""Settings that do not fit together, and the pages that list settings and routes."""

import re
from pathlib import Path

import pytest

from supervisor.app import build, running
from supervisor.errors import SetupError
from supervisor.settings import Settings
from supervisor.workspace.sample import sample_folder
from tests.support.servers import SECRET, free_port

DOCS = Path(__file__).parents[2] / "docs"
LOCAL = "http://127.0.0.1/"


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"model": "openai-chat:home-made"}, "No price is known for openai-chat:home-made"),
        ({"model": "openai:gpt-4o-mini", "price_input": 1}, "Only one price"),
        ({"model": "nobody:model"}, "SUPERVISOR_MODEL=nobody:model"),
        ({"model": "openai:gpt-4o-mini", "fallback_model": "openai:x"}, "SUPERVISOR_FALLBACK_PRICE_INPUT"),
        ({"fallback_model": "openai:gpt-4o-mini"}, "needs SUPERVISOR_MODEL"),
        ({"direct": False}, "needs SUPERVISOR_MODEL"),
    ],
)
def test_a_model_that_cannot_be_used_stops_the_start(model, encoder, tmp_path, given, cause):
    with pytest.raises(SetupError, match=cause):
        build(Settings(workspace=sample_folder(), data_dir=tmp_path, **given), encoder)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"jwks_url": LOCAL}, "needs SUPERVISOR_JWT_ISSUER and SUPERVISOR_JWT_AUDIENCE"),
        ({"jwks_url": "keys.json", "jwt_issuer": "a", "jwt_audience": "b"}, "must start with https://"),
        ({"jwt_secret": SECRET, "staff_jwt_secret": SECRET}, "must differ"),
        (
            {"jwks_url": LOCAL, "staff_jwks_url": LOCAL}
            | dict.fromkeys(["jwt_issuer", "jwt_audience", "staff_jwt_issuer", "staff_jwt_audience"], "a"),
            "an issuer or an audience of their own",
        ),
        ({"staff_jwt_issuer": "a"}, "needs SUPERVISOR_STAFF_JWKS_URL"),
        ({"webhook_url": LOCAL}, "needs SUPERVISOR_WEBHOOK_SECRET"),
        ({"redis_url": "127.0.0.1"}, "SUPERVISOR_REDIS_URL"),
        ({"database_url": "nonsense"}, "URL of the database main"),
        ({"database_url": f"postgresql://x@127.0.0.1:{free_port()}/x"}, "database main cannot be reached"),
    ],
    ids=lambda value: "+".join(value) if isinstance(value, dict) else "",
)
async def test_a_setting_that_cannot_work_stops_the_start(sample, tmp_path, given, cause):
    with pytest.raises(SetupError, match=cause):
        async with running(Settings(data_dir=tmp_path, **given), sample):
            pass


def test_the_table_of_settings_is_complete_and_has_the_real_defaults():
    table = dict(re.findall(r"^\| `SUPERVISOR_(\w+)` \| ?(.*?) ?\|", (DOCS / "settings.md").read_text(), re.MULTILINE))
    assert table.keys() == {name.upper() for name in Settings.model_fields}
    for name, field in Settings.model_fields.items():
        if not field.default_factory and field.default not in (None, ""):
            assert table[name.upper()].lower() == f"`{field.default}`".lower(), name


def test_the_page_on_the_api_lists_every_route(shop):
    paths = shop.http.get("/openapi.json").json()["paths"]
    served = {f"{method.upper()} {path}" for path in paths for method in paths[path]}
    assert served - set(re.findall(r"`([A-Z]+ /[^`]*)`", (DOCS / "api.md").read_text())) == set()
