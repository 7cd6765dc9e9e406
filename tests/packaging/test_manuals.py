"""The manual page, the completion and the library's manual agree with the code."""

import re

import pytest


@pytest.fixture(scope="module")
def options_of_verbs(run):
    verbs = re.findall(r"^  ([a-z]+)  ", run("--help").out, re.MULTILINE)
    assert {"convert", "info", "txi"} <= set(verbs)
    return {verb: re.findall(r"^  (?:-\w, )?(--[a-z-]+)", run(verb, "--help").out, re.MULTILINE) for verb in verbs}


@pytest.fixture(scope="module")
def complete(shell, root, program):
    """What bash offers for the last of these words."""
    script = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                _retrotex "$1" "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[@]}" """
    return lambda *words: shell("bash", "-c", script, root / "packaging/linux/completion.bash", program, *words).split()


def test_the_manual_page_has_each_option_under_its_command(shell, root, program, options_of_verbs):
    page = shell(root / "packaging/linux/make-manual", program).replace("\\-", "-")
    sections = dict(re.findall(r"^\.SH RETROTEX (\w+)\n(.*?)(?=^\.SH)", page, re.MULTILINE | re.DOTALL))
    entries = {verb.lower(): re.findall(r"\.TP\n\\fB(?:-\w, )?(--[a-z-]+)", text) for verb, text in sections.items()}
    assert entries == options_of_verbs


def test_completion_offers_commands_and_their_options(complete, options_of_verbs):
    assert complete("") == [*options_of_verbs, "--help", "--version"]
    assert complete("conv") == ["convert"]
    for verb, options in options_of_verbs.items():
        assert complete(verb, "--") == options


def test_completion_offers_the_choices_of_an_option(complete):
    assert complete("convert", "a.png", "--quality", "") == ["fast", "normal", "best"]
    assert complete("convert", "--format", "dxt") == ["dxt1", "dxt3", "dxt5"]
    assert complete("convert", "--game", "v") == ["voodoo", "voodoo5"]


@pytest.mark.parametrize("before", ["convert", "--like", "--force", "--mips"])
def test_completion_leaves_other_words_to_bash(complete, before):
    assert complete("convert", before, "") == []


@pytest.mark.parametrize("page", ["library.md", "c-api.md"])
def test_the_code_in_a_library_manual_is_code_that_is_built(root, page):
    sources = [*(root / "examples").glob("*.*"), *(root / "examples/c").glob("*.*")]
    sources.append(root / "tests/packaging/plugin/CMakeLists.txt")
    built = " ".join(" ".join(path.read_text().split()) for path in sources)
    blocks = re.findall(r"```\w+\n(.*?)```", (root / "docs" / page).read_text(), re.DOTALL)
    assert blocks
    for block in blocks:
        assert " ".join(block.split()) in built
