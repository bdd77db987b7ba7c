#!/usr/bin/env python3
"""Writes assets/notices.txt: the licenses of the fonts and crates in the program, which `sandtable licenses` prints.

Run it after any change to Cargo.lock.
"""

import json
import re
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
TARGETS = ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-msvc", "aarch64-apple-darwin", "wasm32-unknown-unknown"]
LICENSE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice|unlicense", re.IGNORECASE)
# Each font, the crate that holds it, and its license's path there.
FONTS = [
    ("DejaVu Sans and DejaVu Serif", "dejavu", "assets/*/LICENSE"),
    ("Hack", "epaint_default_fonts", "fonts/Hack-Regular.txt"),
    ("Noto Emoji", "epaint_default_fonts", "fonts/OFL.txt"),
    ("Ubuntu Light", "epaint_default_fonts", "fonts/UFL.txt"),
    ("emoji-icon-font", "epaint_default_fonts", "fonts/emoji-icon-font-mit-license.txt"),
]
HEADING = """Sand Table is under the MIT license or the Apache License 2.0, at your choice.

It contains the fonts and Rust crates below, though not every crate is used on every system. Where a crate offers a
choice that includes the MIT license, that is the one given. Each crate's source is at https://crates.io/crates/NAME.

This software is based in part on the work of the Independent JPEG Group."""

Package = dict[str, Any]


def cargo(*arguments: str) -> str:
    return subprocess.run(["cargo", *arguments, "--locked"], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout.decode()


def linked_packages() -> list[Package]:
    targets = [f"--target={target}" for target in TARGETS]
    tree = cargo("tree", "--workspace", "--edges=normal,no-proc-macro", "--prefix=none", *targets)
    linked = set(re.findall(r"^(\S+) v(\S+)", tree, re.MULTILINE))
    platforms = [f"--filter-platform={target}" for target in TARGETS]
    packages = json.loads(cargo("metadata", "--format-version=1", *platforms))["packages"]
    found = [package for package in packages if package["source"] and (package["name"], package["version"]) in linked]
    return sorted(found, key=lambda package: (package["name"], package["version"]))


def read(path: Path) -> str:
    return "\n".join(line.rstrip() for line in path.read_text("utf-8-sig", "replace").splitlines()).strip("\n")


def license_texts(package: Package) -> list[str]:
    folder, terms = Path(package["manifest_path"]).parent, package["license"] or ""
    named = [path for path in sorted(folder.iterdir()) if LICENSE_FILE.match(path.name)]
    files = [file for path in named for file in (sorted(path.iterdir()) if path.is_dir() else [path])]
    mit = [file for file in files if "mit" in file.name.lower()]
    if mit and " AND " not in terms:
        files = mit + [file for file in files if re.match("notice|copyright", file.name, re.IGNORECASE)]
    authors = ", ".join(re.sub(r"\s*<.*>", "", author) for author in package["authors"]) or "its contributors"
    missing = f"By {authors}, under {terms}.\nThe package has no license file; the standard text applies."
    return [read(file) for file in files] or [missing]


def section(heads: list[str], text: str) -> str:
    return "\n".join(["=" * 80, *heads, "-" * 80, text])


def main() -> None:
    packages = linked_packages()
    folders = {package["name"]: Path(package["manifest_path"]).parent for package in packages}
    fonts = [section([f"Font: {font}"], read(next(folders[crate].glob(path)))) for font, crate, path in FONTS]
    # Texts that differ only in their spacing are given once.
    users: dict[str, list[str]] = defaultdict(list)
    texts: dict[str, str] = {}
    for package in packages:
        for text in license_texts(package):
            words = " ".join(text.split())
            texts.setdefault(words, text)
            users[words].append(f"Crate: {package['name']} {package['version']} ({package['license']})")
    crates = [section(users[words], text) for words, text in texts.items()]
    (ROOT / "assets" / "notices.txt").write_text("\n\n".join([HEADING, *fonts, *crates]) + "\n", "utf-8", newline="\n")


if __name__ == "__main__":
    main()
