"""Bots that fail, each in its own way."""

import multiprocessing
import os
import sys
import time

import spieltisch


class Crashing(spieltisch.Bot):
    def choose(self, view):
        os._exit(1)


class Hanging(spieltisch.Bot):
    def choose(self, view):
        time.sleep(600)


class Raising(spieltisch.Bot):
    def choose(self, view):
        raise RuntimeError("no idea")


class Cheating(spieltisch.Bot):
    def choose(self, view):
        return "win"


class Exiting(spieltisch.Bot):
    def choose(self, view):
        sys.exit()


class Delegating(spieltisch.Bot):
    """It does not fail, if it may start a process."""

    def choose(self, view):
        helper = multiprocessing.get_context("spawn").Process(target=os.getpid)
        helper.start()
        helper.join()
        return view.legal_steps()[-1]
