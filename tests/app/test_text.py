import re

import pytest

from pages.ui.text import FOLDER, LANGUAGES, PLACEHOLDER, read

FILES = sorted(
    {
        path.relative_to(FOLDER / lang).as_posix()
        for lang in LANGUAGES
        for path in (FOLDER / lang).rglob("*.*")
    }
)


def shape(passage):
    """What must not differ between languages: placeholders, and the marks of options."""
    marks = re.findall(r"^- \[([^\]]*)\] ", passage, flags=re.M)
    return {name for name, _ in PLACEHOLDER.findall(passage)}, marks


@pytest.mark.parametrize("name", FILES)
def test_both_languages_have_the_same_keys_and_placeholders(name):
    japanese, english = (read(FOLDER / language / name) for language in LANGUAGES)
    assert {k: shape(v) for k, v in japanese.items()} == {k: shape(v) for k, v in english.items()}
    assert all(japanese.values()) and all(english.values())


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", FILES)
def test_no_passage_holds_markdown_that_renders_wrongly(name, language):
    for key, passage in read(FOLDER / language / name).items():
        prose = re.sub(r"```.*?```|`.*?`|\$\$.*?\$\$|\$.*?\$", "X", passage, flags=re.S)
        assert "~" not in prose, f"{key}: two tildes strike text through"
        # Bold that has punctuation just inside it, and a letter just outside, stays as asterisks.
        for bold in re.finditer(r"\*\*(.+?)\*\*", PLACEHOLDER.sub("0", prose)):
            line = f" {bold.string} "
            edges = (line[bold.start()], bold[1][0]), (line[bold.end() + 1], bold[1][-1])
            assert not any(out.isalnum() and not inside.isalnum() for out, inside in edges), key


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", FILES)
def test_every_option_has_an_explanation(name, language):
    for key, passage in read(FOLDER / language / name).items():
        assert not re.search(r"^- \[[^\]]*\] .*(\n- \[|\Z)", passage, flags=re.M), key
