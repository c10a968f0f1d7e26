"""Saves the work that every test's new app and database would otherwise repeat. No test sees another's data by it."""

import gc

from jinja2 import BytecodeCache
from werkzeug.routing import Rule


class CompiledTemplates(BytecodeCache):
    """Keeps Jinja's compiled templates in memory, for any app to use."""

    def __init__(self):
        self._code = {}

    def load_bytecode(self, bucket):
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket):
        self._code[bucket.key, bucket.checksum] = bucket.code


class CompiledStatements(dict):
    """Keeps SQLAlchemy's compiled statements for any engine of the same kind. Its own keys start with one engine's."""

    def get(self, key, default=None):
        return super().get(_for_any_engine(key), default)

    def __setitem__(self, key, statement):
        super().__setitem__(_for_any_engine(key), statement)


def _for_any_engine(key):
    dialect, *statement = key
    return dialect.name, *statement


def share_url_builders(monkeypatch):
    """Werkzeug compiles two functions for each route, which is most of the time that a new app takes."""
    compile_builder, builders = Rule._compile_builder, {}

    def shared_builder(rule, append_unknown=True):
        key = (rule.rule, repr(rule.defaults), append_unknown)
        if key not in builders:
            builders[key] = compile_builder(rule, append_unknown)
        return builders[key]

    monkeypatch.setattr(Rule, "_compile_builder", shared_builder)


def collect_garbage_seldom():
    """Each parsed page is thousands of objects, and Python would search all that is imported after every few."""
    gc.freeze()
    gc.set_threshold(50_000)
