"""The XML parts of an Office file, read as streams so that pictures and markup cost no memory."""

import posixpath
from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

MAX_PART_BYTES = 200_000_000
COMPOUND_FILE = bytes.fromhex("d0cf11e0")
"""Both a locked file and one in the formats of Office 97 start like this."""
WHITE, BLACK = "FFFFFF", "000000"
SWITCHED_OFF = (None, "0", "false", "off")


class Package:
    """A file's parts. Namespaces are stripped, so Strict and Transitional files read alike."""

    def __init__(self, archive: ZipFile, most_bytes: int | None = None) -> None:
        self.archive, self._most_bytes = archive, most_bytes or MAX_PART_BYTES
        self.main = dict(self.links_of("").values())["officeDocument"]
        self.links = self.links_of(self.main)

    def links_of(self, part: str) -> dict[str | None, tuple[str, str]]:
        """The kind and the name of each part that this one refers to, by their ids."""
        folder, name = posixpath.split(part)
        links = posixpath.join(folder, "_rels", f"{name}.rels")
        if links not in self.archive.namelist():
            return {}
        return {
            link.get("Id", link.get("Target")): (
                posixpath.basename(link.attrib["Type"]),
                posixpath.normpath(posixpath.join("/", folder, link.attrib["Target"])).lstrip("/"),
            )
            for link in self.elements(links, "Relationship")
        }

    def related(self, kind: str, *tags: str) -> Iterator[Element]:
        """The elements with these tags in every part of one kind, such as `header`."""
        for its_kind, part in self.links.values():
            if its_kind == kind:
                yield from self.elements(part, *tags)

    def linked(self, id: str | None, *tags: str) -> Iterator[Element]:
        """The elements with these tags in the part with this id, if there is one."""
        return self.elements(self.links[id][1], *tags) if id in self.links else iter(())

    def elements(self, part: str, *tags: str) -> Iterator[Element]:
        """Yield the outermost elements with these tags, dropping each afterwards to save memory."""
        if (size := self.archive.getinfo(part).file_size) > self._most_bytes:
            raise ValueError(
                f"its text and markup take {size:,} bytes and the limit is {self._most_bytes:,}; "
                "split it"
            )
        ancestors: list[Element] = []
        wanted: Element | None = None
        with self.archive.open(part) as stream:
            for event, element in iterparse(stream, ("start", "end")):
                if event == "start":
                    element.tag = _local(element.tag)
                    element.attrib = {_local(key): value for key, value in element.items()}
                    ancestors.append(element)
                    if wanted is None and element.tag in tags:
                        wanted = element
                    continue
                ancestors.pop()
                if wanted is not None and element is wanted:
                    yield element
                    wanted = None
                if wanted is None and ancestors:
                    ancestors[-1].remove(element)


def _local(name: str) -> str:
    return name.rpartition("}")[2]


def value_of(element: Element, path: str) -> str | None:
    """A property's value. One that is present without a value is switched on."""
    found = element.find(path)
    return None if found is None else found.get("val", "1")


def is_on(element: Element, path: str) -> bool:
    return value_of(element, path) not in SWITCHED_OFF
