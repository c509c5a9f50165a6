"""Sends spans to a collector, if the standard OTEL_* variables name one."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from opentelemetry import trace

from supervisor.errors import SetupError


def collector_is_named() -> bool:
    """Raises where the variables ask for a protocol that is not installed."""
    if not _variable("ENDPOINT") or os.environ.get("OTEL_TRACES_EXPORTER", "").lower() == "none":
        return False
    if _variable("PROTOCOL") not in ("", "http/protobuf"):
        raise SetupError("OTEL_EXPORTER_OTLP_PROTOCOL must be http/protobuf. Collectors take it on port 4318.")
    if not _variable("ENDPOINT").startswith(("http://", "https://")):
        raise SetupError("OTEL_EXPORTER_OTLP_ENDPOINT must be a URL such as http://collector:4318.")
    return True


@contextmanager
def exporting_spans() -> Iterator[None]:
    """A provider that the process already has is left alone."""
    if not collector_is_named() or not isinstance(trace.get_tracer_provider(), trace.ProxyTracerProvider):
        yield
        return
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import BatchSpanProcessor

    os.environ.setdefault("OTEL_SERVICE_NAME", "support-supervisor")
    provider = TracerProvider()
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    trace.set_tracer_provider(provider)
    try:
        yield
    finally:
        provider.shutdown()


def _variable(name: str) -> str:
    return os.environ.get(f"OTEL_EXPORTER_OTLP_TRACES_{name}") or os.environ.get(f"OTEL_EXPORTER_OTLP_{name}", "")
