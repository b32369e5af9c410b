"""The server's catalog of rules, openings and presets, cut down to what this release can show."""

from typing import cast

from wuzi.protocol.catalog_builder import build_catalog
from wuzi.records.record import Fouls
from wuzi.rules import Opening, Rule
from wuzi_client import Catalog, Range, Refused, Rest
from wuzi_client.desktop.ui.i18n import has_translation


def builtin_catalog() -> Catalog:
    """What a server of this release would send. It stands in where a server is too old to have the route."""
    return build_catalog(
        name_length=Range(min=2, max=32),
        password_length=Range(min=8, max=256),
        chat_length=Range(min=1, max=300),
    )


async def fetch_catalog(rest: Rest) -> Catalog:
    try:
        catalog = await rest.catalog()
    except Refused as refusal:
        if refusal.code != "not_found":
            raise
        return builtin_catalog()
    rules = [rule for rule in catalog.rules if rule.id in list(Rule)]
    openings = [opening for opening in catalog.openings if opening.id in list(Opening)]
    foul_modes = [mode for mode in catalog.foul_modes if has_translation(f"fouls.{mode}")]
    presets = [
        preset
        for preset in catalog.presets
        if preset.rule in list(Rule)
        and preset.opening in list(Opening)
        and preset.fouls in foul_modes
        and has_translation(f"preset.{preset.id}")
    ]
    known = {"rules": rules, "openings": openings, "foul_modes": foul_modes, "presets": presets}
    return catalog.model_copy(update=known)


def rules_of(catalog: Catalog) -> list[Rule]:
    return [Rule(rule.id) for rule in catalog.rules]


def foul_modes_of(catalog: Catalog, rule: str) -> list[str]:
    return [
        mode
        for each in catalog.rules
        if each.id == rule
        for mode in each.foul_modes
        if mode in catalog.foul_modes
    ]


def fouls_under(catalog: Catalog, rule: str, wanted: str) -> Fouls:
    """The `wanted` way of handling fouls if the rule allows it, and otherwise the default."""
    return cast(Fouls, wanted if wanted in foul_modes_of(catalog, rule) else catalog.defaults.fouls)


def has_swaps(catalog: Catalog, opening: str) -> bool:
    return any(each.swaps for each in catalog.openings if each.id == opening)
