"""`openrts manual`."""

from pathlib import Path

import click

from openrts.cli.options import ENGINE, say_once


@click.command("manual")
@click.argument("kind", type=click.Choice(("event", "action", "step"), case_sensitive=False), required=False)
@click.argument("words", metavar="[NUMBER|NAME]", nargs=-1)
@click.option("--engine", type=ENGINE, help="By default that of the game folder that you are in, or else ts.")
@click.option("--verify", is_flag=True, help="Replay the entry's cases, or with no entry all that are listed.")
def command(kind: str | None, words: tuple[str, ...], engine: str | None, verify: bool) -> None:
    """Explain an event, action or script step, or list them.

    \b
    Examples:
      openrts manual event 26
      openrts manual action "force trigger" --verify
      openrts manual step --engine opents
      openrts manual action 107 --engine yr
    """
    from openrts.report import manual
    from openrts.scenario.engines import load_engine
    from openrts.scenario.specs import CATEGORIES

    chosen = load_engine(engine or _engine_here())
    categories = [category for category in CATEGORIES if kind in (None, category)]
    if words:
        try:
            specs = [manual.find_entry(chosen, categories[0], " ".join(words))]
        except LookupError as error:
            raise click.UsageError(str(error)) from None
        click.echo(manual.entry_text(chosen, specs[0]))
    else:
        specs = [spec for category in categories for spec in chosen.table(category).values()]
        if not verify:
            click.echo(manual.list_text(chosen, categories))
    if verify:
        _verify(list(dict.fromkeys(case for spec in specs for case in manual.cases_to_verify(spec))))


def _engine_here() -> str:
    from openrts.scenario.engines import DEFAULT_ENGINE
    from openrts.scenario.mapless import engine_in

    name = engine_in(Path.cwd()).name
    if name != DEFAULT_ENGINE:
        say_once([f"The maps of this folder are read as --engine {name}, so that engine's entries are shown."])
    return name


def _verify(cases: list[str]) -> None:
    from openrts.analysis.trials import Trial
    from openrts.cli.test import judge
    from openrts.scenario.cases import play_file

    if cases:
        click.echo()
        judge([Trial(play_file(case)) for case in cases])
    else:
        click.echo("\nThere is no case to replay, since a replay only names this in its trace.")
