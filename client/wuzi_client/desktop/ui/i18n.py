"""Translations, from the same files as the browser client's. The language is that of Qt's default locale."""

import json
import math
import re
import time
from collections.abc import Sequence
from functools import cache

from PySide6.QtCore import QCoreApplication, QDateTime, QLibraryInfo, QLocale, QTranslator

from wuzi.records import Phrase
from wuzi_client import IncompatibleServer, ProxyFailed, Refused, UntrustedCertificate, WuziError
from wuzi_client.desktop.system.errors import LocalError
from wuzi_client.desktop.system.files import shared_file

LANGUAGES = {"en": "English", "zh-CN": "简体中文"}

# For these codes the server's message is shown too, since only it says what exactly is wrong.
_WITH_DETAIL = "damaged_record", "engine_failed"
# For these it is worth saying how long the wait is.
_WITH_WAIT = "muted", "silenced", "pairing_wait"
# In a phrase about a file these values are English words. All others are numbers or the file's own text.
_WORDS = "game", "color", "format"
_MEGABYTE = 1_000_000


@cache
def _translations(language: str) -> dict[str, str]:
    files = shared_file(language).glob("*.json")
    return {key: text for path in files for key, text in json.loads(path.read_bytes()).items()}


def language() -> str:
    return "zh-CN" if QLocale().language() == QLocale.Language.Chinese else "en"


def set_language(wanted: str | None, translator: QTranslator) -> None:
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
    return re.sub(r"{(\w+)}", lambda blank: str(values[blank[1]]), _translations(language())[key])


def has_translation(key: str) -> bool:
    return key in _translations("en")


def explain(error: WuziError) -> str:
    """A translated message for an error. For a code without a translation, it is the server's message."""
    if isinstance(error, LocalError):
        return t(f"desktop.error.{error.code}", **error.values)
    if isinstance(error, ProxyFailed):
        return f"{t('desktop.error.proxy')}\n{error}"
    if isinstance(error, UntrustedCertificate):
        return f"{t('desktop.error.certificate')}\n{error}"
    if isinstance(error, IncompatibleServer) or error.code == "unknown_type":
        return t("desktop.error.incompatible_server")
    sentence = _translations(language()).get(f"error.{error.code}")
    if sentence is None or "{" in sentence:
        return str(error)
    if isinstance(error, Refused) and error.reason:
        return t("error.withReason", text=sentence, reason=error.reason)
    if isinstance(error, Refused) and error.retry_after and error.code in _WITH_WAIT:
        return t("error.withWait", text=sentence, when=_format_wait(error.retry_after))
    if isinstance(error, Refused) and (detail := _translate(error.phrases)):
        return f"{sentence}\n{detail}"
    return f"{sentence}\n{error}" if error.code in _WITH_DETAIL else sentence


def _format_wait(seconds: int) -> str:
    if seconds <= 60 * 60:
        return t("desktop.inMinutes", count=math.ceil(seconds / 60))
    return t("desktop.after", date=format_date(1000 * int(time.time() + seconds)))


def _translate(phrases: Sequence[Phrase]) -> str:
    """What the server said about a file. It is empty if a later server used a phrase that is unknown here."""
    try:
        return "".join(map(_sentence, phrases)).strip()
    except KeyError:
        return ""


def _sentence(phrase: Phrase) -> str:
    if phrase.key == "place":
        places = (t(f"place.{name}", number=number) for name, number in phrase.values.items())
        return t("place.all", places=t("place.between").join(places))
    text = t(f"phrase.{phrase.key}", **{name: _shown(name, value) for name, value in phrase.values.items()})
    return f"{text} " if language() == "en" else text


def _shown(name: str, value: int | str) -> str:
    if isinstance(value, str):
        return t(f"word.{value}") if name in _WORDS and has_translation(f"word.{value}") else value
    if name != "bytes":
        return f"{value:,}"
    return t("unit.bytes", count=f"{value:,}") if value % _MEGABYTE else f"{value // _MEGABYTE} MB"


def format_date(at: int) -> str:
    return QLocale().toString(QDateTime.fromMSecsSinceEpoch(at), QLocale.FormatType.ShortFormat)
