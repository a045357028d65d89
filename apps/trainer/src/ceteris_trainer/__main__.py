"""Reads a request from each line of standard input, and writes a reply to each, as JSON."""

import argparse
import json
import sys
from collections.abc import Iterable, Mapping
from contextlib import redirect_stdout
from pathlib import Path


def answer(arguments: argparse.Namespace, requests: list[dict[str, str]]) -> Iterable[Mapping[str, object]]:
    # Each command imports only its own extra.
    if arguments.command in ("syntax", "describe-parser"):
        from . import syntax

        if arguments.command == "syntax":
            return syntax.measure(request["text"] for request in requests)
        return ({"description": syntax.describe()} for _ in requests)

    from . import acceptability

    if arguments.command == "acceptability":
        chances = acceptability.chances(arguments.folder, [request["text"] for request in requests])
        return ({"chance": chance} for chance in chances)
    return ({"description": acceptability.fetch(request["model"], arguments.folder)} for request in requests)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m ceteris_trainer", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("syntax", help="parse each {text}")
    commands.add_parser("describe-parser", help="name the parser and its version")
    commands.add_parser("acceptability", help="score each {text}, a sentence").add_argument("folder", type=Path)
    commands.add_parser("fetch-classifier", help="save a {model} in the folder").add_argument("folder", type=Path)
    arguments = parser.parse_args()

    replies = sys.stdout
    try:
        # Whatever a library prints must not pass for a reply.
        with redirect_stdout(sys.stderr):
            for reply in answer(arguments, [json.loads(line) for line in sys.stdin]):
                print(json.dumps(reply), file=replies)
    except Exception as error:
        # Ceteris shows the last line, and some libraries' messages run over several.
        sys.exit(f"{type(error).__name__}: {' '.join(str(error).split())}")


if __name__ == "__main__":
    main()
