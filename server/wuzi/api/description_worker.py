"""A process that gives its runner the API's description, in OpenAPI."""

import gc
import json

from wuzi.runners.channel import Channel, lower_priority


def main() -> None:
    gc.disable()
    lower_priority()
    channel = Channel()
    from wuzi.api.app import with_routes  # only now, so that the channel notices if the server ends meanwhile

    channel.answer(json.dumps(with_routes().openapi(), ensure_ascii=False, separators=(",", ":")).encode())


if __name__ == "__main__":
    main()
