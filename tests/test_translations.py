import ast
import re
from pathlib import Path

import pytest

from scripts.update_translations import JAPANESE, KANA, ONLY_FOR_ADULTS, messages_in_source, read
from tests.kana import kanji_in

WEBAPP = Path(__file__).parents[1] / "webapp"


def fields(text):
    return set(re.findall(r"%\(\w+\)s|\{\w+\}|%", text))


def translation_of(message):
    return message.string[0] if message.pluralizable else message.string


@pytest.mark.parametrize(("path", "ignored"), [(JAPANESE, ()), (KANA, ONLY_FOR_ADULTS)], ids=["ja", "ja-Hira"])
def test_every_message_is_translated_with_the_same_fields(path, ignored):
    catalog, source = read(path), messages_in_source(ignored)
    assert len(catalog) == len(source) > 200, "run scripts/update_translations.py"
    for message in filter(lambda message: message.id, source):
        found = catalog.get(message.id, message.context)
        assert found and not found.fuzzy, message.id
        english, translated = message.id[1] if message.pluralizable else message.id, translation_of(found)
        assert translated, english
        assert fields(translated) == fields(english), english


def test_kana_has_no_kanji_and_no_phrase_too_long_for_a_phone():
    translations = [translation_of(message) for message in read(KANA) if message.id]
    assert [text for text in translations if kanji_in(text) or re.search("[ぁ-ヿ]{15}", text)] == []


def test_every_file_that_is_listed_as_only_for_adults_exists():
    assert [files for files in ONLY_FOR_ADULTS if not list(WEBAPP.glob(files))] == []


def test_scripts_and_styles_bring_no_kanji_of_their_own():
    files = [path for ending in ("js", "css", "svg") for path in WEBAPP.rglob(f"*.{ending}")]
    assert [path for path in files if kanji_in(path.read_text())] == []


def test_no_message_is_written_where_the_extractor_misses_it():
    """It misses some calls inside f-strings."""
    known = {message.id for message in messages_in_source()}
    trees = [ast.parse(path.read_text()) for path in WEBAPP.rglob("*.py")]
    calls = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call)]
    messages = [call.args[0] for call in calls if getattr(call.func, "id", None) == "_"]

    assert {message.value for message in messages if isinstance(message, ast.Constant)} - known == set()
