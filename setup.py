"""Compiles the modules marked for it with mypyc, where there is a C compiler."""

import os
import re
import runpy
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from setuptools import setup
from setuptools.command.build_ext import build_ext

PACKAGE = Path("src/spieltisch")
ENGINE = "spieltisch._engine"
MARK = "# mypyc: compiled"
BUILD = runpy.run_path(str(PACKAGE / "_build.py"))
SOURCES = [path for path in sorted(PACKAGE.rglob("*.py")) if path.read_text("utf-8").startswith(MARK)]
# Taken before compiling, so that an edit made meanwhile counts as stale.
STAMP = BUILD["stamp"](PACKAGE, [path.relative_to(PACKAGE).as_posix() for path in SOURCES])
NOT_COMPILED = """The engine was not compiled: {error}
Everything works without, but the bots are weaker. Compiling takes a C compiler and Python's headers,
on Debian gcc and python3-dev. Once you have them, run `make engine`, or install again."""


class BuildIfPossible(build_ext):
    """Only a complete build gets a stamp, and only a stamped build is ever imported."""

    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or True

    def build_extension(self, extension) -> None:
        """The engine is one huge C file. With link-time optimisation, gcc shares it among the cores."""
        if extension.name == ENGINE + "__mypyc" and self.has_gcc():
            extension.extra_compile_args = [*extension.extra_compile_args, "-flto"]
            extension.extra_link_args = [*extension.extra_link_args, "-flto=auto", "-g0"]
        super().build_extension(extension)

    def has_gcc(self) -> bool:
        """Version 10 brought `-flto=auto`. Clang calls itself version 4."""
        if sys.platform != "linux":
            return False
        asked = [*self.compiler.compiler_so, "-dM", "-E", "-x", "c", os.devnull]
        version = re.search(r"__GNUC__ (\d+)", subprocess.check_output(asked, text=True))
        return version is not None and int(version[1]) >= 10

    def run(self) -> None:
        stamp = Path(self.get_ext_fullpath("spieltisch.any")).with_name(BUILD["STAMP"])
        stamp.unlink(missing_ok=True)
        # The extension of a module that is no longer marked would hide its source.
        # The others stay, since pipx builds twice and should compile once.
        wanted = {Path(self.get_ext_fullpath(extension.name)) for extension in self.extensions}
        for old in set(stamp.parent.rglob(f"*{EXTENSION_SUFFIXES[0]}")) - wanted:
            old.unlink()
        try:
            super().run()
        except Exception as error:
            print(NOT_COMPILED.format(error=error), file=sys.stderr)
            self.extensions = []
        else:
            stamp.write_text(STAMP, "utf-8")


def extensions() -> list:
    if os.environ.get(BUILD["INTERPRETED"]):
        return []
    from mypyc.build import mypycify

    # The build has only mypy installed, so the libraries that other modules import are unknown to it.
    flags = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    modules = mypycify([*flags, *map(str, SOURCES)], group_name=ENGINE, debug_level="0")
    for module in modules:
        module.depends = [*module.depends, "setup.py"]
        if os.name == "posix":
            # Fused multiply-adds would round differently from the interpreter.
            module.extra_compile_args = [*module.extra_compile_args, "-ffp-contract=off"]
            if sys.platform == "linux":
                module.extra_compile_args.append("-fno-semantic-interposition")
    return modules


setup(ext_modules=extensions(), cmdclass={"build_ext": BuildIfPossible})
