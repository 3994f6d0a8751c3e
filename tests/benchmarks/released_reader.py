"""The reader of the first release, taken from the history and timed in a process of its own."""

import io
import os
import pickle
import subprocess
import sys
import tarfile
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

RELEASE = "0cced5f"
_PROGRAM = """
import pickle, sys, time, cv2
from vision.kinds import Kind
from vision.tray import TrayReader
cv2.setNumThreads(1)
while sys.stdin.buffer.peek(1):
    picture, kinds = pickle.load(sys.stdin.buffer)
    reader = TrayReader(kinds=frozenset(map(Kind, kinds)))
    began = time.process_time()
    reader.read(picture)
    print(1000 * (time.process_time() - began), flush=True)
"""


@contextmanager
def on_one_core():
    """With its children. A shared machine's cores differ in speed, which would skew a ratio."""
    if sys.platform != "linux":
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


@contextmanager
def released_timer():
    """Gives a function from a picture and kinds to milliseconds, or None with no history."""
    archive = subprocess.run(
        ["git", "archive", RELEASE, "vision"], cwd=Path(__file__).parents[2], capture_output=True
    )
    if archive.returncode:
        yield None
        return
    with TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
        with subprocess.Popen(
            [sys.executable, "-c", _PROGRAM],
            cwd=folder,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        ) as child:

            def milliseconds(picture, kinds):
                pickle.dump((picture, [str(k) for k in kinds if k != "tens"]), child.stdin)
                child.stdin.flush()
                return float(child.stdout.readline())

            yield milliseconds
