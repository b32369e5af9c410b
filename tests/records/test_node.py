"""`Node` has a constructor of its own, which must agree with its fields."""

import inspect
import pickle
from dataclasses import FrozenInstanceError, asdict, fields

import pytest

from wuzi.records import Node

DEFAULTS = {field.name: field.default for field in fields(Node)}


def test_the_constructor_takes_every_field_with_its_default():
    assert {name: each.default for name, each in inspect.signature(Node).parameters.items()} == DEFAULTS


@pytest.mark.parametrize("name", DEFAULTS)
def test_each_field_is_kept_even_if_it_is_false_and_cannot_be_changed(name):
    node = Node(**{name: 0})
    assert asdict(node) == DEFAULTS | {name: 0}
    assert pickle.loads(pickle.dumps(node)) == node != Node()
    with pytest.raises(FrozenInstanceError):
        setattr(Node(), name, 0)
