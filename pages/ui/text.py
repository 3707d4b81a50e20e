"""The words on the pages, read from pages/text/<language>/.

In `<slug>.md`, each `## key` heading starts a passage, and the list under `## labels` holds the
page's short strings as `- key: text`. `labels.toml` holds the strings that pages share.
`<<name>>` or `<<name:.3f>>` stands for a value from the run: LaTeX has no use for that syntax.
Formats are Python's, and `.4s` gives four significant digits with no exponent. None prints −0.
`p` puts a negative number in parentheses. A list is parted by commas, or with `sum` is added up.
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ensemble_core.digits import significant

FOLDER = Path(__file__).parents[1] / "text"
LANGUAGES = {"ja": "日本語", "en": "English"}
PLACEHOLDER = re.compile(r"<<(\w+)(?::([^<>]*))?>>")


class Option(NamedTuple):
    mark: str  # the id in its brackets
    label: str
    explanation: str


class Text:
    """One page's words in one language. A later file's keys replace an earlier one's."""

    def __init__(self, language: str, *slugs: str) -> None:
        self.language = language
        self.passages = dict(read(FOLDER / language / "labels.toml"))
        for slug in slugs:
            self.passages |= page_passages(language, slug)

    def __call__(self, key: str, /, **values: Any) -> str:
        return PLACEHOLDER.sub(lambda m: formatted(values[m[1]], m[2] or ""), self.passages[key])

    def __contains__(self, key: str) -> bool:
        return key in self.passages

    def group(self, prefix: str) -> dict[str, str]:
        """The passages `<prefix>.<name>`, by name."""
        start = f"{prefix}."
        return {k.removeprefix(start): v for k, v in self.passages.items() if k.startswith(start)}

    def question(self, key: str, /, **values: Any) -> tuple[str, list[Option]]:
        """A passage followed by `- [mark] option` lines, each with any explanation below it."""
        prompt, *parts = re.split(r"^- \[([^\]]*)\] (.*)$", self(key, **values), flags=re.M)
        triples = zip(parts[::3], parts[1::3], parts[2::3], strict=True)
        return prompt.strip(), [Option(*(part.strip() for part in triple)) for triple in triples]


def formatted(value: Any, spec: str) -> str:
    if isinstance(value, list | tuple) or bool(getattr(value, "shape", ())):
        parts = [formatted(each, spec.removesuffix("sum")) for each in value]
        return " + ".join(parts).replace("+ -", "- ") if spec.endswith("sum") else ", ".join(parts)
    if spec.endswith("p"):
        return re.sub("^-.*", r"(\g<0>)", formatted(value, spec[:-1]))
    if isinstance(value, float) and not spec:
        return f"{round(value, 10):z.10g}"
    if digits := re.fullmatch(r"(\+?)\.(\d+)s", spec):
        return digits[1] * bool(value >= 0) + significant(value, int(digits[2]))
    return format(value, re.sub(r"^(\+?)z?(?=.*[efg%]$)", r"\1z", spec))


def markdown_table(lines: Sequence[Sequence[Any]]) -> str:
    """The first line is the header."""
    ruled = [lines[0], ["---"] * len(lines[0]), *lines[1:]] if lines else []
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in ruled)


def page_passages(language: str, slug: str) -> dict[str, str]:
    return read(FOLDER / language / f"{slug}.md")


def read(path: Path) -> dict[str, str]:
    # The time is part of the key, so that a teacher's edit shows without a restart.
    return parse(path, path.stat().st_mtime_ns)


@lru_cache(maxsize=256)
def parse(path: Path, modified: int) -> dict[str, str]:
    source = path.read_text(encoding="utf-8-sig")
    if path.suffix == ".toml":
        return dict(flattened(tomllib.loads(source)))
    head, *parts = re.split(r"^## +(\S+) *$", source, flags=re.M)
    passages = {key: body.strip() for key, body in zip(parts[::2], parts[1::2], strict=True)}
    labels = re.findall(r"^- (\S+): +(.*)$", passages.pop("labels", ""), flags=re.M)
    return {"title": head.strip().removeprefix("# ")} | passages | dict(labels)


def flattened(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value
