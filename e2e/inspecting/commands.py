"""Runs fleethub against a hub."""

import json

import yaml

from e2e.harness.programs import FLEETHUB, attempt, output_of


def fleethub(hub, *arguments):
    return attempt(hub.kubeconfig, *FLEETHUB, *arguments)


def data(hub, *arguments):
    return json.loads(output_of(hub.kubeconfig, *FLEETHUB, *arguments, "-o", "json"))


def saved(path, *objects):
    path.write_text(yaml.safe_dump_all(objects))
    return str(path)
