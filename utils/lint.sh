#!/usr/bin/env bash
# Installs what is missing and runs every linter, even after one has failed.

source "$(dirname "$0")/common.sh"

install_packages git clang-format-22 clang-tidy-22 clang-tools-22 python3-venv
/usr/bin/python3 -m venv .venv
.venv/bin/pip install --quiet --disable-pip-version-check -r utils/lint-requirements.txt

# clang-tidy needs the compile commands and the generated headers.
configure build
cmake --build build

mapfile -t sources < <(git ls-files --cached --others --exclude-standard '*.cpp' 'examples/c-api/*.c')
mapfile -t others < <(git ls-files --cached --others --exclude-standard '*.h' '*.c')

status=0
clang-format-22 --dry-run --Werror "${sources[@]}" "${others[@]}" || status=1
.venv/bin/python utils/cached_tidy.py build "${sources[@]}" || status=1
.venv/bin/ruff check || status=1
.venv/bin/ruff format --diff || status=1
.venv/bin/mypy || status=1
exit $status
