"""Small seeded edits to a JSON document, such as a slip of the hand or a vandal would make."""

import json

_NUMBERS = (-1, 0, 1, 2, 3, 7, 99, 1000, 10**6, 10**14, -(10**14), 0.5)
_ODDITIES = (None, True, "", "nonsense", [], {}, [[]], 10**30)


def mutated(document, rng, under=lambda document: document):
    """A copy with one value changed, moved, repeated or removed, somewhere `under` its root."""
    document = json.loads(json.dumps(document))
    places = list(_places(under(document)))
    parent, key = rng.choice(places)
    value, roll = parent[key], rng.random()
    if roll < 0.15:
        del parent[key]
    elif roll < 0.25 and isinstance(parent, list):
        parent.insert(rng.randrange(len(parent)), value)
    elif roll < 0.35:
        parent[key] = rng.choice(_ODDITIES)
    elif type(value) is int:
        parent[key] = rng.choice((*_NUMBERS, value - 1, value + 1))
    elif type(value) is bool:
        parent[key] = not value
    else:
        # What stands in a like place elsewhere is the likeliest to get past the form.
        alike = [p[k] for p, k in places if type(p[k]) is type(value) and _same_place(k, key)]
        parent[key] = json.loads(json.dumps(rng.choice(alike)))
    return document


def _places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from _places(value[key])


def _same_place(key, other):
    return key == other or type(key) is type(other) is int
