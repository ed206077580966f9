"""The sums over the results of many games."""

from collections import Counter, defaultdict

import click

COLUMNS = {"throws": "throws", "wrong": "wrong", "lost": "lost", "needless questions": "needless"}


def report(results):
    tallies = defaultdict(Counter)
    for result in results:
        for tag, tally in result["tallies"].items():
            tallies[tag].update(tally)
    tally = tallies.pop("all", Counter())
    click.echo(f"\n{'':34}{''.join(f'{head:>9}' for head in COLUMNS.values())}   needed  questions in 100")
    for tag, counts in sorted(tallies.items()):
        cells = "".join(f"{counts[kind]:9}" for kind in (*COLUMNS, "needed questions"))
        click.echo(f"{tag:34}{cells}{_asked(counts):18.1f}")
    troubled = sum("needless questions" in result["tallies"]["all"] for result in results)
    click.echo(
        f"\n{tally['throws']} throws in {len(results)} games\n"
        f"  scored wrongly in silence: {tally['wrong']}\n"
        f"  lost in silence: {tally['lost']}\n"
        f"  right, but only after the throw's rest was over: {tally['late']}\n"
        f"  questions in 100 throws: {_asked(tally):.2f}"
        f" ({tally['needed questions']} needed, {tally['needless questions']} needless in {troubled} games)"
    )
    if delays := [result["delays"] for result in results if result["delays"]]:
        first, second, frames = (sum(delay[part] for delay in delays) for part in ("first", "second", "half"))
        worst = max(delay["worst"] for delay in delays)
        click.echo(
            f"delay from frame to decision: {first / frames:.3f} s in the games' first halves,"
            f" {second / frames:.3f} s in their second, {worst:.3f} s at worst"
        )


def _asked(tally):
    return 100 * (tally["needed questions"] + tally["needless questions"]) / max(tally["throws"], 1)
