"""Bots that fail, each in its own way."""

import os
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
