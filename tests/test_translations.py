import ast
import re
from pathlib import Path

from scripts.update_translations import japanese, messages_in_source


def fields(text):
    return set(re.findall(r"%\(\w+\)s|\{\w+\}|%", text))


def test_every_message_is_translated_with_the_same_fields():
    catalog, source = japanese(), messages_in_source()
    assert len(catalog) == len(source) > 200, "run scripts/update_translations.py"
    for message in filter(lambda message: message.id, source):
        found = catalog.get(message.id, message.context)
        assert found and not found.fuzzy, message.id
        english, translated = (message.id[1], found.string[0]) if message.pluralizable else (message.id, found.string)
        assert translated, english
        assert fields(translated) == fields(english), english


def test_no_message_is_written_where_the_extractor_misses_it():
    """It misses some calls inside f-strings."""
    known = {message.id for message in messages_in_source()}
    trees = [ast.parse(path.read_text()) for path in (Path(__file__).parents[1] / "webapp").rglob("*.py")]
    calls = [node for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Call)]
    messages = [call.args[0] for call in calls if getattr(call.func, "id", None) == "_"]

    assert {message.value for message in messages if isinstance(message, ast.Constant)} - known == set()
