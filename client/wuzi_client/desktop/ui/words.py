"""The catalogs that the browser client uses too. The language is that of Qt's default locale."""

import json
import re
from functools import cache

from PySide6.QtCore import QCoreApplication, QDateTime, QLibraryInfo, QLocale, QTranslator

from wuzi_client import IncompatibleServer, WuziError
from wuzi_client.desktop.system.files import shared_file
from wuzi_client.desktop.system.trouble import Trouble

LANGUAGES = {"en": "English", "zh-CN": "简体中文"}

# What is wrong with a file or an engine, and where, only the server's own words can say.
_WITH_DETAIL = "damaged_record", "engine_failed"


@cache
def _catalog(language: str) -> dict[str, str]:
    catalog: dict[str, str] = json.loads(shared_file(f"{language}.json").read_bytes())
    return catalog


def language() -> str:
    return "zh-CN" if QLocale().language() == QLocale.Language.Chinese else "en"


def speak(wanted: str | None, translator: QTranslator) -> None:
    """Change the language, or with None follow the system. `translator` is for Qt's own dialogs."""
    system = QLocale.system()
    is_chinese = (wanted or next(iter(system.uiLanguages()), "")).startswith("zh")
    english = system if system.language() == QLocale.Language.English else QLocale("en_US")
    QLocale.setDefault(QLocale("zh_CN") if is_chinese else english)
    QCoreApplication.removeTranslator(translator)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if is_chinese and translator.load("qtbase_zh_CN", folder):
        QCoreApplication.installTranslator(translator)


def t(key: str, /, **values: object) -> str:
    return re.sub(r"{(\w+)}", lambda blank: str(values[blank[1]]), _catalog(language())[key])


def explain(error: WuziError) -> str:
    """A sentence for the user. For a code from a later server, it is that server's own."""
    if isinstance(error, Trouble):
        return t(f"desktop.error.{error.code}", **error.values)
    if isinstance(error, IncompatibleServer) or error.code == "unknown_type":
        return t("desktop.error.incompatible_server")
    sentence = _catalog(language()).get(f"error.{error.code}")
    if sentence is None or "{" in sentence:
        return str(error)
    return f"{sentence}\n{error}" if error.code in _WITH_DETAIL else sentence


def format_date(at: int) -> str:
    return QLocale().toString(QDateTime.fromMSecsSinceEpoch(at), QLocale.FormatType.ShortFormat)
