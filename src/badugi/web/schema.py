"""The JSON Schema of all that the server and its pages tell each other.

`npm run check` prints it with `python -m badugi.web.schema`, turns it into `static/server.d.ts`,
and checks the browser code against that.
"""

import json
from typing import Any

from fastapi.routing import APIRoute
from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from badugi.web import pages
from badugi.web.vocabulary import Vocabulary


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False  # or every field would become a type of its own


def boundary_types() -> list[Any]:
    """What each route takes and answers, and the `STREAMED` types of its module.

    Those are the ones that no signature shows: frames, and lines of progress.
    """
    types: list[Any] = [Vocabulary]
    for module in pages.modules():
        types += getattr(module, "STREAMED", ())
        for route in module.router.routes:
            if isinstance(route, APIRoute):
                types += [body.field_info.annotation for body in route.dependant.body_params]
                types += [route.response_model] if route.response_model else []
    return types


def schema() -> dict[str, Any]:
    adapters = [(at, "validation", TypeAdapter(kind)) for at, kind in enumerate(boundary_types())]
    _, found = TypeAdapter.json_schemas(adapters, schema_generator=_Untitled)  # type: ignore[arg-type]
    references = [{"$ref": f"#/$defs/{name}"} for name in found["$defs"]]
    return {"title": "Anything", "anyOf": references, **found}


if __name__ == "__main__":
    print(json.dumps(schema()))
