#!/usr/bin/python3
"""Makes the guides' pictures in docs/images from the samples. It drives the viewer as the tests here do.

usage: tests/viewer/make_figures.py build/bin/retrotex
"""
import contextlib
import io
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Iterator

from driving import Page, Server
from PIL import Image, ImageDraw, ImageFont
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

ROOT = Path(__file__).resolve().parents[2]
sys.path.append(str(ROOT / "tests"))

from cli.makers import key, write  # noqa: E402

GAP = 12
CAPTION_HEIGHT = 26
ANIMATION_SECONDS = 1
# The home folder here is a temporary one, whose name would only distract.
SHORTEN_HOME = """const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
while (texts.nextNode()) texts.currentNode.data = texts.currentNode.data.replaceAll(arguments[0], "~");
for (const field of document.querySelectorAll("input")) field.value = field.value.replace(arguments[0], "~");"""


def retrotex(*words: object) -> None:
    subprocess.run([PROGRAM, *map(str, words)], check=True, capture_output=True)


def save(picture: Image.Image, name: str) -> None:
    picture.save(ROOT / "docs/images" / name, optimize=True)


def row_of(pictures: list[tuple[str, Image.Image]]) -> Image.Image:
    font = ImageFont.truetype("DejaVuSans.ttf", 13)
    widths = [max(picture.width, round(font.getlength(caption))) + GAP for caption, picture in pictures]
    height = max(picture.height for _, picture in pictures)
    row = Image.new("RGB", (GAP + sum(widths), GAP + height + CAPTION_HEIGHT), "white")
    for number, (caption, picture) in enumerate(pictures):
        left = GAP + sum(widths[:number])
        row.paste(picture, (left, GAP + height - picture.height))
        ImageDraw.Draw(row).text((left, GAP + height + 5), caption, "black", font)
    return row


def draw_mips() -> None:
    retrotex("convert", ROOT / "samples/bricks.tpc", "-o", "mips", "--split")
    levels = [Image.open(path) for path in sorted(Path("mips").glob("*.png"))]
    save(row_of([(f"{level.width}x{level.height}", level) for level in levels]), "mips.png")


def draw_3df_formats() -> None:
    pictures = []
    for options in "rgb565", "p8", "yiq", "rgb332", "rgb332 --dither diffusion":
        retrotex("convert", "pictures/bricks.png", "-o", "bricks.3df", "--force", "--format", *options.split())
        retrotex("convert", "bricks.3df", "-o", "bricks.png", "--force")
        pictures.append((options, Image.open("bricks.png").crop((0, 0, 80, 80)).resize((160, 160), Image.NEAREST)))
    save(row_of(pictures), "3df-formats.png")


@contextlib.contextmanager
def viewer(driver: webdriver.Chrome, name: str, *words: str) -> Iterator[Page]:
    """Opens the viewer, and photographs the page as the caller leaves it."""
    environment = {"HOME": os.getcwd(), "RETROTEX_CACHE": "cache"}
    with subprocess.Popen([PROGRAM, "view", *words, "--no-browser"], stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            assert process.stdout
            page = Page(driver, Server(process, process.stdout.readline().strip(), Path()))
            driver.get(page.server.url)
            page.resize(1180, 700)
            page.wait_for(".tile")
            yield page
            page.expect("#activity", [""])
            time.sleep(ANIMATION_SECONDS)
            page.script(SHORTEN_HOME, os.getcwd())
            save(Image.open(io.BytesIO(driver.get_screenshot_as_png())).convert("RGB").quantize(dither=Image.NONE), name)
        finally:
            process.terminate()


def photograph_the_viewer(driver: webdriver.Chrome) -> None:
    retrotex("convert", "pictures", "-o", "swkotor/TexturePacks/swpc_tex_tpa.erf", "--game", "kotor")
    key("swkotor/chitin.key", {})
    with viewer(driver, "kotor-export.png", "swkotor", "--game", "kotor") as page:
        page.click("#convert-selection")
        page.wait_for("#measures dd")

    retrotex("convert", "pictures", "-o", "Override", "--to", "tga", "--exclude", "marble")
    retrotex("convert", "pictures/bricks.png", "Override/bricks.tpc", "--max-size", 64)
    shutil.copy(ROOT / "samples/marble.dds", "Override")
    write("Override/planks.txi.txt", "decal 1\n")
    with viewer(driver, "kotor-health.png", "Override", "--game", "kotor") as page:
        page.click("#check")
        page.wait_for("#fix", "finding")

    retrotex("convert", "pictures", "-o", "art", "--to", "png", "--exclude", "sky")
    with viewer(driver, "nwn-build.png", "art", "--game", "nwnee") as page:
        page.click("#convert-selection")
        page.type("#output-field input", "mymod.hak")
        page.wait_for("#measures dd")


def main() -> None:
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in ["--headless", "--disable-background-networking"] + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    with tempfile.TemporaryDirectory(prefix="mods-") as scratch, contextlib.chdir(scratch):
        os.environ["RETROTEX_CACHE"] = "cache"
        retrotex("convert", ROOT / "samples", "-o", "pictures", "--to", "png")
        draw_mips()
        draw_3df_formats()
        with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
            photograph_the_viewer(driver)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    PROGRAM = Path(sys.argv[1]).resolve()
    main()
