"""Print, as JSON, the functions and types that a folder of Doxygen's XML holds as documented."""

import json
import sys
from pathlib import Path
from xml.etree import ElementTree

KINDS = {"function", "class", "struct", "union", "enum"}


def is_documented(element: ElementTree.Element) -> bool:
    """Return whether a definition has a brief or a detailed description."""
    parts = [*element.findall("briefdescription"), *element.findall("detaileddescription")]
    return any("".join(part.itertext()).strip() for part in parts)


def describe(element: ElementTree.Element, location: dict[str, str]) -> dict[str, object]:
    """Return a definition's name, and the places where its comment may stand."""
    name = element.findtext("name") or element.findtext("compoundname") or ""
    places = [
        (location[file], int(location[line]))
        for file, line in [("declfile", "declline"), ("file", "line"), ("bodyfile", "bodystart")]
        if file in location and line in location
    ]
    return {
        "path": places[0][0],
        "line": places[0][1],
        "name": name.split("<")[0].split("::")[-1].strip(),
        "alsoAt": {"path": places[-1][0], "line": places[-1][1]},
    }


def main(folder: str) -> None:
    """Print each documented definition once, though Doxygen lists it under every file and group."""
    found: dict[str, dict[str, object]] = {}
    for path in sorted(Path(folder).glob("*.xml")):
        for element in ElementTree.parse(path).iter():
            location = element.find("location")
            if location is not None and element.get("kind") in KINDS and is_documented(element):
                entry = describe(element, location.attrib)
                found[f"{entry['path']}:{entry['line']}"] = entry
    json.dump(list(found.values()), sys.stdout)


if __name__ == "__main__":
    main(sys.argv[1])
