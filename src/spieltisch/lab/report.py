"""Runs a study, and writes its report and its data."""

import csv
import io
import math
import sys
from collections.abc import Sequence
from importlib.metadata import version
from importlib.resources import files
from pathlib import Path

import jinja2

from spieltisch.core.errors import InputError, Phrase, quoted
from spieltisch.core.files import FileTakenError, check_writable, free_path, write_whole
from spieltisch.core.jobs import in_order
from spieltisch.core.options import written
from spieltisch.core.signals import uninterrupted
from spieltisch.lab import plots
from spieltisch.lab.experiment import variant_lines
from spieltisch.lab.findings import Findings
from spieltisch.lab.running import progress, saving_on_failure, worker_pool
from spieltisch.lab.study import Deal, Study, Variant, described
from spieltisch.playtest.estimates import Estimate
from spieltisch.playtest.series import STRONGER, WEAKER
from spieltisch.text.words import printable

DATA = ".csv"
FORMULA_STARTS = ("=", "+", "-", "@")


def figure(estimate: Estimate | None, is_share: bool, sign: str = "") -> str:
    """With as many decimals as the interval's width supports."""
    if estimate is None:
        return "–"
    value, low, high = (100 * number if is_share else number for number in estimate)
    width = high - low
    decimals = min(4, max(0, 1 - math.floor(math.log10(width)))) if 0 < width < math.inf else 1
    if all(number % 1 == 0 for number in (value, low, high) if math.isfinite(number)):
        decimals = 0
    shown = [f"{number:{sign}.{decimals}f}".replace("inf", "∞") for number in (value, low, high)]
    return "{}{unit} ({} to {})".format(*shown, unit=(" points" if sign else "%") if is_share else "")


def page(findings: Findings, data: Path) -> str:
    study = findings.study
    templates = jinja2.Environment(autoescape=True, trim_blocks=True)
    return templates.from_string((files(__package__) / "report.html").read_text("utf-8")).render(
        study=study,
        findings=findings,
        game=study.variants[0].game.id,
        labels=[variant.label for variant in study.variants],
        unit=findings.unit,
        bots=list(dict.fromkeys(str(variant.bot) for variant in study.variants)),
        skill_bots=(STRONGER, WEAKER.name),
        played=len(findings.columns[0]),
        data=data.name,
        version=version("spieltisch"),
        plots=plots,
        figure=figure,
        described=described,
        heading=heading,
        differences=variant_lines,
    )


def as_text(cell: object) -> object:
    """A spreadsheet would run text that looks like a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_STARTS) else cell


def table(findings: Findings) -> str:
    study, text = findings.study, io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    used = {name for variant in study.variants for name in variant.game.written_options()}
    options = [name for name in study.variants[0].game.options if name in used]
    header = ["game", *options, "bot", "seed", "deal", "reason", "winners", "scores"]
    writer.writerow(map(as_text, header + [f"n_{kind}" for kind in findings.kinds]))
    for (_, game, bot), column in zip(study.variants, findings.columns, strict=True):
        setting = [
            game.id,
            *(written(game.options[name]) for name in options),
            str(bot),
            study.seed,
        ]
        for deal, outcome, counts in column:
            result = [
                outcome.reason,
                *(" ".join(map(str, part)) for part in (outcome.winners, outcome.scores)),
            ]
            writer.writerow(
                map(as_text, [*setting, deal, *result, *(counts[kind] for kind in findings.kinds)])
            )
    return text.getvalue()


class ReportFiles:
    """The page and its data. Their places are checked before any game is played."""

    def __init__(self, page: Path, replace: bool = False) -> None:
        if page.suffix.lower() not in (".html", ".htm"):
            raise InputError(
                Phrase("The report's name must end in .html, unlike {path}.", path=quoted(str(page)))
            )
        self.page, self.replace = page, replace
        self._check()

    @property
    def data(self) -> Path:
        return self.page.with_suffix(DATA)

    def _check(self) -> None:
        for path in (self.page, self.data):
            check_writable(path, replace=self.replace)

    def write(self, findings: Findings) -> None:
        """If a name was taken while the games were played, the report goes beside it."""
        while True:
            try:
                self._check()
                write_whole(self.data, table(findings), replace=self.replace)
                write_whole(self.page, page(findings, self.data), replace=self.replace)
                return
            except FileTakenError:
                self.page = free_path(self.page, DATA)


def heading(study: Study, variant: Variant) -> str:
    other = study.reference(variant)
    return f"{variant.label}, compared with {other.label}" if other else variant.label


def in_words(findings: Findings) -> list[str]:
    lines = []
    for variant in findings.study.variants:
        lines.append(f"{heading(findings.study, variant)}:")
        lines += [f"  {sentence.text}" for sentence in findings.sentences(variant)]
    return lines


def write(study: Study, deals: Sequence[Deal], output: ReportFiles) -> Findings:
    findings = Findings(study, deals)
    output.write(findings)
    if study.unit not in (None, findings.unit):
        unit, known = findings.name(findings.unit).lower(), ", ".join(findings.kinds)
        print(
            f"No game had {quoted(study.unit)}, so lengths are in {unit}. --unit takes: {known}.",
            file=sys.stderr,
        )
    return findings


def run_study(
    study: Study, output: ReportFiles, jobs: int | None = None, scheduler: str | None = None
) -> None:
    deals: list[Deal] = []

    def save() -> Phrase | None:
        if not deals:
            return None
        write(study, deals, output)
        return Phrase("Finished games are kept in {report} and {data}.", report=output.page, data=output.data)

    each = len(study.series)
    with (
        saving_on_failure(save),
        worker_pool(jobs, scheduler, study.games) as workers,
        progress(study.games * each) as show,
    ):
        for deal in in_order(study.play, range(study.games), workers):
            deals.append(deal)
            show(len(deals) * each, "")
    with uninterrupted():
        findings = write(study, deals, output)
    print(*map(printable, in_words(findings)), sep="\n", file=sys.stderr)
