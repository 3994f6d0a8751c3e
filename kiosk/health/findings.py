"""Judges each part of the kiosk, and names the fix. The self-test and the doctor share these."""

import shutil
from dataclasses import dataclass
from enum import StrEnum

from kiosk.faults import FaultError
from kiosk.health.state import WEAK_SUPPLY, stuck_in_words
from kiosk.signals import ButtonsState, PicoState, PowerState
from kiosk.storage.files import write_whole
from kiosk.storage.folder import DataFolder
from vision.calibration import Survey

_SHARP = 0.5
_LEAST_FREE_MB = 50


class Verdict(StrEnum):
    """How a part of the kiosk is doing."""

    OK = "ok"
    NOTE = "note"  # absent or untested, and play does not need it
    FAULT = "FAULT"


@dataclass(frozen=True)
class Finding:
    """One line of the self-test or of the doctor's report."""

    subject: str
    verdict: Verdict
    text: str


def seat_names(seats: tuple[int, ...]) -> str:
    return " and ".join(f"seat {seat}" if seat else "the Director" for seat in seats)


def camera(fault: str, survey: Survey | None) -> Finding:
    if fault or survey is None:
        return Finding("Camera", Verdict.FAULT, fault or "It sent no picture: check its cable")
    return Finding("Camera", Verdict.OK, f"It sends pictures of {survey.width} by {survey.height}")


def focus(survey: Survey | None) -> Finding:
    if survey is None:
        return Finding("Focus", Verdict.NOTE, "Not tested, since there is no picture")
    if not survey.reading.dice:
        advice = (
            "No die is seen: put one in the tray. If one is there, check the light and the lens"
        )
        return Finding("Focus", Verdict.NOTE, advice)
    size = min(die.size for die in survey.reading.dice)
    measured = f"Sharpness is {survey.focus:.0%}, and a die is {size:.0f} pixels across"
    if survey.focus <= _SHARP:
        return Finding("Focus", Verdict.FAULT, f"{measured}: clean the lens, and calibrate")
    return Finding("Focus", Verdict.OK, measured)


def buttons(state: ButtonsState) -> Finding | None:
    fault = state.fault or stuck_in_words(state)
    return Finding("Buttons", Verdict.FAULT, fault) if fault else None


def pico(state: PicoState) -> Finding:
    if state.fault:
        return Finding("Pico", Verdict.FAULT, state.fault)
    if not state.port:
        return Finding("Pico", Verdict.NOTE, "None was found. The kiosk plays without one")
    if state.held:
        held = f"The button of {seat_names(state.held)} is down: free it, or check its wires"
        return Finding("Pico", Verdict.FAULT, held)
    return Finding("Pico", Verdict.OK, f"It answers on {state.port}")


def power(state: PowerState, sagged: bool = False) -> Finding:
    if state.low or sagged:
        return Finding("Power", Verdict.FAULT, WEAK_SUPPLY)
    if state.low is None:
        return Finding("Power", Verdict.NOTE, "This computer has no undervoltage alarm")
    return Finding("Power", Verdict.OK, "No undervoltage")


def storage(folder: DataFolder) -> Finding:
    probe, numbers = folder.path / ".self-test", folder.campaigns.numbers()
    kept = [number for number in numbers if not folder.campaigns.is_missing(number)]
    try:
        write_whole(probe, bytes(4096))
    except FaultError as fault:
        cause = str(fault).rpartition(": ")[2]
        advice = "make room, or restart and check the card"
        return Finding("Storage", Verdict.FAULT, f"Nothing can be saved ({cause}): {advice}")
    probe.unlink()
    for file in folder.campaigns.unwritable():
        return Finding("Storage", Verdict.FAULT, f"{file} is not writable: check its owner")
    for number in kept:
        try:
            folder.campaigns.verify(number)
        except FaultError as fault:
            return Finding("Storage", Verdict.FAULT, f"{fault}. Open it on the kiosk for help")
    free = shutil.disk_usage(folder.path).free // 10**6
    if free < _LEAST_FREE_MB:
        return Finding("Storage", Verdict.FAULT, f"Only {free} MB is free: make room")
    backed_up = sum(bool(folder.campaigns.backups(number).files()) for number in kept)
    counts = f"Sound campaigns: {len(kept)}, with backups: {backed_up}"
    if aside := len(numbers) - len(kept):
        return Finding("Storage", Verdict.NOTE, f"{counts}, gone or set aside: {aside}")
    return Finding("Storage", Verdict.OK, f"{free:,} MB is free. {counts}")
