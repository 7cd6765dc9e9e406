"""Small game installs."""

from pathlib import Path

from cli.makers import erf, key, write


def kotor_install(folder, members):
    """Gives the path of its texture pack, which holds the members."""
    key(f"{folder}/chitin.key", {})
    write(f"{folder}/swkotor.exe", b"")
    Path(folder, "Override").mkdir()
    pack = Path(folder, "TexturePacks/swpc_tex_tpa.erf")
    erf(pack, members)
    return pack
