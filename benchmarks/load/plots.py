"""The report's plots, as inline SVG."""

import io
import math

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from samples import FAULTS, Run, milliseconds, with_outcome


def by_domain(run: Run) -> str:
    figure = Figure((11, 3.2), layout="constrained")
    rate, latency = figure.subplots(1, 2)
    _rate(rate, run)
    answers = [with_outcome(run.sent_in("steady", domain=domain), "ok") for domain in run.domains]
    for n, percentile in enumerate((50, 95, 99)):
        places = [place + (n - 1) * 0.27 for place in range(len(answers))]
        latency.bar(places, [milliseconds(each, percentile) for each in answers], 0.27, label=f"p{percentile}")
    latency.set(ylabel="ms", title="Latency by domain", xticks=range(len(answers)), xticklabels=run.domains)
    latency.tick_params("x", labelsize=9)
    latency.legend()
    return _svg(figure)


def over_time(run: Run) -> str:
    figure = Figure((11, 3.2), layout="constrained")
    rate, latency = figure.subplots(1, 2)
    _rate(rate, run)
    series = {group: run.having(group=group, outcome="ok") for group in sorted({s.group for s in run.samples})}
    for name, samples in (series | {"shed": run.having(outcome="shed")}).items():
        if samples:
            points = [s.sent for s in samples], [1000 * s.seconds for s in samples]
            latency.scatter(*points, s=4, alpha=0.5, label=name, rasterized=True)
    latency.set(xlabel="sent at second", ylabel="ms", yscale="log", title="Latency of each request")
    latency.legend(markerscale=3)
    return _svg(figure)


def _rate(axes: Axes, run: Run) -> None:
    seconds = range(math.ceil(max((s.sent + s.seconds for s in run.samples), default=1)) + 1)
    for name, outcomes in (("answers", ("ok",)), ("shed", ("shed",)), ("faults", FAULTS)):
        if samples := with_outcome(run.samples, *outcomes):
            axes.hist([s.sent + s.seconds for s in samples], seconds, histtype="step", linewidth=1.5, label=name)
    for name, (start, end) in run.phases.items():
        axes.axvspan(start + 0.05, end - 0.05, color="0.94", zorder=0)
        axes.text((start + end) / 2, 0.98, name, size=8, ha="center", va="top", transform=axes.get_xaxis_transform())
    axes.set(xlabel="second", ylabel="a second", title="Responses", ylim=(0, 1.15 * axes.get_ylim()[1]))
    axes.legend(loc="lower center", ncols=3)


def _svg(figure: Figure) -> str:
    figure.savefig(text := io.StringIO(), format="svg", dpi=150)
    return text.getvalue()[text.getvalue().index("<svg") :]
