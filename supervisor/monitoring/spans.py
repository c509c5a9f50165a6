"""OpenTelemetry spans. They cost next to nothing until a tracer provider is set."""

from collections.abc import Iterator
from contextlib import contextmanager

from opentelemetry import trace
from opentelemetry.trace import INVALID_SPAN, ProxyTracerProvider, Span, StatusCode
from opentelemetry.util.types import AttributeValue

from supervisor.monitoring.logs import request_id


@contextmanager
def span(name: str, **attributes: AttributeValue) -> Iterator[Span]:
    if isinstance(trace.get_tracer_provider(), ProxyTracerProvider):
        yield INVALID_SPAN
        return
    attributes["request_id"] = request_id.get() or ""
    # An exception's text can quote a customer, so only its type is recorded.
    with trace.get_tracer("supervisor").start_as_current_span(
        name, attributes=attributes, record_exception=False, set_status_on_exception=False
    ) as current:
        try:
            yield current
        except Exception as error:
            current.set_status(StatusCode.ERROR, type(error).__name__)
            raise
