"""Metrics, spans and logs."""

import json

import httpx2
import pytest
from opentelemetry.proto.collector.trace.v1.trace_service_pb2 import ExportTraceServiceRequest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.desk import Person
from tests.support.scripted import Calls
from tests.support.servers import MockService, Served, eventually, run_command

TOKEN = "m" * 32
PRIVATE = "zebra-stripes"


def scrape(http):
    """A function that sums a metric's samples with these labels."""
    text = http.get("/metrics", headers={"Authorization": f"Bearer {TOKEN}"}).raise_for_status().text
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    return lambda name, **labels: sum(
        s.value for s in samples if s.name == f"supervisor_{name}" and labels.items() <= s.labels.items()
    )


def spans_at(collector):
    exports = [ExportTraceServiceRequest.FromString(request.body) for request in list(collector.received)]
    return [s for e in exports for resource in e.resource_spans for scope in resource.scope_spans for s in scope.spans]


def test_metrics_are_off_until_a_token_is_set_and_then_need_it(shop, open_desk):
    desk = open_desk(metrics_token=TOKEN)
    assert shop.http.get("/metrics").status_code == 404
    assert desk.http.get("/metrics").status_code == 401
    assert desk.http.get("/metrics", headers={"Authorization": f"Bearer {desk.admin.token}"}).status_code == 401


def test_metrics_count_turns_tools_requests_and_what_waits(open_desk):
    desk = open_desk(metrics_token=TOKEN)
    me = desk.person("c1")
    me.say("Where is ORD-1002?")
    me.status_of(me.queue("Refund ORD-1004"))
    total = scrape(desk.http)
    assert total("turns_total", model="false") == total("turn_seconds_count") == 2
    assert total("tool_calls_total", tool="issue_refund", outcome="proposed") == 1
    assert total("http_requests_total", route="/v1/actions/{id}", status="200") == 1
    assert total("waiting", queue="approvals") == 1


def test_metrics_are_still_served_while_redis_is_down(open_desk, redis_server):
    desk = open_desk(metrics_token=TOKEN, redis_url=redis_server.url)
    desk.person("c1").say("hello")
    redis_server.kill()
    total = scrape(desk.http)
    assert (total("store_up"), total("turns_total")) == (0, 1)


def test_a_models_spend_is_in_the_metrics_and_the_overview(open_desk, model):
    desk = open_desk(metrics_token=TOKEN, direct=False, **model.settings)
    usage = desk.person("c1").say("Where is ORD-1002?")["usage"]
    (hour,) = eventually(lambda: desk.admin.get("/admin/overview").json()["hours"])
    assert scrape(desk.http)("model_usd_total") == pytest.approx(hour["usd"]) == usage["usd"]
    assert (usage["usd"] > 0, hour["without_model"]) == (True, 0)


@pytest.fixture(scope="module")
def data_dir(indexed, tmp_path_factory):
    return indexed(tmp_path_factory.mktemp("served") / "data")


@pytest.fixture
def collector(monkeypatch):
    with MockService() as service:
        monkeypatch.setenv("OTEL_EXPORTER_OTLP_ENDPOINT", service.url)
        monkeypatch.setenv("OTEL_BSP_SCHEDULE_DELAY", "50")
        yield service


def test_two_workers_give_one_set_of_metrics_and_logs_that_carry_the_replys_id(data_dir):
    with Served(data_dir, "--workers", 2, metrics_token=TOKEN) as server:
        replies = []

        def logged_by_both():
            with httpx2.Client(base_url=server.url, timeout=60) as new_connection:
                replies.append(Person(new_connection, "c1").post("/chat", {"message": f"hello {PRIVATE}"}))
            assert replies[-1].is_success, server.log.read_text()
            lines = [json.loads(line) for line in server.log.read_text().splitlines() if line.startswith("{")]
            return len({line["pid"] for line in lines if line.get("path") == "/v1/chat"}) == 2 and lines

        lines = eventually(logged_by_both, 300)
        assert scrape(server.http)("turns_total") == len(replies)
    assert replies[0].headers["x-request-id"] in [line.get("request_id") for line in lines]
    assert PRIVATE not in server.log.read_text()


@pytest.mark.parametrize("with_text", [False, True])
def test_spans_reach_the_collector_with_text_only_when_asked(data_dir, model, collector, with_text):
    model.play(Calls(("track_shipment", {"order_id": "ORD-1002"})), "It is on its way.")
    with Served(data_dir, direct=False, trace_content=with_text, **model.settings) as server:
        Person(server.http, "boss", ["admin"]).get(f"/admin/conversations?q={PRIVATE}")
        Person(server.http, "c1").say(f"Where is my parcel ORD-1002? {PRIVATE}")
        eventually(lambda: "POST /v1/chat" in [span.name for span in spans_at(collector)])
    spans = [span for span in spans_at(collector) if span.name in ("turn", "route", "model", "tool")]
    assert {span.name for span in spans} == {"turn", "route", "model", "tool"}
    assert len({span.trace_id for span in spans}) == 1
    assert any(PRIVATE.encode() in request.body for request in collector.received) == with_text


def test_a_protocol_that_is_not_installed_is_named_at_start(collector, monkeypatch, tmp_path):
    monkeypatch.setenv("OTEL_EXPORTER_OTLP_PROTOCOL", "grpc")
    done = run_command("serve", "--port", 0, "--data-dir", tmp_path)
    assert (done.returncode, done.stderr.split(" must")[0]) == (1, "OTEL_EXPORTER_OTLP_PROTOCOL")
