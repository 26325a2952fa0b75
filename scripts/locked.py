"""Runs a command once no other holds the lock: locked.py LOCK COMMAND..."""

import subprocess
import sys

from filelock import FileLock, Timeout

lock = FileLock(sys.argv[1])
try:
    lock.acquire(blocking=False)
except Timeout:
    print("Waiting for the build that is already running.", flush=True)
    lock.acquire()
sys.exit(subprocess.call(sys.argv[2:]))
