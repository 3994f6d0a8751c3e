"""Fetches the fonts of the training dice, and the photos behind them. None is shipped."""

import subprocess
from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from skimage import data

from training.scenery.props import Stock
from vision.arrays import Array
from vision.render.lettering import has_digits

# Debian's packages, less their "fonts-". The path-traced checks use other families.
_PACKAGES = """
adf-accanthis adf-baskervald adf-berenis adf-gillius adf-ikarius adf-irianis adf-libris adf-mekanus
adf-romande adf-switzera adf-tribun adf-universalis adf-verana allerta averia-serif-gwf bebas-neue
blankenburg cabin cardo century-catalogue clear-sans comfortaa comic-neue courier-prime croscore
crosextra-caladea crosextra-carlito dejavu-core dosis dustin ebgaramond eurofurence fanwood
freefont-ttf georgewilliams go goudybookletter isabella jura karla lato league-spartan leckerli-one
liberation linuxlibertine lobstertwo manrope national-park ocr-b oldstandard open-sans opendin
oxygen play prociono quicksand roadgeek roboto-slab roboto-unhinted routed-gothic sora texgyre
tiresias tuffy urw-base35 yanone-kaffeesatz yrsa-rasa
"""
_UNLIKE_DICE = ("italic", "oblique", "hairline", "thin", "symbol", "d050", "initial", "keyboard")


# Public-domain and CC0 photos that ship with scikit-image, Debian's wallpapers, and
# OpenCV's samples. None has a die.
_SAMPLES = "astronaut brick camera chelsea coffee coins grass gravel hubble_deep_field rocket text"
_WALLPAPERS = "mate-backgrounds lomiri-wallpapers-16.04 lomiri-wallpapers-20.04 ukui-wallpapers"
_ROOMS, _ROOMS_FOLDER = "opencv-doc", "usr/share/doc/opencv-doc/examples/data"


def _unpacked(package: str, folder: Path) -> Path:
    if not (folder / package).exists():
        folder.mkdir(parents=True, exist_ok=True)
        subprocess.run(["apt-get", "download", "-qq", package], cwd=folder, check=True)
        archive = next(folder.glob(f"{package}_*.deb"))
        subprocess.run(["dpkg-deb", "--extract", archive, folder / package], check=True)
    return folder / package


def _surfaces(folder: Path) -> list[Array]:
    found = [np.dstack([getattr(data, name)()] * 3)[..., :3].copy() for name in _SAMPLES.split()]
    for package in _WALLPAPERS.split():
        for file in sorted(_unpacked(package, folder).rglob("*.jpg")):
            photo = cv2.imread(str(file), cv2.IMREAD_REDUCED_COLOR_4)
            if photo is not None and not file.is_symlink():
                found.append(photo)
    rooms = sorted((_unpacked(_ROOMS, folder) / _ROOMS_FOLDER).glob("*.jpg"))
    # Those with two digits are dozens of views of one chessboard.
    return found + [np.asarray(cv2.imread(str(f))) for f in rooms if not f.stem[-2:].isdigit()]


def _cutouts(folder: Path) -> list[Array]:
    """Tux Paint's stamps are mostly photos of everyday things: coins, tools, food, chessmen."""
    found = []
    for file in sorted(_unpacked("tuxpaint-stamps-default", folder).rglob("*.png")):
        if {"alphabets", "cartoon", "math", "shapes"}.isdisjoint(file.parts):
            stamp = Image.open(file).convert("RGBA")
            stamp.thumbnail((128, 128))
            found.append(cv2.cvtColor(np.asarray(stamp), cv2.COLOR_RGBA2BGRA))
    return found


def stock_photos(folder: Path) -> Stock:
    return Stock(_surfaces(folder), _cutouts(folder))


def font_families(folder: Path) -> list[list[Path]]:
    families = []
    for name in _PACKAGES.split():
        unpacked = _unpacked(f"fonts-{name}", folder)
        files = (file for file in sorted(unpacked.rglob("*.[ot]tf")) if not file.is_symlink())
        upright = (f for f in files if not any(word in f.name.lower() for word in _UNLIKE_DICE))
        families.append([file for file in upright if has_digits(file)])
    return list(filter(None, families))
