"""Files as careless writers leave them: each gives the right picture, or a message that names the cause."""

from makers import encoded, erf, flat


def test_an_archive_with_a_blank_tag_is_read(run):
    erf("a.erf", {"a.tga": encoded(flat(), "tga")}, signature=b"    V1.0")
    assert [record["kind"] for record in run("info", "a.erf", "--json").records] == ["tga"]


def test_a_member_without_a_name_is_reported(run):
    erf("a.erf", {".tga": encoded(flat(), "tga"), "good.tga": encoded(flat(), "tga")})
    assert run("check", "a.erf", "--game", "nwn", "--json").codes.count("nameless-member") == 1
