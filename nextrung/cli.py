"""The `nextrung` command, which `manage.py` also runs."""

import gc
import io
import os
import sys
from contextlib import suppress

COMMANDS = {
    "serve": "run the web server, the worker and the scheduler",
    "import": "read a catalogue, profiles, people or levels from a file",
    "export": "write them to a file",
    "erase": "erase a person for good",
    "reset_sign_in": "let someone in who lost their phone",
    "token": "print an API token with a person's rights",
    "plan": "compute the learning path of one person or of everyone",
    "rank": "rank the catalogue for a person",
    "suggest": "propose marks for unmarked learning objects",
    "tree": "turn a list of competences into a tree",
    "simulate": "run the class formation experiment",
    "backup": "write all data to one file",
    "restore": "fill this installation from a backup",
    "admin_link": "print the link that creates the first administrator",
    "fetch_models": "download the language models now, not on first use",
}

# These store nothing, or must see the database as it is.
WITHOUT_PREPARATION = {
    "backup",
    "restore",
    "tree",
    "simulate",
    "fetch_models",
    "help",
    "check",
    "makemigrations",
    "migrate",
    "showmigrations",
    "sqlmigrate",
}


def main() -> None:
    arguments = sys.argv[1:]
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    if not arguments or arguments in (["-h"], ["--help"], ["help"]):
        print(_usage(), file=sys.stdout if arguments else sys.stderr)
        sys.exit(0 if arguments else 2)
    if arguments == ["--version"]:
        from importlib.metadata import version

        print(version("nextrung"))
        return
    os.environ["DJANGO_SETTINGS_MODULE"] = "nextrung.settings"
    # The settings need to know before the command's own parser has run.
    if arguments[0] == "serve" and "--demo" in arguments:
        os.environ["NEXTRUNG_DEMO"] = "true"
    try:
        _run(arguments)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader left early, as `head` does.
        with suppress(BrokenPipeError):
            sys.stdout.close()


def _run(arguments: list[str]) -> None:
    # Starting makes many objects that last and little garbage, so collecting it only costs time.
    gc.disable()
    import django
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line, get_commands
    from django.db import OperationalError

    from core.errors import Refused
    from nextrung.installation import prepare

    command = arguments[0]
    try:
        django.setup()
        gc.freeze()
        gc.enable()
        if command != "help" and command not in get_commands():
            print(f"There is no command “{command}”.\n\n{_usage()}", file=sys.stderr)
            sys.exit(2)
        # A bare `migrate` is an upgrade, and gets its backup and its lock.
        if (command not in WITHOUT_PREPARATION or arguments == ["migrate"]) and not {"-h", "--help"} & set(
            arguments
        ):
            prepare()
        execute_from_command_line(["nextrung", *arguments])
    except (ImproperlyConfigured, Refused) as problem:
        sys.exit(str(problem))
    except OperationalError as problem:
        sys.exit(f"The database could not be used: {problem}")


def _usage() -> str:
    commands = "\n".join(f"  {name:<14}{purpose}" for name, purpose in COMMANDS.items())
    return (
        "usage: nextrung COMMAND [options]\n\n"
        f"{commands}\n\n"
        "`nextrung COMMAND --help` lists a command's options.\n"
        "Django's own commands, such as changepassword and shell, work too."
    )
