"""usage: pillow_peer.py ACTION FOLDER OTHER_FOLDER

Does to each file what a Pillow user would. OTHER_FOLDER takes the outputs, or holds the files to compare with.
"""

import os
import sys
from collections.abc import Callable

from PIL import Image, ImageChops


def resize(picture: Image.Image, stem: str) -> None:
    side = picture.width * 3 // 4
    picture.resize((side, side), Image.Resampling.LANCZOS).save(f"{stem}.tga")


def compare(picture: Image.Image, stem: str) -> object:
    return ImageChops.difference(picture.convert("RGB"), Image.open(f"{stem}.tga")).histogram()


ACTIONS: dict[str, Callable[[Image.Image, str], object]] = {
    "png": lambda picture, stem: picture.save(f"{stem}.png"),
    "tga": lambda picture, stem: picture.save(f"{stem}.tga"),
    "dds": lambda picture, stem: picture.save(f"{stem}.dds"),
    "grey": lambda picture, stem: picture.convert("L").save(f"{stem}.tga"),
    "resize": resize,
    "info": lambda picture, stem: print(stem, picture.format, picture.mode, picture.size),
    "compare": compare,
}

if __name__ == "__main__":
    action, folder, other_folder = sys.argv[1:]
    for name in os.listdir(folder):
        ACTIONS[action](Image.open(f"{folder}/{name}"), f"{other_folder}/{os.path.splitext(name)[0]}")
