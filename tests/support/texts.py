import json

from tests.support.machine import ROOT


def entries(language):
    """Every key and its sentence, from all of a language's files."""
    files = sorted((ROOT / "client/locales" / language).glob("*.json"))
    return [entry for path in files for entry in json.loads(path.read_bytes()).items()]


ENGLISH, CHINESE = dict(entries("en")), dict(entries("zh-CN"))
