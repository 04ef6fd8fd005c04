"""The rules' own explanations, for the terminal and for the docs."""

import textwrap

from openrts.checks.catalog import RULE_PACKAGES, Rule, all_rules, rules_of

_INTRODUCTION = """\
# Rules

Each rule of [`openrts check`](checking.md) and of [`openrts playtest`](playtesting.md), as `openrts rule NAME` prints
it. An example is a diff of a map's rows: the rule fires with the `-` lines and not with the `+` lines. The severity is
the usual one; a mistake in something that never runs is only a note.
"""


def rule_list() -> str:
    width, lines = max(map(len, all_rules())), []
    for command in RULE_PACKAGES:
        lines.append(f"The rules of openrts {command}:")
        lines += (f"{rule.name:<{width}}  {rule.severity:<7}  {rule.summary}" for rule in rules_of(command).values())
    return "\n".join(lines)


def rule_text(rule: Rule) -> str:
    example = textwrap.indent(rule.example, "    ")
    parts = f"{rule.name} ({rule.severity})", rule.summary, rule.explanation, f"Fix: {rule.fix}"
    return "\n\n".join([*parts, f"It fires with the - lines, and not with the + lines:\n\n{example}"])


def docs_pages() -> dict[str, str]:
    rules = all_rules().values()
    sections = (
        f"## {rule.name}\n\n{rule.summary}\n\n{rule.explanation}\n\n**Fix:** {rule.fix.replace('<', '&lt;')}\n\n"
        f"```diff\n{rule.example}\n```\n"
        for rule in rules
    )
    return {"rules.md": "\n".join([_INTRODUCTION, *map(_table, RULE_PACKAGES), *sections])}


def _table(command: str) -> str:
    rows = (
        f"| [{rule.name}](#{rule.name}) | {rule.severity} | {rule.summary} |\n" for rule in rules_of(command).values()
    )
    return f"| Rule of `{command}` | Severity | Finds |\n| --- | --- | --- |\n{''.join(rows)}"
