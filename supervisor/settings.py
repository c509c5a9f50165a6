"""Settings, read from SUPERVISOR_* environment variables."""

import os
import secrets
import stat
from pathlib import Path
from typing import Annotated, Any, Literal

from filelock import FileLock
from platformdirs import user_cache_path
from pydantic import Field, NonNegativeFloat, NonNegativeInt, PositiveFloat, PositiveInt, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from supervisor.errors import SetupError

DAY = 86_400
ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
SEARCH_ENCODER = "ibm-granite/granite-embedding-107m-multilingual"
SECRET_FILE = "jwt-secret"
Secret = Annotated[str, Field(min_length=32)]


def default_cache_dir() -> Path:
    return user_cache_path("support-supervisor")


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="SUPERVISOR_", env_ignore_empty=True, allow_inf_nan=False)

    workspace: Path | None = None
    data_dir: Path = Path(".supervisor")
    cache_dir: Path = Field(default_factory=default_cache_dir)
    redis_url: str | None = None
    redis_disposable: bool = False
    database_url: str | None = None
    action_database_url: str | None = None
    retention_days: PositiveFloat = 90

    jwt_secret: Secret | None = None
    jwks_url: str | None = None
    jwt_issuer: str | None = None
    jwt_audience: str | None = None
    staff_jwt_secret: Secret | None = None
    staff_jwks_url: str | None = None
    staff_jwt_issuer: str | None = None
    staff_jwt_audience: str | None = None
    roles_claim: str = "roles"
    oidc_issuer: str | None = None
    oidc_client_id: str | None = None
    oidc_client_secret: str | None = None
    oidc_redirect_url: str | None = None
    oidc_roles: dict[str, list[str]] | None = None
    oidc_groups_claim: str = "groups"
    oidc_user_claim: str = "sub"
    oidc_scope: str = "openid profile email"
    oidc_hours: PositiveFloat = 8
    rate_limit: NonNegativeInt = 120
    daily_approvals_per_user: NonNegativeInt = 30
    daily_tickets_per_user: NonNegativeInt = 20
    daily_kb_per_guest: NonNegativeInt = 1000
    max_turns: PositiveInt = 1000
    allowed_origins: str = ""

    encoder: str = ENCODER
    search_encoder: str | None = None
    reranker: str | None = None
    direct: bool = True
    model: str | None = None
    price_input: NonNegativeFloat | None = None
    price_output: NonNegativeFloat | None = None
    price_cached_input: NonNegativeFloat | None = None
    model_settings: dict[str, Any] | None = None
    fallback_model: str | None = None
    fallback_price_input: NonNegativeFloat | None = None
    fallback_price_output: NonNegativeFloat | None = None
    fallback_price_cached_input: NonNegativeFloat | None = None
    fallback_model_settings: dict[str, Any] | None = None
    reasoning_effort: Literal["none", "minimal", "low", "medium", "high", "xhigh", "max"] | None = None
    max_output_tokens: PositiveInt = 1024
    max_reasoning_tokens: NonNegativeInt = 3072

    budget_seconds: PositiveFloat = 30
    budget_usd: NonNegativeFloat = 0.05
    """Left unset, this and the daily caps are raised to suit a dear model: see `llm.allowance`."""
    budget_tool_calls: NonNegativeInt = 10
    daily_usd_per_user: NonNegativeFloat = 2
    daily_usd: NonNegativeFloat = 100

    action_ttl_seconds: PositiveFloat | None = None
    lease_seconds: PositiveFloat = 30
    ticket_timeout_seconds: PositiveFloat = 1800
    webhook_url: str | None = None
    webhook_secret: Secret | None = None
    webhook_events: str | None = None
    chatwoot_url: str | None = None
    chatwoot_token: str | None = None
    chatwoot_secret: Annotated[str, Field(min_length=16)] | None = None
    chatwoot_draft: bool = False
    smtp_url: str | None = None
    mail_from: str = "support@localhost"
    mail_unread_seconds: Annotated[float, Field(ge=0, le=DAY)] = 300
    chat_url: Annotated[str, Field(pattern=r"^https?://\S+$")] | None = None

    log_level: Literal["debug", "info", "warning", "error"] = "info"
    metrics_token: Secret | None = None
    trace_content: bool = False

    @property
    def search_model(self) -> str:
        """A team that names its own encoder may have no network, or other languages, so that one searches too."""
        return self.search_encoder or (SEARCH_ENCODER if self.encoder == ENCODER else self.encoder)

    @property
    def retention_seconds(self) -> float:
        return self.retention_days * DAY

    def data_folder(self) -> Path:
        """Closed to other accounts and to git, also where it was there before."""
        folder = self.data_dir
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        if (mode := folder.stat().st_mode) & 0o077:
            if folder.stat().st_uid == os.geteuid() and not mode & stat.S_ISVTX:
                folder.chmod(0o700)
            elif mode & 0o007:
                raise SetupError(f"Other accounts can read {folder}. Name a new folder inside it with --data-dir.")
        if not (ignored := folder / ".gitignore").exists():
            ignored.write_text("*\n")
        return folder

    def secret(self) -> str:
        """The configured HS256 secret, else the one in the data folder, made on first use."""
        if self.jwt_secret:
            return self.jwt_secret
        file = self.data_folder() / SECRET_FILE
        with FileLock(f"{file}.lock"):
            if not file.exists() or not file.stat().st_size:
                file.touch(mode=0o600)
                file.write_text(secrets.token_urlsafe(48))
        return file.read_text().strip()


def load_settings(**overrides: Any) -> Settings:
    """The environment's settings, with every override that is not None on top."""
    try:
        return Settings(**{name: value for name, value in overrides.items() if value is not None})
    except ValidationError as error:
        causes = (f"SUPERVISOR_{str(e['loc'][0]).upper()}: {e['msg']}" for e in error.errors())
        raise SetupError("\n".join(causes)) from None
