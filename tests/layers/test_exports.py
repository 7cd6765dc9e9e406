"""A shared library exports only what is marked, so whatever a public header declares without a body must be."""

import re
from pathlib import Path

HEADERS = Path(__file__).resolve().parents[2] / "include/retrotex"
WITHOUT_A_BODY = r"[^\s/#}][^;{}=]*?\([^;]*?\)( const)?( &&?)?( noexcept)?;$"


def unexported(header):
    code = re.sub(r"^#.*|\s*//.*", "", header, flags=re.MULTILINE)
    names = []
    for head, body in re.findall(r"^(?:class|struct) ([^;{]*)\{\n(.*?)^};", code, re.MULTILINE | re.DOTALL):
        members = re.sub(r"\{[^{}]*\}", "{};", body)
        if "RETROTEX_API" not in head and re.search("^  " + WITHOUT_A_BODY, members, re.MULTILINE):
            names.append(head.split()[0])
    functions = re.sub(r"\{[^{}]*\}", "{};", re.sub(r"= \{[^{}]*\}", "= 0", code))
    for declaration in re.finditer("^(?!using|template|static_assert)" + WITHOUT_A_BODY, functions, re.MULTILINE):
        if "RETROTEX_API" not in declaration[0]:
            names.append(re.search(r"(\S+)\(", declaration[0])[1])
    return names


def test_every_public_declaration_is_exported():
    found = {path.name: unexported(path.read_text()) for path in HEADERS.glob("*.hpp")}
    assert found and {name: missing for name, missing in found.items() if missing} == {}


def test_a_missing_mark_is_found():
    header = """
struct Plain {
  int sum() const { return std::max(1, 2); }
  int count = std::max(1, 2);
};
class Marked;
class RETROTEX_API Marked {
  void run();
};
struct Unmarked {
  std::string text() const;  ///< A comment.
};
RETROTEX_API int marked(int number);
inline int with_a_body() { return marked(1); }
std::vector<int> unmarked(const Options& options = {},
                          int number = 1);
"""
    assert unexported(header) == ["Unmarked", "unmarked"]
