"""What `supervisor check` finds in a workspace that loads."""

from supervisor.checks.confusion import confused_tools
from supervisor.checks.design import design_findings
from supervisor.checks.findings import Finding, warning
from supervisor.checks.jobs import job_findings
from supervisor.checks.languages import language_findings
from supervisor.checks.look_alikes import look_alike_findings
from supervisor.checks.names import unprovided_names
from supervisor.checks.sign_in import sign_in_is_off
from supervisor.checks.sql import examine_sql
from supervisor.encoder import Encoder
from supervisor.runners.email import NO_SERVER
from supervisor.settings import Settings
from supervisor.understanding.routing.classifier import trained_weights
from supervisor.workspace import Workspace
from supervisor.workspace.sample import is_trial


def findings_in(workspace: Workspace, settings: Settings, encoder: Encoder | None = None) -> list[Finding]:
    """With errors already found, the router, which is slow to train, is left for the next run."""
    findings, columns = examine_sql(workspace, settings)
    findings += [*design_findings(workspace), *look_alike_findings(workspace), *unprovided_names(workspace, columns)]
    findings += language_findings(workspace)
    findings += job_findings(workspace, settings)
    can_mail = bool(settings.smtp_url or is_trial(workspace, settings))
    findings += sign_in_is_off(workspace.config, can_mail=can_mail)
    if not can_mail:
        mailing = (name for name, tool in workspace.tools.items() if tool.email)
        findings += [warning(("tool", name), ["email"], f"the tool is off, because {NO_SERVER}") for name in mailing]
    if not any(finding.is_error for finding in findings):
        encoder = encoder or Encoder(settings.encoder, settings.cache_dir)
        findings += confused_tools(workspace, trained_weights(workspace, encoder, settings.cache_dir))
    return findings
