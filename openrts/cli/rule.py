"""`openrts rule`."""

import click


@click.command("rule")
@click.argument("name", required=False)
def command(name: str | None) -> None:
    """Explain a rule of `check` or `playtest`, or list them all.

    \b
    Example:
      openrts rule never-enabled
    """
    from openrts.checks.catalog import all_rules, rules_matching
    from openrts.report.rules import rule_list, rule_text

    try:
        names = sorted(rules_matching([name] if name else []))
    except ValueError as error:
        raise click.UsageError(str(error)) from None
    click.echo("\n\n\n".join(rule_text(all_rules()[each]) for each in names) or rule_list())
