"""The program in one of the pool's processes: it answers questions until its input ends."""

from wuzi.runners.channel import Channel, lower_priority


def main() -> None:
    lower_priority()
    channel = Channel()
    # Only now, because this import may compile the engine. That must not slow the server, nor outlive it.
    from wuzi.runners.engine_answers import keep_answering

    keep_answering(channel)


if __name__ == "__main__":
    main()
