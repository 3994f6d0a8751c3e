"""The dice of each set of scenes, made harder in the ways that real ones are."""

from dataclasses import replace
from enum import StrEnum

import numpy as np
from numpy.random import Generator

from training.scenery.dice import Fonts, fate, mixed, random_dice, with_pips
from vision.kinds import Shape
from vision.render.cube import Cube
from vision.render.dice import Die
from vision.render.lettering import Lettering
from vision.render.looks import Look, linear_bgr, paint


class Style(StrEnum):
    ANY = "any"
    SHOWY = "showy"  # dark, glossy, ornate or finely lettered
    PIPS = "pips"
    ENGRAVED = "engraved"  # pearl, metal and enamel, with deeply cut numerals


def _dark(rng: Generator, look: Look, inks: list[str]) -> Look:
    body = paint(rng, "black") * rng.uniform(0.3, 1.3)
    ink = paint(rng, str(rng.choice(inks))) * rng.uniform(0.3, 1)
    plain = replace(look, pattern="plain", vein_colour=None, metallic=False, ace_ink=None, inset=0)
    return replace(plain, colour="black", body=body, ink=np.maximum(ink, body), clarity=0)


def _cube(rng: Generator, cube: Cube) -> Cube:
    look = replace(cube.look, gloss=rng.uniform(0.5, 1), emblem=False)
    if rng.random() < 0.4:
        look = _dark(rng, look, ["red", "red", "red", "white"])
    if cube.value == 1:  # its round top is easily taken for a token
        look = replace(look, sphere=rng.uniform(0.66, 0.74), bevel=rng.uniform(0.06, 0.15))
    return replace(cube, look=look)


def _ornate(rng: Generator, lettering: Lettering, shape: Shape) -> Lettering:
    if shape in (Shape.D8, Shape.D10) and rng.random() < 0.25:
        height, ring = rng.uniform(0.6, 0.85), rng.uniform(0.28, 0.5)
        rise = ring + height / 2 + rng.uniform(0, 0.3)
        return replace(lettering, height=height, rise=rise, ring=ring, rosette=True, filigree=0)
    height = rng.uniform(0.85, 1.45)
    return replace(
        lettering,
        height=height,
        weight=rng.uniform(-0.012, 0.02),
        rise=rng.normal(0, 0.1),
        ring=0,
        rosette=False,
        filigree=height * rng.uniform(0, 0.7) + 0.01,
        scrollwork=str(rng.choice(["leaves", "runes"])),
        ornament_shade=rng.uniform(0.6, 1),
    )


def _showy(rng: Generator, die: Die) -> Die:
    if isinstance(die, Cube):
        return _cube(rng, die)
    look, lettering = die.look, die.lettering
    if rng.random() < 0.4:
        look = _dark(rng, look, ["white"] * 5 + ["yellow", "blue", "red"])
    if die.shape in (Shape.D8, Shape.D10):  # tumbled until their edges are round
        look = replace(look, bevel=rng.uniform(0.04, 0.13), sphere=rng.uniform(0.87, 0.98))
    if die.shape is Shape.D4:
        lettering = replace(lettering, height=rng.uniform(0.55, 1.15), huddle=rng.normal(0, 0.15))
    elif not die.fate and rng.random() < 0.35:
        lettering = _ornate(rng, lettering, die.shape)
    elif not (die.fate or lettering.rosette):
        lettering = replace(lettering, height=max(lettering.height * rng.uniform(0.65, 1), 0.65))
    return replace(die, look=look, lettering=lettering)


def _material(rng: Generator, look: Look, lettering: Lettering) -> tuple[Look, Lettering]:
    hue, depth = (rng.uniform(28, 50), rng.uniform(0.4, 0.8)) if rng.random() < 0.7 else (0, 0)
    metal, lot = linear_bgr(hue, depth, rng.uniform(0.6, 0.95)), rng.random()
    if lot < 0.12:  # enamel between raised edges and numerals of metal
        pattern, body = str(rng.choice(["plain", "speckled"])), look.body * rng.uniform(0.3, 1)
        look = replace(look, body=body, vein=body * 0.4, pattern=pattern, ink=metal, clarity=0)
        border = 0.0, rng.uniform(0.1, 0.3)
        look = replace(look, metallic=True, outline=rng.uniform(0.3, 0.9), bevel=0.02, sphere=0.98)
        return look, replace(lettering, border=border, height=lettering.height * 0.85)
    if lot < 0.22:  # solid metal
        body = metal * rng.choice([0.12, 0.7, 1])
        ink = look.ink if rng.random() < 0.5 else body * rng.uniform(0.03, 0.4)
        look = replace(look, body=body, ink=ink, pattern="plain", metallic=True, clarity=0)
    elif lot < 0.55:  # gold or silver on a swirl, from which it may differ chiefly in hue
        grey = np.full(3, rng.uniform(0.2, 0.7), np.float32)
        vein = grey if rng.random() < 0.35 else look.vein
        ground = grey * 0.5 if rng.random() < 0.15 else look.body
        pattern = str(rng.choice(["marbled", "two-tone"]))
        look = replace(look, body=ground, vein=vein, pattern=pattern, ink=metal, metallic=False)
    return look, lettering


def _engraved(rng: Generator, die: Die) -> Die:
    if isinstance(die, Cube):
        return die
    lettering = replace(
        die.lettering,
        waist=rng.normal(0.02, 0.07),
        swell=rng.normal(0, 0.012),
        weight=rng.uniform(0.03, 0.06) if rng.random() < 0.15 else die.lettering.weight,
        height=die.lettering.height * rng.uniform(0.75, 1.05),
    )
    if rng.random() < 0.6:
        lettering = replace(lettering, ring=0, filigree=0, rosette=False, rise=lettering.rise / 3)
    look = replace(
        die.look,
        pip_depth=rng.uniform(0.35, 0.9),
        chisel=rng.normal(0, 0.9),
        outline=max(rng.uniform(-0.6, 0.7), 0),
    )
    look, lettering = _material(rng, look, lettering)
    return replace(die, look=look, lettering=lettering)


def handful_in(style: Style, rng: Generator, count: int, fonts: Fonts) -> list[Die]:
    if style is Style.PIPS:
        dice = with_pips(rng, count, fonts)
        return [_showy(rng, die) for die in dice] if rng.random() < 0.12 else dice
    if style is Style.ENGRAVED:
        maker = fate if rng.random() < 0.08 else mixed
        return [_engraved(rng, die) for die in maker(rng, count, fonts)]
    dice = random_dice(rng, count, fonts)
    return [_showy(rng, die) for die in dice] if style is Style.SHOWY else dice
