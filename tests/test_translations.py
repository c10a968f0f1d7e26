import re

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
