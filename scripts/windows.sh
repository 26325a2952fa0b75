#!/bin/bash
# Tries the interpreted program on Windows' Python under Wine: windows.sh FOLDER
# It needs micromamba, uv, and Debian's wine, wine64 and gcc-mingw-w64-x86-64-win32. FOLDER is kept for the next run.
set -euo pipefail
clone=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "${1:?Name a folder for Python and Wine.}"
cd "$1"
if [ ! -e python/python.exe ]; then
    CONDA_OVERRIDE_WIN=10 micromamba create -y -q -p "$PWD/python" --platform win-64 -c conda-forge python=3.12
fi
# Wine 8 hangs in the first, and lacks the second, from which Rust's libraries take their random numbers.
rm -f python/DLLs/_wmi.pyd
x86_64-w64-mingw32-gcc -shared -o python/bcryptprimitives.dll -x c - -ladvapi32 <<'C'
unsigned char SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long size) { return SystemFunction036(bytes, size); }
C
SPIELTISCH_INTERPRETED=1 uv pip install -q --python-platform windows --python-version 3.12 \
    --target python/Lib/site-packages --reinstall-package spieltisch "$clone[print]"
# NumPy needs functions that Wine's C library lacks, so Python's own copy of ucrtbase goes first.
export WINEPREFIX="$PWD/prefix" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=;ucrtbase=n,b" LC_ALL=C.UTF-8
export WINEPATH="Z:$PWD/python/Library/bin"
# Under Wine, Python does not start if its output is a file.
wine python/python.exe "Z:$clone/scripts/try_install.py" 2>&1 | cat
