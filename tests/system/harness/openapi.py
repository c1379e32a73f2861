"""Reading the service's description of itself."""

import functools
import operator


class Description:
    def __init__(self, document):
        self.document = document
        self.routes = {path: item["get"] for path, item in document["paths"].items()}

    def resolve(self, node):
        if "$ref" not in node:
            return node
        return functools.reduce(operator.getitem, node["$ref"].split("/")[1:], self.document)

    def parameters(self, route):
        """The schema of each query parameter."""
        listed = map(self.resolve, self.routes[route].get("parameters", []))
        return {entry["name"]: self.resolve(entry["schema"]) for entry in listed if entry["in"] == "query"}
