"""What a saved game reads as."""

from pydantic import TypeAdapter

from wuzi.records import Record, read

_RECORD = TypeAdapter(Record)


def contents(data):
    """Every field of every game in a file, but for the wording of its notes."""
    records = [_RECORD.dump_python(record, mode="json") for record in read(data)]
    return [record | {"notes": [note["code"] for note in record["notes"]]} for record in records]
